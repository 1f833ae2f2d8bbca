package synth

import "math"

// hiss is far too faint to hear. It keeps feedback from dying away into
// denormal numbers, on which processors are a hundred times slower.
var hiss = [2]float32{1e-9, -1e-9}

// A delay is a loop of tape.
type delay struct {
	tape []float32
	head int
}

func newDelay(length int) delay { return delay{tape: make([]float32, length)} }

func (d *delay) oldest() float32 { return d.tape[d.head] }

func (d *delay) push(x float32) {
	d.tape[d.head] = x
	if d.head++; d.head == len(d.tape) {
		d.head = 0
	}
}

// An echo repeats a sound to the left and the right in turn, darker each time.
type echo struct {
	left, right delay
	dull        float32
}

func newEcho(seconds float64) *echo {
	return &echo{left: newDelay(frames(seconds)), right: newDelay(frames(seconds))}
}

func (e *echo) play(mix *bus) {
	const feedback, brightness = 0.55, 0.35
	for i := range mix {
		f := &mix[i]
		left, right := e.left.oldest(), e.right.oldest()
		e.dull += brightness * (f.echo + feedback*right + hiss[i&1] - e.dull)
		e.left.push(e.dull)
		e.right.push(left * 0.7)
		f.left += left
		f.right += right
		f.reverb += (left + right) / 3
	}
}

// A hall is reverberation: allpass filters smear the sound, and eight delays
// of unrelated lengths then feed one another through a Hadamard matrix.
type hall struct {
	rumble    float32 // the bass, which is kept out because it would turn to mud
	approach  delay   // a gap that keeps attacks clear
	diffusers [4]delay
	walls     [8]delay
	keep      [8]float32 // of a sound, after one trip along that wall
	dull      [8]float32
}

// newHall returns a hall in which a sound takes that long to fall by 60 dB.
func newHall(seconds float64) *hall {
	h := &hall{approach: newDelay(frames(0.02))}
	for i, length := range [...]int{223, 347, 571, 887} {
		h.diffusers[i] = newDelay(length)
	}
	for i, length := range [...]int{1697, 2063, 2459, 2903, 3407, 3943, 4547, 5233} {
		h.walls[i] = newDelay(length)
		h.keep[i] = float32(decibels(-60*float64(length)/rate/seconds) / math.Sqrt(8))
	}
	return h
}

func (h *hall) play(mix *bus) {
	const (
		bassCut    = 2 * math.Pi * 220 / rate
		smear      = 0.62
		brightness = 0.62
	)
	for i := range mix {
		f := &mix[i]
		h.rumble += bassCut * (f.reverb + hiss[i&1] - h.rumble)
		in := h.approach.oldest()
		h.approach.push(f.reverb - h.rumble)
		for j := range h.diffusers {
			d := &h.diffusers[j]
			stored := in + smear*d.oldest()
			in = d.oldest() - smear*stored
			d.push(stored)
		}

		var w [8]float32
		for j := range w {
			h.dull[j] += brightness * (h.walls[j].oldest() - h.dull[j])
			w[j] = h.dull[j] * h.keep[j]
		}
		f.left += w[0] - w[3] + w[5] - w[6]
		f.right += w[1] - w[2] + w[4] - w[7]

		w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7] = butterflies(butterflies(butterflies(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7])))
		for j := range w {
			h.walls[j].push(w[j] + in)
		}
	}
}

// butterflies is one stage of the Hadamard transform; three make the whole.
func butterflies(a, b, c, d, e, f, g, h float32) (_, _, _, _, _, _, _, _ float32) {
	return a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h
}
