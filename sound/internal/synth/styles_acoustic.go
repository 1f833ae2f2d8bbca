package synth

import "shoal/sound/internal/compose"

// waltz is in three, for strings and a harp.
func waltz() style {
	harp := &player{instrument: harp, level: -5, pan: -0.4, spread: 0.4, reverb: 0.35, loose: 0.008, strum: 0.02}
	return style{
		name: "waltz", slowest: 132, fastest: 148, hall: 2.4, trim: 1.9,
		Style: compose.Style{
			Mode: compose.Major, Voicing: compose.Triads, Metre: 3, Cadence: 5,
			Verses: []string{"1145", "1625", "1341", "1564"}, Choruses: []string{"4151", "4536", "1364", "4125"}, Breaks: []string{"6342", "6245", "2645"},
			Openings: []string{"x - x - x -", "x - - x x -", "x - x x x x", "x x x - x -", "x - - x x x", "x - x - x x"},
			Closings: []string{"x - - - x -", "x - x - - .", "x - - - - .", "x x x - - ."},
		},
		leads: [3]*player{
			{instrument: flute, level: -1.5, pan: 0.12, reverb: 0.38, loose: 0.01},
			{instrument: clarinet, level: -2, pan: -0.12, reverb: 0.35, loose: 0.01},
			{instrument: bells, level: -4, pan: 0.3, reverb: 0.5, echo: 0.1, loose: 0.006},
		},
		bass:     &player{instrument: doubleBass, level: 1.5, reverb: 0.08, loose: 0.005},
		calmBass: []string{"r! - .", "r! - - - . f?"},
		busyBass: []string{"r! - f?", "r! - n?"},
		layers: []layer{
			plays(&player{instrument: piano, level: -8, pan: 0.3, reverb: 0.3, loose: 0.008, strum: 0.005}, always, ". . 123 . 123? .", ". . 234 . 234? ."),
			plays(harp, intro|full|breakdown, "1 2? 3 4? 2' 4?", "1 3? 4 2'? 4 3?"),
			plays(&player{instrument: violins, level: -12, doubled: true, reverb: 0.5}, rise|choruses, "234"),
			plays(&player{instrument: cello, octave: -1, level: -10, pan: 0.35, reverb: 0.4}, fullVerse|choruses|breakdown, "3", "2"),
			plays(&player{instrument: frameDrum, level: -2, reverb: 0.18}, moving, "x! . ."),
			plays(&player{instrument: brush, level: -15, pan: 0.45, reverb: 0.25, loose: 0.006}, full, ". x x?"),
		},
		fill: part{harp, "1, 2, 3, 1 2 3 1' 2' 3'!"},
	}
}

// bossaNova has a guitar's seventh chords against a rim that plays the clave.
func bossaNova() style {
	conga := &player{instrument: conga, level: -12, pan: 0.5, spread: 0.3, reverb: 0.18, loose: 0.006}
	return style{
		name: "bossa nova", slowest: 130, fastest: 142, hall: 1.4, trim: 2,
		Style: compose.Style{
			Mode: compose.Major, Voicing: compose.Sevenths, Metre: 4, Cadence: 5,
			Verses: []string{"1625", "1125", "3625", "1432"}, Choruses: []string{"2514", "4325", "2536", "4436"}, Breaks: []string{"6623", "4362", "6325"},
			Openings: syncopatedOpenings, Closings: syncopatedClosings,
		},
		leads: [3]*player{
			{instrument: flute, level: -2, pan: 0.1, reverb: 0.3, loose: 0.01},
			{instrument: piano, level: 2.5, pan: 0.05, reverb: 0.3, loose: 0.01},
			{instrument: vibraphone, level: -4, pan: 0.3, reverb: 0.35, loose: 0.008},
		},
		bass:     &player{instrument: doubleBass, level: 1, loose: 0.005},
		calmBass: []string{"r! - - . f - - .", "r! - - r? f - - ."},
		busyBass: []string{"r! - - r? f! - - f?", "r! - - r? f! - - n?"},
		layers: []layer{
			plays(&player{instrument: guitar, level: -6.5, pan: -0.35, reverb: 0.2, loose: 0.006, strum: 0.005}, always,
				"123 - 234 - . 234 - 234? | . 234 - 234? - . 234 -", "234 - . 234 - . 234? - | . . 234 - . 234 - ."),
			plays(&player{instrument: violins, level: -16, doubled: true, reverb: 0.45}, choruses|breakdown, "234"),
			plays(&player{instrument: rim, level: -11, pan: 0.15, reverb: 0.25, loose: 0.004}, moving, "x . . x . . x . | . . x . . x . ."),
			plays(&player{instrument: frameDrum, level: -4, reverb: 0.08}, moving, "x . . x? x! . . x?"),
			plays(&player{instrument: shaker, level: -18, pan: 0.45, loose: 0.005}, always, "x! x? x x? x! x? x x"),
			plays(conga, full, ". . A3 . . . D4 D4?", ". . D4? . . A3 . A3?"),
		},
		fill: part{conga, ". D4 . D4 A3! . A3 E3!"},
	}
}

