package synth

import "math"

// A strung describes a string and how it is set going.
type strung struct {
	point     float64 // where, as a share of its length: partials with a node there are missing
	slope     float64 // partial k has 1/k^slope of the fundamental's strength
	corner    float64 // hertz above which a hard stroke puts in little
	life      float64 // seconds that the A below middle C rings
	damping   float64 // how much sooner each higher partial dies
	stiffness float64 // how sharp the higher partials run
	twin      float64 // cents by which a second, longer-lived vibration differs, and so beats
}

func (s strung) partials(t tone) []partial {
	var partials []partial
	corner := s.corner * (0.35 + 0.65*t.force*t.force)
	for k := 1.0; k <= 36; k++ {
		p := partial{hz: t.hz * k * math.Sqrt(1+s.stiffness*(k*k-1))}
		p.level = math.Sin(math.Pi*k*s.point) / math.Sin(math.Pi*s.point) / math.Pow(k, s.slope) * rolloff(p.hz, corner)
		if t.chance.IntN(2) == 0 {
			p.level = -p.level // as a body does; all in phase, they would make a spike
		}
		p.life = s.life * math.Pow(220/t.hz, 0.4) / (1 + s.damping*(k-1))
		if s.twin != 0 && k <= 6 {
			partials = append(partials, partial{p.hz * cents(s.twin), p.level * 0.4, p.life})
			p.level, p.life = p.level*0.6, p.life*0.4
		}
		partials = append(partials, p)
	}
	return partials
}

func cents(c float64) float64 { return math.Exp2(c / 1200) }

