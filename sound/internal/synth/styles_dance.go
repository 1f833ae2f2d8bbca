package synth

import "shoal/sound/internal/compose"

// house has a kick on every beat, and a bass and open hats between them.
func house() style {
	snare := &player{instrument: snare, level: -11, reverb: 0.2}
	return style{
		name: "house", slowest: 120, fastest: 128, swing: 0.02, hall: 1.8, trim: 2.1,
		Style: compose.Style{
			Mode: compose.Minor, Voicing: compose.Triads, Metre: 4, Cadence: 7,
			Verses: []string{"1167", "1416", "1316", "1564"}, Choruses: []string{"1637", "6713", "6417", "4637"}, Breaks: []string{"6457", "4567", "6347"},
			Openings: syncopatedOpenings, Closings: syncopatedClosings,
		},
		leads: [3]*player{
			{instrument: lead, level: -2.5, pan: -0.08, reverb: 0.25, echo: 0.25},
			{instrument: synthPluck, level: 1, pan: 0.08, reverb: 0.25, echo: 0.3},
			{instrument: bells, level: -4, pan: 0.25, reverb: 0.45, echo: 0.35},
		},
		bass:     &player{instrument: synthBass, level: 0},
		calmBass: []string{". r . r . r . r", "r - . r - . r ."},
		busyBass: []string{". r! . r . r! o r", "r! - o r - r o r", ". r o r . r o f"},
		layers: []layer{
			plays(&player{instrument: pad, level: -13, doubled: true, reverb: 0.45}, always, "123"),
			plays(&player{instrument: piano, level: -9, pan: 0.35, reverb: 0.2, echo: 0.1}, full,
				"234! . . 234 . . 234 .", ". . 234! . . 234 . . . . 234 . . 234? . ."),
			plays(&player{instrument: synthPluck, level: -13, pan: -0.45, reverb: 0.2, echo: 0.2}, intro|rise|choruses|breakdown,
				"1! 2? 3? 4! 2? 3? 2'! 4? 1! 2? 3? 4! 2? 3? 2'! 3'?", "1 3? 4 3? 2' 3? 4 3? 1 3? 4 3? 3' 4? 2' 4?"),
			plays(&player{instrument: kick, level: 1.5}, moving, "x! x x! x"),
			plays(&player{instrument: clap, level: -7, doubled: true, reverb: 0.25}, full, ". x . x"),
			plays(&player{instrument: closedHat, level: -18, pan: 0.35}, always, "x? x? x x? x? x? x x? x? x? x x? x? x? x x", ". . x x? . . x . . . x x? . x? x ."),
			plays(&player{instrument: openHat, level: -16, pan: -0.3, reverb: 0.1}, choruses, ". x . x . x . x"),
		},
		fill: part{snare, "x? x? x? x? x x? x x? x x x x x! x x! ."},
	}
}

// chiptune is an old games console: pulse waves, quick arpeggios and drums of noise.
func chiptune() style {
	snare := &player{instrument: noiseDrum, level: -9}
	return style{
		name: "chiptune", slowest: 150, fastest: 164, hall: 0.7, trim: 2.1,
		Style: compose.Style{
			Mode: compose.Lydian, Voicing: compose.Triads, Metre: 4, Cadence: 2,
			Verses: []string{"1212", "1276", "1632", "1122"}, Choruses: []string{"1236", "1273", "6512", "1256"}, Breaks: []string{"6732", "3672", "6356"},
			Openings: evenOpenings, Closings: evenClosings,
		},
		leads: [3]*player{
			{instrument: squareWave, level: -3, pan: -0.1, reverb: 0.08, echo: 0.2},
			{instrument: pulseWave, level: -3.5, pan: 0.1, reverb: 0.08, echo: 0.2},
			{instrument: triangleWave, level: -4, pan: 0.2, reverb: 0.15, echo: 0.35},
		},
		bass:     &player{instrument: triangleWave, octave: 1, level: -1},
		calmBass: []string{"r . r . f . r .", "r - . r r . f ."},
		busyBass: []string{"r o r o r o r o", "r r o r f r o f"},
		layers: []layer{
			plays(&player{instrument: pulseWave, level: -15, pan: -0.5, echo: 0.1}, always, "1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4", "1 2 3 4 3 2 1 2 3 4 2' 4 3 2 3 4"),
			plays(&player{instrument: squareWave, level: -17, pan: 0.5}, full, ". 23 . 23 . 23 . 23", "23 . . 23 . . 23 ."),
			plays(&player{instrument: kick, level: -0.5}, moving, "x! . . . x x . .", "x! . . x . x . ."),
			plays(snare, full, ". x . x"),
			plays(&player{instrument: closedHat, level: -17, pan: 0.25}, moving|breakdown, "x x? x x? x x? x x?"),
		},
		fill: part{snare, "x . x x x . x x x x x x x! x x! x"},
	}
}

