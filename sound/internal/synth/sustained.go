package synth

import (
	"math"

	"shoal/internal/turn"
)

// A sustained describes an instrument that is blown, bowed or sung.
type sustained struct {
	spectrum        func(k, hz float64) float64 // the level of harmonic k, which lies at hz
	attack, release float64                     // seconds
	players         int                         // in unison
	detune          float64                     // cents between the outermost players and the note
	vibrato         float64                     // cents, once the note has settled
	scoop           float64                     // cents below the note at which it starts
	breath          float64                     // level of the noise
}

var (
	flute = sustained{
		spectrum: func(k, hz float64) float64 { return math.Pow(k, -1.7) * rolloff(hz, 3200) },
		attack:   0.05, release: 0.13, players: 1, vibrato: 13, scoop: 22, breath: 0.13,
	}.instrument()

	// A cello's body favours three regions of the string's sawtooth.
	cello = sustained{
		spectrum: func(k, hz float64) float64 {
			return (0.45 + hump(hz, 230, 0.5) + 0.7*hump(hz, 520, 0.3) + hump(hz, 1600, 0.4)) / k * rolloff(hz, 2300)
		},
		attack: 0.16, release: 0.3, players: 1, vibrato: 15, scoop: 12, breath: 0.035,
	}.instrument()

	violins = sustained{
		spectrum: func(k, hz float64) float64 { return (0.7 + 0.6*hump(hz, 2600, 0.5)) / k * rolloff(hz, 3600) },
		attack:   0.3, release: 0.5, players: 3, detune: 7, vibrato: 8,
	}.instrument()

	pad = sustained{
		spectrum: func(k, hz float64) float64 { return rolloff(hz, 1500) / k },
		attack:   0.6, release: 0.9, players: 3, detune: 7, vibrato: 2,
	}.instrument()

	// The choir sings "ah".
	choir = sustained{
		spectrum: func(k, hz float64) float64 {
			return (0.35*rolloff(hz, 600) + hump(hz, 720, 0.3) + 0.7*hump(hz, 1150, 0.2) + 0.3*hump(hz, 2850, 0.2)) / k
		},
		attack: 0.7, release: 1, players: 3, detune: 8, vibrato: 12,
	}.instrument()

	// A clarinet's closed pipe all but lacks the even harmonics.
	clarinet = sustained{
		spectrum: func(k, hz float64) float64 { return (0.1 + 0.9*math.Mod(k, 2)) / k * rolloff(hz, 2600) },
		attack:   0.03, release: 0.09, players: 1, vibrato: 6, scoop: 18, breath: 0.04,
	}.instrument()

	melodica = sustained{
		spectrum: func(k, hz float64) float64 { return (0.6 + hump(hz, 1900, 0.6)) / k * rolloff(hz, 3400) },
		attack:   0.025, release: 0.07, players: 1, vibrato: 4, scoop: 10, breath: 0.03,
	}.instrument()

	// The organ has five drawbars out.
	organ = sustained{
		spectrum: func(k, _ float64) float64 { return map[float64]float64{1: 1, 2: 0.7, 3: 0.5, 4: 0.25, 8: 0.12}[k] },
		attack:   0.006, release: 0.04, players: 1, vibrato: 7,
	}.instrument()

	// The three waves of an old games console.
	squareWave   = console(func(k float64) float64 { return math.Mod(k, 2) / k })
	pulseWave    = console(func(k float64) float64 { return math.Sin(math.Pi*k/4) / k })
	triangleWave = console(func(k float64) float64 { return math.Mod(k, 2) / (k * k) })

	// The lead is a synthesiser: a hollow square wave with a little saw in it.
	lead = sustained{
		spectrum: func(k, hz float64) float64 { return (0.35 + 0.65*math.Mod(k, 2)) / k * rolloff(hz, 4200) },
		attack:   0.008, release: 0.08, players: 3, detune: 6, vibrato: 9, scoop: 30,
	}.instrument()
)

func console(harmonic func(k float64) float64) *instrument {
	return sustained{
		spectrum: func(k, hz float64) float64 { return harmonic(k) * rolloff(hz, 7000) },
		attack:   0.003, release: 0.025, players: 1, vibrato: 10,
	}.instrument()
}

func (s sustained) instrument() *instrument { return &instrument{sound: s.sound} }

func (s sustained) sound(t tone) wave {
	w := make(wave, frames(t.held+s.release*0.8))
	cycle := s.cycle(t)
	for i := range s.players {
		// The first player is in tune and the rest, who are softer, stand in
		// pairs around it. Equals would now and then cancel each other out.
		level, offset := 1.0, 0.0
		if i > 0 {
			level, offset = 0.55, s.detune*float64(i%2*2-1)*(0.6+0.6*t.chance.Float64())
		}
		turn.Yield()
		s.add(w, t, cycle, level, t.hz*cents(offset))
	}
	if s.breath > 0 {
		pipe, air := bandpass(2*t.hz, 5), bandpass(4500, 0.8)
		for i := range w {
			pause(i)
			noise := t.noise()
			chiff := 1 + 3*(1-ease(float64(i)/(0.09*rate)))
			w[i] += float32(s.breath * chiff * (pipe.pass(noise) + 0.16*air.pass(noise)))
		}
	}
	return w.shape(min(s.attack, t.held/2), s.release)
}

// A cycle is one period of a wave, with its first sample again at the end.
type cycle [1<<cycleBits + 1]float32

const cycleBits = 11

func (s sustained) cycle(t tone) *cycle {
	var c cycle
	for k := 1.0; k*t.hz < highest*0.75 && k <= 48; k++ {
		level := s.spectrum(k, k*t.hz) * math.Pow(k, 0.5*(t.force-1))
		turn.Yield()
		shift := t.chance.Float64()
		for i := range c {
			c[i] += float32(level * sine(k*float64(i)/(1<<cycleBits)+shift))
		}
	}
	return &c
}

// add plays one player's note into w. Pitch and level move once a millisecond.
func (s sustained) add(w wave, t tone, c *cycle, level, hz float64) {
	const stride, fractionBits = rate / 1000, 32 - cycleBits
	phase := t.chance.Uint32()
	wobbleHz, wobblePhase := 4.7+t.chance.Float64(), t.chance.Float64()
	for first := 0; first < len(w); first += stride {
		at := float64(first) / rate
		wobble := s.vibrato * ease((at-0.15)/0.5) * sine(wobbleHz*at+wobblePhase)
		bend := wobble - s.scoop*(1-ease(at/0.06))
		step := uint32(hz * cents(bend) / rate * (1 << 32))
		swell := 0.85 + 0.15*sine(min(at/t.held, 1.2)*0.55) // a long note leans in, then lets go
		gain := float32(level * swell * (1 + 0.007*wobble))
		stretch := w[first:min(first+stride, len(w))]
		for i := range stretch {
			index, fraction := phase>>fractionBits, float32(phase&(1<<fractionBits-1))/(1<<fractionBits)
			stretch[i] += gain * (c[index] + fraction*(c[index+1]-c[index]))
			phase += step
		}
	}
}
