package synth

import (
	"math"
	"math/rand/v2"

	"shoal/internal/turn"
)

// An instrument makes the sound of one note.
type instrument struct {
	sound func(tone) wave
	rings bool // it is never damped, so a note's written length does not matter
	takes int  // different sounds for one note, so that a repeated drum is no machine gun
}

// A tone is what an instrument is asked to play.
type tone struct {
	hz     float64
	held   float64 // seconds
	force  float64 // from 0 to 1; it sets the timbre, and the mix sets the level
	chance *rand.Rand
}

// noise returns a sample of white noise.
func (t tone) noise() float64 { return 2*t.chance.Float64() - 1 }

// A wave is a mono sound.
type wave []float32

// synthesise makes the sample. Every one comes out equally strong over its
// loudest fifth of a second, so that a player's level means the same on any
// instrument and at any pitch.
func (s sample) synthesise() wave {
	const window, strength = rate / 5, 0.1
	w := s.instrument.sound(tone{
		hz:     s.pitch.hz(),
		held:   float64(s.held) / rate,
		force:  float64(s.layer) / layers,
		chance: rand.New(rand.NewPCG(uint64(s.pitch), uint64(s.take))),
	})
	var energy, most float64
	for i, x := range w {
		energy += float64(x * x)
		if i >= window {
			energy -= float64(w[i-window] * w[i-window])
		}
		if energy > most {
			most = energy
		}
	}
	scale := float32(strength / math.Sqrt(most/window))
	for i := range w {
		w[i] *= scale
	}
	return w
}

// A partial is a sine wave that dies away.
type partial struct {
	hz, level float64
	life      float64 // seconds to fall by 60 dB
}

// highest is the top of every instrument's spectrum. Partials above it are
// left out, so nothing aliases.
const highest = 16000

// ring returns the sound of something struck or plucked: the sum of its
// partials, for at most that many seconds.
func ring(seconds float64, partials ...partial) wave {
	const inaudible = 3e-4
	w := make(wave, frames(seconds))
	for _, p := range partials {
		if p.hz > highest || math.Abs(p.level) < inaudible {
			continue
		}
		audible := p.life * math.Log10(math.Abs(p.level)/inaudible) / 3
		turn.Yield()
		angle, keep := 2*math.Pi*p.hz/rate, decibels(-60/(p.life*rate))
		// A two-pole resonator: each sample follows from the two before it.
		a, b := 2*keep*math.Cos(angle), keep*keep
		now, next := 0.0, p.level*keep*math.Sin(angle)
		for i := range w[:min(len(w), frames(audible))] {
			w[i] += float32(now)
			now, next = next, a*next-b*now
		}
	}
	return w
}

// pause lets a browser draw, now and then in a loop over a wave's samples.
func pause(sample int) {
	if sample%4096 == 0 {
		turn.Yield()
	}
}

// draw returns the wave that a function of time describes.
func draw(seconds float64, at func(t float64) float64) wave {
	w := make(wave, frames(seconds))
	for i := range w {
		pause(i)
		w[i] = float32(at(float64(i) / rate))
	}
	return w
}

// shape eases the wave in over attack and out over release, in seconds.
func (w wave) shape(attack, release float64) wave {
	for i, n := 0, min(len(w), frames(attack)); i < n; i++ {
		w[i] *= float32(ease(float64(i) / float64(n)))
	}
	for i, n := 0, min(len(w), frames(release)); i < n; i++ {
		gain := ease(float64(i) / float64(n))
		w[len(w)-1-i] *= float32(gain * gain)
	}
	return w
}

// knock adds the noise of a finger or hammer, centred on hz, to the wave's start.
func (w wave) knock(t tone, hz, level, life float64) wave {
	band := bandpass(hz, 1)
	for i := range w[:min(len(w), frames(life))] {
		pause(i)
		w[i] += float32(level * band.pass(t.noise()) * fall(float64(i)/rate, life))
	}
	return w
}

// ease rises smoothly from 0 to 1 as x does, and stays there.
func ease(x float64) float64 {
	if x >= 1 {
		return 1
	}
	if x <= 0 {
		return 0
	}
	return x * x * (3 - 2*x)
}

// fall is 1 when t is 0, and 60 dB less when t is life.
func fall(t, life float64) float64 { return math.Exp(-3 * math.Ln10 * t / life) }

// sine is a sine wave at a phase measured in turns.
func sine(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

// rolloff is the gain at hz of a gentle low-pass filter.
func rolloff(hz, corner float64) float64 { return 1 / (1 + hz*hz/(corner*corner)) }

// hump is 1 at centre, and falls away over about that many octaves each side.
func hump(hz, centre, octaves float64) float64 {
	x := math.Log2(hz/centre) / octaves
	return math.Exp(-x * x)
}

// A band is a state-variable band-pass filter, which may be retuned as it runs.
type band struct{ g, damping, s1, s2 float64 }

func bandpass(hz, q float64) *band {
	b := &band{damping: 1 / q}
	b.tune(hz)
	return b
}

func (b *band) tune(hz float64) { b.g = math.Tan(math.Pi * min(hz, highest) / rate) }

func (b *band) pass(x float64) float64 {
	middle := (b.g*(x-b.s2) + b.s1) / (1 + b.g*(b.g+b.damping))
	b.s1 = 2*middle - b.s1
	b.s2 += 2 * b.g * middle
	return middle * b.damping
}