// reggae leaves the first beat to the bass, and plays its chords between the beats.
func reggae() style {
	conga := &player{instrument: conga, level: -10, pan: -0.4, spread: 0.4, reverb: 0.2, loose: 0.006}
	return style{
		name: "reggae", slowest: 84, fastest: 94, swing: 0.06, hall: 1.6, trim: 2.1,
		Style: compose.Style{
			Mode: compose.Mixolydian, Voicing: compose.Triads, Metre: 4, Cadence: 7,
			Verses: []string{"1717", "1414", "1221", "1541"}, Choruses: []string{"1741", "4157", "1547", "4712"}, Breaks: []string{"6524", "2457", "6474"},
			Openings: []string{
				"x - x x - - x - x - - - x - x -", ". . x - x - x x - - x - x - - -", "x - - x - - x - . . x - x - x -",
				". . x x x - x - x - - x - - x -", "x - x - . . x x - - x - x - - -", "x - - - x - x x - x x - x - - -",
			},
			Closings: syncopatedClosings,
		},
		leads: [3]*player{
			{instrument: steelPan, level: 1, pan: 0.12, reverb: 0.25, echo: 0.2, loose: 0.006},
			{instrument: melodica, level: -3, pan: -0.1, reverb: 0.3, echo: 0.3, loose: 0.008},
			{instrument: marimba, level: -2, pan: 0.25, reverb: 0.3, echo: 0.35, loose: 0.006},
		},
		bass:     &player{instrument: doubleBass, level: 2.5, loose: 0.005},
		calmBass: []string{"r! - - r f - . . r - t - f - . .", "r! - r - . . t f r - - - . . . ."},
		busyBass: []string{"r! - r r t - f - r - . r f - n -", "r! - . r o - f - t - r - . . n -"},
		layers: []layer{
			plays(&player{instrument: guitar, level: -8, pan: 0.45, reverb: 0.2, echo: 0.12, strum: 0.004}, always,
				". . 234 . . . 234 . . . 234 . . . 234 .", ". . 234 . . . 234 234? . . 234 . . . 234 234?"),
			plays(&player{instrument: organ, level: -16, pan: -0.5, reverb: 0.15}, full, ". 12? 23 12? . 12? 23 12? . 12? 23 12? . 12? 23 12?"),
			plays(&player{instrument: organ, octave: 1, level: -19, doubled: true, reverb: 0.4}, choruses|breakdown, "12"),
			plays(&player{instrument: kick, level: 0}, verses|ending, ". x! . x!"),
			plays(&player{instrument: kick, level: 0}, rise|choruses, "x x! x x!"),
			plays(&player{instrument: rim, level: -7, reverb: 0.4, echo: 0.15}, moving|breakdown, ". x . x"),
			plays(&player{instrument: closedHat, level: -17, pan: 0.3, loose: 0.004}, always, "x . x! x? x . x! x? x . x! x? x x? x! x?"),
			plays(conga, full, ". . . D4? . . A3 . . . D4 D4? . . A3 ."),
		},
		fill: part{conga, ". . . . . . E4! E4 . E4 B3! B3 . B3 E3! ."},
	}
}

// lofi is slow hip-hop: seventh chords on an electric piano, over a lazy beat.
func lofi() style {
	snare := &player{instrument: snare, level: -8, reverb: 0.15, loose: 0.006}
	return style{
		name: "lo-fi", slowest: 76, fastest: 84, swing: 0.075, hall: 1.5, trim: 2.6,
		Style: compose.Style{
			Mode: compose.Major, Voicing: compose.Sevenths, Metre: 4, Cadence: 5,
			Verses: []string{"2516", "4321", "6243", "2363"}, Choruses: []string{"4536", "4316", "2536", "4362"}, Breaks: []string{"6342", "2345", "6425"},
			Openings: []string{
				". . x - x - x x - - x - x - - -", "x - - x x - x - . . x - x - x x", ". . . x x - x - x - - x - - x -",
				"x - x - . x x - x - - - . . x x", "x - - - . . x x x - x - - x - -", ". x x - x - - x - - x - x - - -",
			},
			Closings: evenClosings,
		},
		leads: [3]*player{
			{instrument: piano, level: 2, pan: 0.05, reverb: 0.3, echo: 0.15, loose: 0.012},
			{instrument: vibraphone, level: -1, pan: -0.12, reverb: 0.3, echo: 0.18, loose: 0.01},
			{instrument: kalimba, level: -2, pan: 0.25, reverb: 0.35, echo: 0.3, loose: 0.01},
		},
		bass:     &player{instrument: doubleBass, level: 1, loose: 0.006},
		calmBass: []string{"r! - - - - r f -", "r! - - r - - . n?"},
		busyBass: []string{"r! - - r - f o n", "r! - . r f - r n"},
		layers: []layer{
			plays(&player{instrument: electricPiano, level: -8, doubled: true, reverb: 0.25, loose: 0.01, strum: 0.014}, always,
				"1234 - - 234? - - - -", "1234 - - - - 234? - -"),
			plays(&player{instrument: guitar, level: -12, pan: -0.5, reverb: 0.3, echo: 0.15, loose: 0.01}, full, ". . 3? 4 . 2'? 4 -", ". 2? 3 - . 4? 2' -"),
			plays(&player{instrument: pad, level: -17, doubled: true, reverb: 0.5}, choruses|breakdown, "234"),
			plays(&player{instrument: kick, level: 1}, moving, "x! . . . . . . x? x . x . . . . .", "x! . . x? . . . . x . x? . . . . x?"),
			plays(snare, moving, ". x . x"),
			plays(&player{instrument: closedHat, level: -19, pan: 0.3, loose: 0.006}, always, "x . x? . x . x? x? x . x? . x . x? x?"),
			plays(&player{instrument: shaker, level: -21, pan: -0.45, loose: 0.006}, choruses, "x x? x x? x x? x x? x x? x x? x x? x x?"),
		},
		fill: part{snare, ". . . . . . . . . x? x? . . x? x x"},
	}
}