var (
	// A koto is plucked with a pick, close to the bridge.
	koto = &instrument{rings: true, sound: func(t tone) wave {
		silk := strung{point: 0.11, slope: 1.6, corner: 5500, life: 4.5, damping: 0.3, stiffness: 6e-5, twin: 2.5}
		return ring(2, silk.partials(t)...).knock(t, 2600, 1.2, 0.025).shape(0.001, 0.9)
	}}

	// A harp is plucked with the flesh of a finger, near the middle.
	harp = &instrument{rings: true, sound: func(t tone) wave {
		gut := strung{point: 0.28, slope: 1.4, corner: 3800, life: 3.6, damping: 0.4, stiffness: 3e-5, twin: 1.5}
		return ring(1.6, gut.partials(t)...).knock(t, 1800, 0.3, 0.02).shape(0.002, 0.9)
	}}

	// The piano has felt between hammer and string, and a slow pedal.
	piano = &instrument{sound: func(t tone) wave {
		wire := strung{point: 0.12, slope: 1.55, corner: 1700 + 2*t.hz, life: 10, damping: 0.22, stiffness: 2.5e-4, twin: 1.2}
		return ring(t.held+0.6, wire.partials(t)...).knock(t, 320, 1.2, 0.07).knock(t, 2400, 0.12, 0.03).shape(0.003, 0.6)
	}}

	// The guitar has nylon strings, which the hand damps.
	guitar = &instrument{sound: func(t tone) wave {
		nylon := strung{point: 0.16, slope: 1.45, corner: 3200, life: 3.4, damping: 0.35, stiffness: 2e-5}
		return ring(t.held+0.05, nylon.partials(t)...).knock(t, 1400, 0.5, 0.02).shape(0.002, 0.06)
	}}

	// The synthesiser's pluck is a bright sawtooth that closes down within a beat.
	synthPluck = &instrument{rings: true, sound: func(t tone) wave {
		saw := strung{point: 0.03, slope: 2, corner: 7000, life: 1.6, damping: 0.35, twin: 4}
		return ring(0.6, saw.partials(t)...).shape(0.002, 0.3)
	}}

	// A vibraphone's bars are metal, and a motor makes their sound pulse five times a second.
	vibraphone = &instrument{sound: func(t tone) wave {
		return ring(t.held+0.4,
			partial{t.hz, 1, 4}, partial{t.hz - 5, 0.12, 4}, partial{t.hz + 5, 0.12, 4},
			partial{t.hz * 4, 0.35 * t.force, 0.8},
			partial{t.hz * 10, 0.1 * t.force * t.force, 0.15},
		).knock(t, 2000, 0.2, 0.012).shape(0.001, 0.4)
	}}

	// The double bass has strong low overtones, which carry it on a laptop.
	doubleBass = &instrument{sound: func(t tone) wave {
		gut := strung{point: 0.17, slope: 1.5, corner: 950, life: 2.6, damping: 0.45}
		return ring(t.held+0.06, gut.partials(t)...).knock(t, 700, 0.4, 0.04).shape(0.005, 0.1)
	}}

	// The synthesiser bass is a sawtooth whose overtones close down at once.
	synthBass = &instrument{sound: func(t tone) wave {
		saw := strung{point: 0.04, slope: 2, corner: 1700, life: 2, damping: 1.1}
		return ring(t.held*0.85+0.02, saw.partials(t)...).shape(0.003, 0.04)
	}}

	// A marimba's bars are carved to sound two octaves up, and a little over three.
	marimba = &instrument{rings: true, sound: func(t tone) wave {
		life := 1.3 * math.Sqrt(262/t.hz)
		return ring(life*0.8,
			partial{t.hz, 1, life},
			partial{t.hz * 4, 0.55 * t.force, life / 4},
			partial{t.hz * 9.9, 0.25 * t.force * t.force, life / 12},
		).knock(t, 1500, 0.6, 0.015).shape(0.001, life/4)
	}}

	// A kalimba's tines are clamped at one end, which puts their overtones far out of tune.
	kalimba = &instrument{rings: true, sound: func(t tone) wave {
		return ring(1.7,
			partial{t.hz, 1, 2.3},
			partial{t.hz * 2, 0.09, 1},
			partial{t.hz * 3, 0.03, 0.6},
			partial{t.hz * 6.27, 0.3 * t.force, 0.18},
			partial{t.hz * 17.5, 0.08 * t.force, 0.05},
		).knock(t, 900, 0.6, 0.03).shape(0.001, 0.6)
	}}

	// Bells are small steel bars, in pairs that shimmer.
	bells = &instrument{rings: true, sound: func(t tone) wave {
		return ring(2.4,
			partial{t.hz, 1, 2.6},
			partial{t.hz + 1.7, 0.3, 3.4},
			partial{t.hz * 2.76, 0.22 * t.force, 0.6},
			partial{t.hz * 5.4, 0.12 * t.force, 0.25},
			partial{t.hz * 8.93, 0.05 * t.force, 0.1},
		).shape(0.001, 1)
	}}

	// A steel pan is tuned to its octave and twelfth. They bloom just after the
	// stroke, which a quick partial of opposite sign achieves.
	steelPan = &instrument{rings: true, sound: func(t tone) wave {
		return ring(1.1,
			partial{t.hz, 1, 1.4},
			partial{t.hz * 2.002, 0.8 * t.force, 1.1}, partial{t.hz * 2.002, -0.7 * t.force, 0.12},
			partial{t.hz * 2.996, 0.38 * t.force, 0.7}, partial{t.hz * 2.996, -0.3 * t.force, 0.15},
			partial{t.hz * 4.01, 0.16 * t.force, 0.45},
			partial{t.hz * 5.03, 0.07 * t.force, 0.3},
			partial{t.hz * 6.1, 0.04 * t.force, 0.2},
		).knock(t, 2000, 0.4, 0.02).shape(0.002, 0.4)
	}}

	// The electric piano is a tine that barks when it is hit hard, and mellows.
	electricPiano = &instrument{sound: func(t tone) wave {
		bark := 0.5 + 1.5*t.force*t.force
		return draw(t.held+0.12, func(s float64) float64 {
			phase := t.hz * s
			body := sine(phase + bark*(0.3+fall(s, 1.3))/(2*math.Pi)*sine(phase))
			if s < 0.3 {
				body += 0.14 * t.force * fall(s, 0.3) * sine(7*phase)
			}
			return body * fall(s, 6)
		}).shape(0.002, 0.14)
	}}
)
