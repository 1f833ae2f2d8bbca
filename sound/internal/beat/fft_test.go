package beat

import (
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
)

func TestTheSpectrumIsGonums(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 16; size <= 8192; size *= 2 {
		samples := make([]float64, size)
		for i := range samples {
			samples[i] = random.NormFloat64()
		}
		f := newFFT(size)
		f.transform(samples, slices.Repeat([]float64{1}, size))
		for k, want := range fourier.NewFFT(size).Coefficients(nil, samples) {
			if cmplx.Abs(f.bin(k)-want) > 1e-9 {
				t.Fatalf("bin %d of %d samples is %v, not %v", k, size, f.bin(k), want)
			}
		}
	}
}
