package beat

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// An fft finds the spectrum of real samples whose count is a power of two.
// Gonum's takes any count, and took longer over a song than decoding it does.
//
// Each pair of samples is one complex value, so the transform is of half the
// size, and its result is then pulled apart into the spectrum of the whole.
type fft struct {
	values []complex128
	order  []int             // where each pair goes: its index with the bits reversed
	turns  [][][3]complex128 // for each pass and each butterfly in it
	parts  []complex128      // for each bin
}

func newFFT(samples int) *fft {
	n := samples / 2
	turn := func(k, of int) complex128 { return cmplx.Rect(1, -2*math.Pi*float64(k)/float64(of)) }
	f := &fft{values: make([]complex128, n)}
	for i := range n {
		f.order = append(f.order, int(bits.Reverse32(uint32(i))>>(33-bits.Len(uint(n)))))
	}
	for quarter := 1 + bits.TrailingZeros(uint(n))%2; quarter < n; quarter *= 4 {
		pass := make([][3]complex128, quarter)
		for k := range pass {
			pass[k] = [3]complex128{turn(2*k, 4*quarter), turn(k, 4*quarter), turn(3*k, 4*quarter)}
		}
		f.turns = append(f.turns, pass)
	}
	for k := range n + 1 {
		f.parts = append(f.parts, -0.5i*turn(k, samples))
	}
	return f
}

// transform takes samples and the window to shape them by.
func (f *fft) transform(samples, window []float64) {
	v := f.values
	for i, to := range f.order {
		v[to] = complex(samples[2*i]*window[2*i], samples[2*i+1]*window[2*i+1])
	}
	if len(f.turns[0]) == 2 { // the size is no power of four
		for i := 1; i < len(v); i += 2 {
			v[i-1], v[i] = v[i-1]+v[i], v[i-1]-v[i]
		}
	}
	for _, pass := range f.turns {
		q := len(pass)
		for at := 0; at < len(v); at += 4 * q {
			first, second, third, fourth := v[at:][:q], v[at+q:][:q], v[at+2*q:][:q], v[at+3*q:][:q]
			for k := range pass {
				w := &pass[k]
				a, b, c, d := first[k], second[k]*w[0], third[k]*w[1], fourth[k]*w[2]
				across := complex(imag(c-d), -real(c-d))
				first[k], second[k], third[k], fourth[k] = a+b+(c+d), a-b+across, a+b-(c+d), a-b-across
			}
		}
	}
}

// bin returns a coefficient of the last transform, from 0 to half the count of samples.
func (f *fft) bin(k int) complex128 {
	last := len(f.values) - 1
	a, b := f.values[k&last], cmplx.Conj(f.values[-k&last])
	return complex(real(a+b)/2, imag(a+b)/2) + f.parts[k]*(a-b)
}
