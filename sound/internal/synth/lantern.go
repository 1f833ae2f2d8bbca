package synth

// lantern is warm and flowing, in D major. A koto states the tune over a harp,
// a flute takes it up, and the strings join them for the chorus.
func lantern() Score {
	var (
		koto    = &player{instrument: koto, level: 1, pan: -0.15, reverb: 0.3, echo: 0.13, loose: 0.008}
		flute   = &player{instrument: flute, level: -1.5, pan: 0.12, reverb: 0.38, echo: 0.1, loose: 0.01}
		kalimba = &player{instrument: kalimba, level: 0, pan: 0.2, reverb: 0.35, echo: 0.28, loose: 0.008}
		bells   = &player{instrument: bells, octave: 1, level: -12, pan: 0.4, reverb: 0.5, echo: 0.2, loose: 0.006}
		harp    = &player{instrument: harp, level: -4.5, pan: -0.4, spread: 0.4, reverb: 0.3, loose: 0.008, strum: 0.04}
		keys    = &player{instrument: electricPiano, level: -10.5, pan: 0.45, reverb: 0.25, loose: 0.008, strum: 0.007}
		violins = &player{instrument: violins, level: -6, doubled: true, reverb: 0.5}
		pad     = &player{instrument: pad, level: -15, doubled: true, reverb: 0.45}
		bass    = &player{instrument: doubleBass, level: 0.5, reverb: 0.04, loose: 0.005}
		drum    = &player{instrument: frameDrum, level: -2, reverb: 0.12, loose: 0.003}
		conga   = &player{instrument: conga, level: -11, pan: 0.7, spread: 0.3, reverb: 0.18, loose: 0.007}
		rim     = &player{instrument: rim, level: -12, pan: -0.1, reverb: 0.35, loose: 0.004}
		shaker  = &player{instrument: shaker, level: -20, pan: -0.5, reverb: 0.12, loose: 0.006}
		swell   = &player{instrument: swell, level: -17, doubled: true, reverb: 0.5}
		cymbal  = &player{instrument: cymbal, level: -12, doubled: true, reverb: 0.4}
	)
	const (
		verseChords = "D | A/C# | Bm7 | Gmaj9 | D/F# | Gmaj9 | Em7 | Asus A"
		verse       = `F#5! - - A5 E5 - D5 -  | E5 - - - - . A4? B4 | D5! - - F#5 D5 - B4 - | B4 - - - - . A4? B4 |
		               D5 - - E5 F#5 - A5 -   | B5! - - A5 F#5 - D5 - |`
		question = verse + "E5 - - F#5 E5 - D5 B4 | E5 - - - - - . ."

		answerChords = "D | A/C# | Bm7 | Gmaj9 | D/F# | Gmaj9 | Em7 A | D"
		answer       = verse + "E5 - - F#5 E5 - B4 C#5 | D5 - - - - - . ."

		climbChords = "Em7 | F#m7 | Gmaj9 | Asus A"
		climb       = ". B4 D5 E5 G5! - F#5 E5 | . C#5 E5 F#5 A5! - F#5 E5 | . D5 F#5 G5 B5! - A5 G5 | A5 - - - - . F#5 A5"

		chorusChords = "Gmaj9 | A | F#m7 | Bm7 | Em7 | A | D | D/F#"
		chorus       = `B5! - - A5 B5 - D6! - | C#6 - - B5 A5 - E5 F#5 | A5! - - F#5 A5 - C#6! - | B5 - - A5 F#5 - D5 E5 |
		                G5! - - F#5 G5 - B5 - | A5 - - F#5 E5 - D5 E5  |`
		chorusRising  = chorus + "F#5 - - - - - E5 D5 | A5 - - - - . F#5 A5"
		chorusResting = chorus + "F#5 - - - - - E5 - | D5 - - - - - . ."
		descant       = "D5 - - B4 | C#5 - E5 - | E5 - C#5 - | D5 - - - | B4 - D5 - | C#5 - - A4 | A4 - - - | A4 - D5 -"

		bridgeChords = "Bm7 | F#m7 | Gmaj9 | D | Bm7 | F#m7 | Gmaj9 | Gm6"
		bridge       = `. F#5 B5 F#5 D5 - . E5 | C#5 - A4 - . . . . | . D5 G5 D5 B4 - . E5 | F#5 - A5 - . . . . |
		                . F#5 B5 D6! B5 - . A5 | C#6 - A5 - E5 - . . | . D5 F#5 A5 B5! - A5 - | G5 - E5 - D5 - . .`

		ripple  = "1 2? 3 4 2' 4? 3 2?"
		cascade = "1 2? 3? 4 2' 4? 3? 4? 1' 2'? 3' 2'? 4 3? 2? 3?"
		held    = "123"
		lilt    = "234 - - 234? - - . . | . 234? - 234 - - 234? -"
		stroll  = "0! - - 0? 0 - - -"
		stride  = "0! - - 0 0 - 1, 0'?"
		shake   = "x x? x! x? x x? x! x? x x? x! x? x x? x! x"
		hands   = ". . A3? . . . D4 D4? . . A3 . . D4? A3 . | . . A3? . . . D4 . . D4? A3 . . . D4 A3?"
		atFirst = "x | . | . | ."
		atLast  = ". | . | . | x"
	)
	refrain := func(energy float64, tune string, more ...part) section {
		return section{chorusChords, [2]float64{energy, energy}, append(more,
			part{flute, tune}, part{violins, descant}, part{harp, cascade}, part{keys, lilt}, part{pad, held}, part{bass, stride},
			part{drum, "x! . . x? x . . ."}, part{rim, ". x . x"}, part{conga, hands}, part{shaker, shake}, part{cymbal, atFirst + "| . | . | . | ."},
		)}
	}
	rise := section{climbChords, [2]float64{0.5, 0.75}, []part{
		{koto, climb}, {violins, "B4? | C#5? | D5 | E5"}, {harp, ripple}, {pad, held}, {bass, "0! - 0? 0 - 0? 0 0"},
		{drum, "x . x . | x . x . | x x x x | x x? x x!"}, {conga, hands}, {shaker, shake}, {swell, atLast},
	}}
	return Score{
		Name: "lantern", Title: "Paper Lanterns",
		bpm: 96, metre: 4, swing: 0.025, hall: 2.4, tail: 3, trim: 2.1,
		chords: map[string]string{
			"D":     "D2 A3 D4 F#4 A4",
			"D/F#":  "F#2 A3 D4 F#4 A4",
			"Em7":   "E2 G3 B3 D4 G4",
			"F#m7":  "F#2 A3 C#4 E4 A4",
			"Gmaj9": "G2 B3 D4 F#4 A4",
			"Gm6":   "G2 Bb3 D4 E4 G4",
			"A":     "A2 A3 C#4 E4 A4",
			"Asus":  "A2 A3 D4 E4 A4",
			"A/C#":  "C#2 A3 C#4 E4 A4",
			"Bm7":   "B1 A3 D4 F#4 B4",
		},
		form: []section{
			{"D | Gmaj9 | D | Asus A", [2]float64{0.1, 0.2}, []part{
				{harp, ripple}, {pad, held}, {bass, "0"}, {bells, "F#5 - - A5 E5 - D5 - | . | F#5 - - A5 B5 - A5 - | E5"},
			}},
			{verseChords, [2]float64{0.25, 0.35}, []part{
				{koto, question}, {harp, ripple}, {bass, stroll}, {drum, "x? . x? ."}, {shaker, ". x . x? . x . x?"},
			}},
			{answerChords, [2]float64{0.4, 0.5}, []part{
				{flute, answer}, {koto, ". | . . . A5? B5? A5? . . | . | . . . F#5? A5? F#5? . . | . | . | . | . . . A4 D5 E5 F#5 A5"},
				{harp, ripple}, {keys, lilt}, {bass, stroll}, {drum, "x . . x? x . . ."}, {rim, ". . . x"}, {shaker, shake},
			}},
			rise,
			refrain(0.85, chorusResting),
			{bridgeChords, [2]float64{0.25, 0.4}, []part{
				{kalimba, bridge}, {keys, "1234 - - 234?"}, {pad, held}, {bass, "0 - - 0?"}, {conga, hands},
			}},
			rise,
			refrain(0.9, chorusRising, part{koto, ". . 2'? . . 3'? . 4"}),
			refrain(1, chorusResting, part{koto, chorusResting}, part{bells, chorusResting}),
			{"D | Gmaj9 | Gm6 | D", [2]float64{0.35, 0.05}, []part{
				{koto, "F#5 - - A5 E5 - D5 - | B4 - - - - . A4? B4 | D5 - - - E5 - - - | D5"},
				{harp, ripple + "|" + ripple + "| 1 2? 3? 4? | 1234"}, {pad, held}, {bass, "0"}, {bells, ". | . | . | . F#5? A5? D6?"},
			}},
		},
	}
}