// festival is drums and a koto in a minor key, over bare fifths.
func festival() style {
	drum := &player{instrument: frameDrum, level: 1, reverb: 0.25, loose: 0.004}
	return style{
		name: "festival", slowest: 100, fastest: 112, hall: 2.6, trim: 2.2,
		Style: compose.Style{
			Mode: compose.Minor, Voicing: compose.Fifths, Metre: 4, Cadence: 5,
			Verses: []string{"1171", "1141", "1375", "1417"}, Choruses: []string{"6711", "4513", "6745", "1736"}, Breaks: []string{"4467", "6345", "4635"},
			Openings: evenOpenings, Closings: evenClosings,
		},
		leads: [3]*player{
			{instrument: koto, level: 1.5, pan: -0.12, reverb: 0.3, echo: 0.12, loose: 0.008},
			{instrument: flute, level: -1.5, pan: 0.12, reverb: 0.42, echo: 0.1, loose: 0.01},
			{instrument: harp, level: -1, pan: 0.25, reverb: 0.45, echo: 0.2, loose: 0.008},
		},
		bass:     &player{instrument: cello, level: -5, reverb: 0.15, loose: 0.006},
		calmBass: []string{"r", "r - - r"},
		busyBass: []string{"r! - - r - - r -", "r! - r - r! - f -"},
		layers: []layer{
			plays(&player{instrument: koto, level: -9, pan: -0.45, spread: 0.3, reverb: 0.3, loose: 0.008, strum: 0.03}, always,
				"1 . 2? 3 . 2? 3 2?", "1 2? 3 2? 4 3? 2 3?"),
			plays(&player{instrument: choir, level: -14, doubled: true, reverb: 0.6}, rise|choruses|breakdown, "123"),
			plays(drum, verse|ending|intro, "x! . . . x . x? .", "x! . . x? x . . ."),
			plays(drum, full, "x! . x? x? x . x . x! . x? x? x . x x?", "x! . . x? x . x? . x! . x x? x . x? x?"),
			plays(&player{instrument: rim, level: -12, pan: 0.4, reverb: 0.35, loose: 0.004}, moving, ". . x x? . . x . . . x x? . . x x?", ". x . x"),
			plays(&player{instrument: ride, level: -19, pan: -0.3, reverb: 0.25}, choruses, "x . x? x? x . x? x? x . x? x? x . x? x?"),
		},
		fill: part{drum, ". x? . x? . x? . x . x . x . x! . x!"},
	}
}

// swing is a small jazz band: a walking bass and a ride cymbal, with each beat cut in three.
func swing() style {
	snare := &player{instrument: snare, level: -14, pan: -0.1, reverb: 0.2, loose: 0.005}
	return style{
		name: "swing", slowest: 138, fastest: 154, hall: 1.3, trim: 2,
		Style: compose.Style{
			Mode: compose.Dorian, Voicing: compose.Sevenths, Metre: 4, Cadence: 5,
			Verses: []string{"1414", "1214", "1144", "1232"}, Choruses: []string{"1473", "3412", "4731", "1524"}, Breaks: []string{"3724", "7345", "5234"},
			Openings: []string{
				"x - x x - x x - - x - -", "x - - . . x x - x x - -", ". . x x - x x - x x - x", "x - x . . x - - x x - -",
				"x - - x - x - - x x - x", ". . . x - x x - - x - x",
			},
			Closings: []string{"x - x - - - - - - . . .", "x - - . . x - - - - . .", "x - x x - x - - - . . .", "x - - x - - x - - - . ."},
		},
		leads: [3]*player{
			{instrument: clarinet, level: -2, pan: 0.12, reverb: 0.25, loose: 0.01},
			{instrument: vibraphone, level: -0.5, pan: -0.15, reverb: 0.28, loose: 0.008},
			{instrument: guitar, level: -1, pan: 0.3, reverb: 0.3, loose: 0.008},
		},
		bass:     &player{instrument: doubleBass, level: 2, loose: 0.005},
		calmBass: []string{"r! - f n?", "r! t f n"},
		busyBass: []string{"r! t f n", "r! f o n", "r! o f n"},
		layers: []layer{
			plays(&player{instrument: piano, level: -8, pan: -0.35, reverb: 0.22, loose: 0.008, strum: 0.003}, always,
				"123 - - . . 234 - . . . . .", ". . 234 - . . 123 - . . . . | 123 - . . . 234 - - . . . ."),
			plays(&player{instrument: organ, level: -18, doubled: true, reverb: 0.3}, choruses, "234"),
			plays(&player{instrument: ride, level: -14, pan: 0.35, reverb: 0.12, loose: 0.004}, moving, "x . . x! . x? x . . x! . x?"),
			plays(&player{instrument: closedHat, level: -16, pan: -0.25}, always, ". x . x"),
			plays(&player{instrument: kick, level: -6}, full, "x x? x x?"),
			plays(snare, choruses, ". . . x . . . . x? x . . | . . . x . x? . . . x . x?"),
		},
		fill: part{snare, "x? . x? x . x? x x? x x! . x!"},
	}
}
