package sound

import (
	"math"
	"sync"
)

// Music is read between its samples, through a windowed sinc. Anything cheaper
// dulls the treble by an amount that depends on the fraction, and since the
// fraction drifts, cymbals would swell and fade.
const (
	taps   = 16
	phases = 512
)

var kernels = sync.OnceValue(func() *[phases][taps]float32 {
	var table [phases][taps]float32
	for phase := range table {
		for tap := range taps {
			x := math.Pi * (float64(tap-(taps/2-1)) - float64(phase)/phases)
			weight := 1.0
			if x != 0 {
				blackman := 0.42 + 0.5*math.Cos(2*x/taps) + 0.08*math.Cos(4*x/taps)
				weight = math.Sin(x) / x * blackman
			}
			table[phase][tap] = float32(weight * fullScale)
		}
	}
	return &table
})

// fullScale turns a 16-bit sample into one between -1 and 1.
const fullScale = 1.0 / (1 << 15)

// A stretch is all the frames that go into one block.
type stretch [2 * (blockFrames + taps + 2)]float32

// read fills out with the track from position onward, at a speed near 1.
func (t track) read(out *block, position, speed float64) {
	whole := math.Floor(position)
	var near stretch
	t.gather(&near, int64(whole)-(taps/2-1))

	table := kernels()
	for i := range blockFrames {
		at := int((position-whole+float64(i)*speed)*phases + 0.5)
		window := (*[2 * taps]float32)(near[at/phases*2:])
		var left, right float32
		for tap, weight := range &table[at%phases] {
			left += weight * window[2*tap]
			right += weight * window[2*tap+1]
		}
		out[2*i], out[2*i+1] = left, right
	}
}

// gather copies whole frames, beginning with first. A looped track wraps. Any
// other has silence on both sides, and tapers into the second, because a file
// that was cut short may end at the top of a wave.
func (t track) gather(out *stretch, first int64) {
	const taper = 256 // frames
	var (
		samples [len(out)]int16
		length  int64
	)
	if t.stream != nil {
		length = t.stream.Frames()
		t.stream.Peek(samples[:], first)
	} else {
		length = int64(len(t.clip.samples) / 2)
		for i, at := 0, first; i < len(samples); i, at = i+2, at+1 {
			if t.looped && (at < 0 || at >= length) {
				at = (at%length + length) % length
			}
			if at >= 0 && at < length {
				samples[i], samples[i+1] = t.clip.samples[2*at], t.clip.samples[2*at+1]
			}
		}
	}
	for i, v := range &samples {
		out[i] = float32(v)
		if left := length - first - int64(i/2); left < taper && !t.looped {
			out[i] *= float32(left) / taper
		}
	}
}
