package synth

// moonpool is a slow waltz at night, in B minor. A piano plays alone until a
// cello answers, and the music turns to the major when the moon comes out.
func moonpool() Score {
	var (
		right   = &player{instrument: piano, level: 2, pan: 0.05, spread: 0.2, reverb: 0.4, echo: 0.07, loose: 0.014}
		left    = &player{instrument: piano, level: -7, pan: -0.1, spread: 0.2, reverb: 0.35, loose: 0.012, strum: 0.018}
		cello   = &player{instrument: cello, octave: -1, level: -2.5, pan: 0.25, reverb: 0.4, loose: 0.012}
		flute   = &player{instrument: flute, level: -4, pan: -0.2, reverb: 0.55, echo: 0.12, loose: 0.012}
		bells   = &player{instrument: bells, octave: 1, level: -9, pan: -0.2, spread: 0.5, reverb: 0.6, echo: 0.35, loose: 0.01}
		harp    = &player{instrument: harp, level: -6.5, pan: -0.45, spread: 0.3, reverb: 0.45, loose: 0.01}
		choir   = &player{instrument: choir, level: -13, doubled: true, reverb: 0.7}
		violins = &player{instrument: violins, level: -4, doubled: true, reverb: 0.55}
		pad     = &player{instrument: pad, level: -18, doubled: true, reverb: 0.55}
		bass    = &player{instrument: doubleBass, level: 0, reverb: 0.06, loose: 0.006}
		drum    = &player{instrument: frameDrum, level: -2, reverb: 0.25, loose: 0.004}
		brush   = &player{instrument: brush, level: -16, pan: 0.45, reverb: 0.3, loose: 0.008}
		swell   = &player{instrument: swell, level: -19, doubled: true, reverb: 0.7}
	)
	const (
		questionChords = "Bm | Gmaj7 | Bm | Gmaj7 | Em7 | F#m7 | Gmaj7 | F#sus"
		question       = `. . F#5 - B5! - | A5 - - - F#5 - | . . D5 - F#5 E5? | B4 |
		                  . . E5 - G5! -  | F#5 - - E5 C#5 - | D5 - - C#5? B4 - | C#5`

		answerChords = "Bm | Gmaj7 | D | A | Em7 | Gmaj7 | F#7 | Bm"
		answer       = `. . F#5 - B5 - | D6! - - C#6 B5 - | A5 - - - F#5 - | E5 |
		                . . G5 - F#5 E5? | D5 - - - B4 - | C#5 - - - A#4 - | B4`
		underAnswer = "D5 | B4 - D5 | F#5 - D5 | C#5 | B4 | B4 - G4 | A#4 - C#5 | D5"

		moonChords = "Gmaj7 | A | D | Gmaj7 | Em7 | F#m7 | Gmaj7 | F#sus"
		moon       = `B4 - D5 - G5 F#5 | E5 - - - A5 -  | A5! - - G5 F#5 - | D5 - - - B5 - |
		              B5! - - A5 G5 -  | A5 - - - C#6 - | D6! - - C#6 B5 - | F#5`
		underMoon = "G4 - B4 | C#5 | D5 - A4 | B4 - D5 | E5 - B4 | C#5 - E5 | F#5 - D5 | C#5"

		depthChords = "Em7 | Bm | Em7 | Bm | Gmaj7 | D | Em7 | A"
		depth       = "B4 E5 F#5 | D5 | B4 E5 G5 | F#5 | D5 F#5 B5 | A5 - F#5 | G5 F#5 E5 | E5"

		sway   = ". 234 -"
		waltz  = ". 234 234?"
		root   = "0'"
		wave   = "1 2? 3 4 2' 4?"
		held   = "234"
		heart  = "x . . . . x?"
		sweep  = ". x x?"
		drops  = ". | . | . | . . F#5? . B5? . | . | . | . | . . F#5? . E5? ."
		atLast = ". | . | . | . | . | . | . | x"
	)
	return Score{
		Name: "moonpool", Title: "Moonpool",
		bpm: 72, metre: 3, hall: 3.6, tail: 4, trim: 2.9,
		chords: map[string]string{
			"Bm":    "B1 F#3 B3 D4 F#4",
			"D":     "D2 F#3 A3 D4 F#4",
			"Em7":   "E2 G3 B3 D4 E4",
			"F#m7":  "F#2 F#3 A3 C#4 E4",
			"F#sus": "F#2 F#3 B3 C#4 E4",
			"F#7":   "F#2 F#3 A#3 C#4 E4",
			"Gmaj7": "G2 G3 B3 D4 F#4",
			"A":     "A2 E3 A3 C#4 E4",
		},
		form: []section{
			{"Bm | Gmaj7 | Bm | Gmaj7", [2]float64{0.05, 0.15}, []part{
				{left, root}, {left, sway}, {pad, held}, {bells, ". F#5 B5 | A5 | . D5 F#5 | B4"},
			}},
			{questionChords, [2]float64{0.2, 0.3}, []part{
				{right, question}, {left, root}, {left, sway}, {bass, "0?"}, {bells, drops},
			}},
			{answerChords, [2]float64{0.35, 0.5}, []part{
				{right, answer}, {cello, underAnswer}, {left, waltz}, {bass, "0"}, {brush, sweep}, {swell, atLast},
			}},
			{moonChords, [2]float64{0.65, 0.8}, []part{
				{right, moon}, {cello, underMoon}, {harp, wave}, {choir, held}, {bass, "0"}, {drum, heart}, {brush, sweep},
			}},
			{questionChords, [2]float64{0.45, 0.4}, []part{
				{cello, question}, {harp, wave}, {bells, drops}, {pad, held}, {bass, "0 - 0?"}, {drum, "x? . ."}, {brush, sweep},
			}},
			{depthChords, [2]float64{0.2, 0.65}, []part{
				{flute, depth}, {bells, ". 2? . 4? . 3?"}, {left, root}, {left, sway}, {choir, "23"}, {bass, "0?"},
				{drum, ". | . | . | . | x? | x? | x . x? | x x? x"}, {swell, atLast},
			}},
			{moonChords, [2]float64{0.9, 1}, []part{
				{violins, moon}, {right, moon}, {cello, underMoon}, {harp, "1 2? 3? 4 2'? 3'? 4' 3'? 2'? 4 3? 2?"}, {choir, held},
				{bass, "0! - 0?"}, {drum, "x! . . x? x ."}, {brush, sweep},
			}},
			{answerChords, [2]float64{0.75, 0.35}, []part{
				{right, answer}, {flute, answer}, {cello, underAnswer}, {harp, wave}, {pad, held}, {bass, "0"}, {drum, heart}, {brush, sweep},
			}},
			{"Gmaj7 | Em7 | F#sus | Bm", [2]float64{0.2, 0}, []part{
				{right, ". F#5? B5 | G5 - F#5? | C#5? | B4?"}, {left, root}, {left, ". 234 - | . 234 - | . 234? - | 1234?"},
				{pad, held}, {bass, "0?"}, {bells, ". | . | . | . F#5? B5?"},
			}},
		},
	}
}
