package song

import (
	"math"
	"slices"
)

// A resampler converts frames to Rate with a windowed sinc. Output frame n is
// the input at exactly n·from/Rate, counted in whole numbers, so nothing is
// delayed and no error builds up.
type resampler struct {
	from    int
	kernels [][]float32 // for evenly spaced points between two input frames
	out     func([]frame)

	pending []frame // the input, from where the next output's kernel begins
	phase   int     // how far that output is past an input frame, in Rate-ths of one
	block   []frame
}

func resampledFrames(frames int64, from int) int {
	return int((frames*Rate + int64(from) - 1) / int64(from))
}

func newResampler(from int, out func([]frame)) *resampler {
	const (
		// With these, 44.1 kHz is flat to 19 kHz and its images are 75 dB down.
		zeroCrossings = 24
		cutoff        = 0.96 // of the lower rate's limit
		kaiserBeta    = 7.5
		mostKernels   = 1024 // enough to be exact for every usual rate
	)
	r := &resampler{from: from, out: out}
	if from == Rate {
		return r
	}
	narrow := min(1, Rate/float64(from))
	half := 2 * int(math.Ceil(zeroCrossings/narrow/2))
	r.kernels = make([][]float32, min(Rate/gcd(from, Rate), mostKernels))
	for k := range r.kernels {
		r.kernels[k] = make([]float32, 2*half)
		for i := range r.kernels[k] {
			x := float64(i-half+1) - float64(k)/float64(len(r.kernels))
			window := bessel(kaiserBeta*math.Sqrt(1-x*x/float64(half*half))) / bessel(kaiserBeta)
			r.kernels[k][i] = float32(narrow * cutoff * sinc(narrow*cutoff*x) * window)
		}
	}
	r.pending = make([]frame, half-1)
	return r
}

func (r *resampler) write(in []frame) {
	if r.kernels == nil {
		r.out(in)
		return
	}
	r.pending, r.block = append(r.pending, in...), r.block[:0]
	at := 0
	for at+len(r.kernels[0]) <= len(r.pending) {
		r.block = append(r.block, convolve(r.kernels[r.phase*len(r.kernels)/Rate], r.pending[at:]))
		r.phase += r.from
		at, r.phase = at+r.phase/Rate, r.phase%Rate
	}
	r.pending = slices.Delete(r.pending, 0, at)
	r.out(r.block)
}

// flush sends the frames whose kernels reach past the end of the input.
func (r *resampler) flush() {
	if r.kernels != nil {
		r.write(make([]frame, len(r.kernels[0])/2))
	}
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

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
