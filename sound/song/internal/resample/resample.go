// Package resample changes the rate of sound with a windowed sinc. Output frame
// n is the input at exactly n·from/to, counted in whole numbers, so nothing is
// delayed and no error builds up.
package resample

import (
	"math"
	"math/big"
	"slices"

	"shoal/sound/song/internal/media"
)

type frame = media.Frame

// A Converter turns one run of frames into another.
type Converter struct {
	from, to int
	kernels  [][]float32 // for evenly spaced points between two input frames; nil if the rates are equal

	pending []frame // the input, from where the next output's kernel begins
	phase   int     // how far that output is past an input frame, in to-ths of one
	out     []frame
}

// New returns a converter that is at the start of the sound.
func New(from, to int) *Converter {
	const (
		// With these, 44.1 kHz is flat to 19 kHz and its images are 75 dB down.
		zeroCrossings = 24
		cutoff        = 0.96 // of the lower rate's limit
		kaiserBeta    = 7.5
		mostKernels   = 1024 // enough to be exact for every usual rate
	)
	c := &Converter{from: from, to: to}
	if from == to {
		return c
	}
	narrow := min(1, float64(to)/float64(from))
	half := 2 * int(math.Ceil(zeroCrossings/narrow/2))
	phases := big.NewRat(int64(from), int64(to)).Denom().Int64() // the places between two input frames at which an output can fall
	c.kernels = make([][]float32, min(phases, mostKernels))
	for k := range c.kernels {
		c.kernels[k] = make([]float32, 2*half)
		for i := range c.kernels[k] {
			x := float64(i-half+1) - float64(k)/float64(len(c.kernels))
			window := bessel(kaiserBeta*math.Sqrt(1-x*x/float64(half*half))) / bessel(kaiserBeta)
			c.kernels[k][i] = float32(narrow * cutoff * sinc(narrow*cutoff*x) * window)
		}
	}
	c.MoveTo(0)
	return c
}

// MoveTo makes output frame n the next, and returns the input frame to go on from.
func (c *Converter) MoveTo(n int64) int64 {
	if c.kernels == nil {
		return n
	}
	first := n*int64(c.from)/int64(c.to) - int64(len(c.kernels[0])/2-1)
	c.phase = int(n * int64(c.from) % int64(c.to))
	c.pending = make([]frame, max(-first, 0))
	return max(first, 0)
}

// Convert takes the next frames, and returns those that they complete, valid until the next call.
func (c *Converter) Convert(in []media.Frame) []media.Frame {
	if c.kernels == nil {
		return in
	}
	c.pending, c.out = append(c.pending, in...), c.out[:0]
	at := 0
	for at+len(c.kernels[0]) <= len(c.pending) {
		c.out = append(c.out, convolve(c.kernels[c.phase*len(c.kernels)/c.to], c.pending[at:]))
		c.phase += c.from
		at, c.phase = at+c.phase/c.to, c.phase%c.to
	}
	c.pending = slices.Delete(c.pending, 0, at)
	return c.out
}

// convolve takes four taps at a time, which is most of the speed of decoding.
func convolve(kernel []float32, in []frame) frame {
	var left, right float32
	for len(kernel) >= 4 && len(in) >= 4 {
		left += (kernel[0]*in[0][0] + kernel[1]*in[1][0]) + (kernel[2]*in[2][0] + kernel[3]*in[3][0])
		right += (kernel[0]*in[0][1] + kernel[1]*in[1][1]) + (kernel[2]*in[2][1] + kernel[3]*in[3][1])
		kernel, in = kernel[4:], in[4:]
	}
	return frame{left, right}
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// bessel is the modified Bessel function I₀, by its power series.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-9; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}
