package synth

// current is bright and quick, in G major. Everything leans on one rhythm,
// three and three and two, from the marimba's riff to the hook of the chorus.
func current() Score {
	var (
		pan     = &player{instrument: steelPan, level: 1, pan: 0.12, reverb: 0.25, echo: 0.16, loose: 0.005}
		lead    = &player{instrument: lead, level: -1.5, pan: -0.08, reverb: 0.22, echo: 0.22, loose: 0.003}
		marimba = &player{instrument: marimba, level: -6, pan: -0.3, spread: 0.5, reverb: 0.2, loose: 0.004}
		bells   = &player{instrument: bells, level: -1, pan: 0.25, reverb: 0.4, echo: 0.3, loose: 0.004}
		keys    = &player{instrument: electricPiano, level: -11, pan: 0.5, reverb: 0.2, echo: 0.08, loose: 0.004, strum: 0.003}
		violins = &player{instrument: violins, level: -14, doubled: true, reverb: 0.4}
		pad     = &player{instrument: pad, level: -14, doubled: true, reverb: 0.4}
		bass    = &player{instrument: synthBass, level: 0, loose: 0.002}
		kick    = &player{instrument: kick, level: 1.5}
		clap    = &player{instrument: clap, level: -7, doubled: true, reverb: 0.25, loose: 0.003}
		snare   = &player{instrument: snare, level: -10, pan: -0.05, reverb: 0.2, loose: 0.002}
		hat     = &player{instrument: closedHat, level: -18, pan: 0.35, reverb: 0.05, loose: 0.003}
		openHat = &player{instrument: openHat, level: -16, pan: 0.3, reverb: 0.1, loose: 0.003}
		shaker  = &player{instrument: shaker, level: -20, pan: -0.55, reverb: 0.1, loose: 0.004}
		conga   = &player{instrument: conga, level: -10, pan: -0.2, spread: 0.4, reverb: 0.15, loose: 0.005}
		swell   = &player{instrument: swell, level: -14, doubled: true, reverb: 0.4}
		cymbal  = &player{instrument: cymbal, level: -10, doubled: true, reverb: 0.3}
	)
	const (
		verseChords = "G | G/B | Cmaj7 | D | Em7 | Bm7 | Cmaj7 | Dsus D"
		verse       = `D5! . B4 D5 . G5! . D5 | . . B4 D5 . G5 A5 B5! | G5! . E5 G5 . B5! . G5 | A5! - - F#5 - - D5 . |
		               E5! . B4 E5 . G5! . E5 | . . D5 F#5 . A5 B5 D6! |`
		question = verse + "B5! . G5 E5 . G5 . B5 | A5! - - - . . . ."
		answer   = verse + "E6! . D6 B5 . G5 . E5 | G5! - - A5 F#5 - . ."

		climbChords = "Am7 | Bm7 | Cmaj7 | D"
		climb       = "E5 - - E5 - - G5 - | F#5 - - F#5 - - A5 - | G5 - - G5 - - B5 - | A5 - B5 - C6! - D6! -"

		chorusChords = "Cmaj7 | D | G | Em7 | Cmaj7 | D | Cmaj7 Dsus | G"
		chorus       = `B5! - - G5 - - E5 G5 | A5! - - F#5 - - D5 . | D5 G5 A5 B5! - D6! - B5 | - - A5 G5 - - . . |
		                B5! - - G5 - - E5 G5 | A5! - - B5 - - D6! - | B5! - A5 G5 - E5 - G5!  | - - - - . . . .`
		retort = ". | . | . | . . . . . E5 G5 A5 | . | . | . | . . . B5 D6! B5 A5 G5"

		eddyChords = "Em7 | Cmaj7 | G | D | Em7 | Cmaj7 | G/B | Dsus D"
		eddy       = `B5 - - G5 - - E5 - | . . . . . . D5 E5 | G5 - - D5 - - B4 - | A4 |
		              B5 - - G5 - - E5 - | . . . . G5 A5 B5 - | D6 - - B5 - - G5 - | A5`

		riff    = "1! . 3? 2 . 3? 4! . 1 . 3? 2 . 4? 3 2?"
		rapids  = "1! 2? 3? 4! 2? 3? 2'! 4? 1! 2? 3? 4! 2? 3? 2'! 3'?"
		offbeat = ". 234 . 234? . 234 . 234?"
		stabs   = "234! . . 234 . . 234 ."
		held    = "123"
		skip    = "0! - . 0 - . 0' 0?"
		bounce  = "0! - 0' 0 - 0? 0' . 0! - 0' 0 - 0? 0' 1,?"
		floor   = "x! x x! x"
		back    = ". x . x"
		ticks   = "x? . x x? x? . x . x? . x x? x? . x x?"
		shake   = "x x? x! x? x x? x! x? x x? x! x? x x? x! x?"
		hands   = ". . . D4 . . G3 . . D4? D4 . . . G3 G3? | . . . D4 . . G3 . . . D4 . D4? G3 . ."
		atFirst = "x | . | . | . | . | . | . | ."
		fill    = ". | . | . | . | . | . | . | . . . . . . . . . . x? x x . x! x"
	)
	refrain := func(energy float64, more ...part) section {
		return section{chorusChords, [2]float64{energy, energy}, append(more,
			part{lead, chorus}, part{marimba, rapids}, part{keys, offbeat}, part{violins, "234"}, part{bass, bounce},
			part{kick, floor}, part{clap, back}, part{snare, back}, part{openHat, ". x . x . x . x"}, part{shaker, shake}, part{cymbal, atFirst},
		)}
	}
	rise := section{climbChords, [2]float64{0.55, 0.85}, []part{
		{pan, climb}, {marimba, rapids}, {pad, held}, {bass, "0 0? 0 0? 0 0? 0 0"}, {kick, floor + "|" + floor + "|" + floor + "| x x x ."},
		{snare, ". x? . x? | x? x? x? x? | x? x? x? x? x x? x x? | x x? x x? x x? x x x! x x! x x! . . ."}, {hat, ticks}, {swell, ". | . | x | -"},
	}}
	return Score{
		Name: "current", Title: "Against the Current",
		bpm: 132, metre: 4, swing: 0.015, hall: 1.7, tail: 2, trim: 0.5,
		chords: map[string]string{
			"G":     "G1 B3 D4 G4 B4",
			"G/B":   "B1 G3 D4 G4 B4",
			"Am7":   "A1 G3 C4 E4 A4",
			"Bm7":   "B1 A3 D4 F#4 B4",
			"Cmaj7": "C2 G3 E4 G4 B4",
			"D":     "D2 A3 D4 F#4 A4",
			"Dsus":  "D2 A3 D4 G4 A4",
			"Em7":   "E2 B3 D4 G4 B4",
		},
		form: []section{
			{"G | G/B | Cmaj7 | Dsus D", [2]float64{0.15, 0.3}, []part{
				{marimba, riff}, {pad, held}, {shaker, shake}, {clap, ". | . | . x? . x? | . x . x"}, {swell, ". | . | . | x?"},
			}},
			{verseChords, [2]float64{0.4, 0.45}, []part{
				{pan, question}, {marimba, riff}, {bass, skip}, {kick, "x! . x ."}, {clap, back}, {hat, ticks},
			}},
			{verseChords, [2]float64{0.5, 0.55}, []part{
				{pan, answer}, {marimba, riff}, {keys, stabs}, {bass, skip}, {kick, floor}, {clap, back}, {hat, ticks}, {conga, hands},
			}},
			rise,
			refrain(0.9, part{pan, retort}, part{snare, fill}),
			{verseChords, [2]float64{0.5, 0.55}, []part{
				{pan, answer}, {bells, ". | . | . | . . . . . D6? A5? F#5? | . | . | . | . . . . . A5? D6? F#6?"},
				{keys, offbeat}, {bass, bounce}, {kick, floor}, {clap, back}, {hat, ticks}, {conga, hands}, {cymbal, atFirst},
			}},
			refrain(0.9, part{pan, retort}, part{conga, hands}),
			{eddyChords, [2]float64{0.15, 0.4}, []part{
				{bells, eddy}, {marimba, "1 . . 3 . . 4 ."}, {pad, held}, {bass, "0 - - 0 - - 0? -"}, {shaker, ". x? . x? . x? . x?"}, {cymbal, atFirst},
			}},
			rise,
			refrain(0.95, part{pan, retort}, part{conga, hands}, part{snare, fill}),
			refrain(1, part{pan, chorus}, part{bells, retort}, part{conga, hands}, part{hat, ticks}),
			{"Cmaj7 | D | Cmaj7 Dsus | G", [2]float64{0.55, 0.2}, []part{
				{pan, "B5! - - G5 - - E5 G5 | A5! - - F#5 - - D5 . | B5! - A5 G5 - E5 - D5 | G5!"},
				{marimba, riff + "|" + riff + "|" + riff + "| 1234!"}, {pad, held}, {bass, skip + "|" + skip + "|" + skip + "| 0!"},
				{kick, "x x | x x | x x x x | x!"}, {cymbal, ". | . | . | x"},
			}},
		},
	}
}
