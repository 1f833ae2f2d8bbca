package synth

import "math"

// glide is a sine wave whose pitch settles from one frequency on another, in about that long.
func glide(s, from, to, seconds float64) float64 {
	tau := seconds / 4
	return sine(to*s + (from-to)*tau*(1-math.Exp(-s/tau)))
}

// hush is filtered noise under an envelope.
func hush(t tone, seconds, hz, q float64, envelope func(s float64) float64) wave {
	first, second := bandpass(hz, q), bandpass(hz, q)
	return draw(seconds, func(s float64) float64 { return second.pass(first.pass(t.noise())) * envelope(s) })
}

var (
	kick = &instrument{rings: true, sound: func(t tone) wave {
		return draw(0.3, func(s float64) float64 {
			return math.Tanh(1.6 * glide(s, 170, 49, 0.085) * fall(s, 0.42))
		}).knock(t, 2800, 0.5*t.force, 0.015).shape(0.001, 0.1)
	}}

	// The frame drum is wide and played with the hand: a heartbeat.
	frameDrum = &instrument{rings: true, takes: 2, sound: func(t tone) wave {
		return draw(0.6, func(s float64) float64 {
			return glide(s, 105, 62, 0.1)*fall(s, 0.6) + 0.35*glide(s, 170, 131, 0.08)*fall(s, 0.25) + 0.12*sine(212*s)*fall(s, 0.15)
		}).knock(t, 600, 0.8*t.force, 0.05).shape(0.002, 0.2)
	}}

	// A conga is tuned: its lines name notes.
	conga = &instrument{rings: true, takes: 3, sound: func(t tone) wave {
		return ring(0.3,
			partial{t.hz, 1, 0.33},
			partial{t.hz * 1.51, 0.3 + 0.2*t.chance.Float64(), 0.14},
			partial{t.hz * 2.02, 0.25 * t.force, 0.1},
			partial{t.hz * 2.9, 0.18 * t.force, 0.06},
		).knock(t, 1900, 1.3*t.force, 0.03).shape(0.001, 0.1)
	}}

	// The rim is a stick laid across a snare drum.
	rim = &instrument{rings: true, takes: 3, sound: func(t tone) wave {
		return ring(0.12, partial{494, 0.7, 0.11}, partial{1175, 0.7, 0.08}, partial{1830, 0.5, 0.06}).
			knock(t, 3500, 1, 0.07).shape(0.0005, 0.04)
	}}

	snare = &instrument{rings: true, takes: 4, sound: func(t tone) wave {
		return ring(0.25, partial{196, 0.7, 0.16}, partial{335, 0.35, 0.1}).
			knock(t, 1800, 1, 0.22).knock(t, 6000, 0.7*t.force, 0.25).shape(0.0005, 0.08)
	}}

	// A clap is several pairs of hands that just miss each other.
	clap = &instrument{rings: true, takes: 3, sound: func(t tone) wave {
		gap := 0.008 + 0.003*t.chance.Float64()
		return hush(t, 0.28, 1500, 0.7, func(s float64) float64 {
			if s < 2*gap {
				return fall(math.Mod(s, gap), 0.03)
			}
			return fall(s-2*gap, 0.27)
		}).shape(0.0005, 0.08)
	}}

	shaker = &instrument{rings: true, takes: 5, sound: func(t tone) wave {
		return hush(t, 0.13, 6200+1000*t.force, 1, func(s float64) float64 { return fall(s, 0.17) }).shape(0.016, 0.04)
	}}

	// A brush is swept across a snare drum.
	brush = &instrument{rings: true, takes: 4, sound: func(t tone) wave {
		return hush(t, 0.45, 4200, 0.5, func(s float64) float64 { return fall(s, 0.6) }).shape(0.03, 0.15)
	}}

	closedHat = metal(0.09)
	openHat   = metal(0.38)
	ride      = metal(1.1)
	cymbal    = metal(3.2)

	// The noise drum is a games console's snare.
	noiseDrum = &instrument{rings: true, sound: func(t tone) wave {
		return hush(t, 0.14, 3000, 0.3, func(s float64) float64 { return fall(s, 0.25) }).shape(0.0005, 0.02)
	}}

	// A swell is a cymbal rolled from nothing, for as long as it is held.
	swell = &instrument{sound: func(t tone) wave {
		first, second := bandpass(1000, 0.9), bandpass(1000, 0.9)
		return draw(t.held+0.1, func(s float64) float64 {
			x := s / t.held
			first.tune(1500 + 5000*x*x)
			second.g = first.g
			return second.pass(first.pass(t.noise())) * x * x
		}).shape(0, 0.15)
	}}
)

// metal is a cymbal that rings for life seconds: a crowd of unrelated partials over noise.
func metal(life float64) *instrument {
	return &instrument{rings: true, takes: 3, sound: func(t tone) wave {
		partials := make([]partial, 60)
		for i := range partials {
			hz := 3000 * math.Exp2(2.2*t.chance.Float64())
			partials[i] = partial{hz, 0.06 * t.noise() * hump(hz, 7500, 1), life * (0.4 + 0.6*t.chance.Float64())}
		}
		return ring(life*0.8, partials...).knock(t, 9000, 0.6, life).shape(0.001, life/4)
	}}
}
