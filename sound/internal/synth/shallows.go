package synth

// Shallows returns the quiet loop that plays between songs. It never reaches a
// cadence, so there is no moment at which it seems to begin again.
func Shallows() Score {
	var (
		kalimba = &player{instrument: kalimba, level: 0, pan: 0.2, reverb: 0.5, echo: 0.35, loose: 0.015}
		harp    = &player{instrument: harp, level: -7, pan: -0.25, spread: 0.5, reverb: 0.45, echo: 0.1, loose: 0.015}
		pad     = &player{instrument: pad, level: -16, doubled: true, reverb: 0.6}
		bass    = &player{instrument: electricPiano, level: 0, reverb: 0.1}
		bubbles = &player{instrument: bubble, level: -19, pan: -0.6, spread: 0.8, reverb: 0.7, echo: 0.4, loose: 0.08}
	)
	const (
		drift = "1! . 2 3 . 4 . 2'! | . 4 . 3' . 2'? 4? ."
		held  = "123 | -"
		low   = "0? | -"
	)
	return Score{
		Title: "Shallows",
		bpm:   72, metre: 4, hall: 3.2, tail: 7, looped: true, trim: 1.5,
		chords: map[string]string{
			"Gmaj9": "G2 B3 D4 F#4 A4",
			"D/F#":  "F#2 A3 D4 E4 A4",
			"Em9":   "E2 G3 B3 D4 F#4",
			"Bm11":  "B2 A3 D4 E4 F#4",
			"Asus":  "A2 A3 B3 E4 A4",
		},
		form: []section{
			{"Gmaj9 | - | D/F# | - | Em9 | - | Asus | -", [2]float64{0.2, 0.3}, []part{
				{kalimba, ". . F#5 A5 | B5 . . . | . . A5 E5 | F#5 . . . | . . D5 E5 | F#5 . B4 . | E5 | ."},
				{harp, drift}, {pad, held}, {bass, low}, {bubbles, ". | . | . | . . . . . A5 D6? . | . | . | . | . . E5 . B5? . . ."},
			}},
			{"Gmaj9 | - | Bm11 | - | Em9 | - | D/F# | -", [2]float64{0.3, 0.2}, []part{
				{kalimba, ". . A5 B5 | D6 . B5? . | . . A5 F#5 | E5 . D5? . | . | . B4 D5 E5 | A4 | ."},
				{harp, drift}, {pad, held}, {bass, low}, {bubbles, ". | . | . | . | . . . D5 A5? . E6? . | . | . | . . . . F#5 . . ."},
			}},
		},
	}
}
