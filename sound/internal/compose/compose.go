// Package compose invents the tunes, chords and bass lines of a song, and writes
// them in the notation that package synth plays.
//
// Every choice is made with whole numbers from a seeded generator, so a seed
// gives the same notes on every machine.
package compose

import (
	"math/rand/v2"
	"slices"
)

// A Style limits the choices to those that suit one kind of music.
type Style struct {
	Mode    Mode
	Voicing Voicing
	Metre   int // beats in a bar

	// Progressions are four chords, one to a bar, as degrees of the scale: "1564".
	Verses, Choruses, Breaks []string
	// Cadence is the degree of the chord that leads back to the first.
	Cadence int

	// A motif's rhythm is a bar from Openings and then one from Closings,
	// written as a drum's line is: "x - x x . x - -".
	Openings, Closings []string
}

// A Song is the passages that an arrangement puts in order.
type Song struct {
	Intro, Verse, Rise, Chorus, Break, Ending Passage
	// Last is the final bar, which holds the home chord.
	Last Passage
}

// Registers, in steps of the scale above the middle of a tune's range.
// A chorus lies higher than its verse, which is much of what makes it sound like one.
const (
	verseRegister  = -2
	chorusRegister = 2
	breakRegister  = 0
)

// New composes a song.
func New(style Style, chance *rand.Rand) Song {
	c := composer{style, chance, newKey(style.Mode, chance)}
	verse := c.period(Pick(chance, style.Verses), verseRegister, false)
	chorus := c.period(Pick(chance, style.Choruses), chorusRegister, true)
	last := chorus.bars(7, 8)
	last.tune[0] = bar{steps: 1, notes: []note{{length: 1, degree: last.tune[0].notes[0].degree}}}
	return Song{
		Intro:  chorus.bars(0, 4),
		Verse:  verse,
		Rise:   c.rise(),
		Chorus: chorus,
		Break:  c.contrast(Pick(chance, style.Breaks)),
		Ending: chorus.bars(4, 8),
		Last:   last,
	}
}

// Pick returns one of the choices.
func Pick[T any](chance *rand.Rand, choices []T) T { return choices[chance.IntN(len(choices))] }

type composer struct {
	Style
	chance *rand.Rand
	key    key
}

// period returns eight bars in the form A B A C. A is a motif, B is the motif
// moved to fit the next two chords, and C is a cadence, which either rests on the
// home chord or leads on to the next passage.
func (c composer) period(progression string, register int, rests bool) Passage {
	chords := degrees(progression + progression)
	if chords[7] = c.Cadence - 1; rests {
		chords[6], chords[7] = c.Cadence-1, 0
	}
	m := c.newMotif()
	a := c.fit(m, chords[0:2], register, anyEnd)
	b := c.fit(m.varied(c), chords[2:4], register+Pick(c.chance, []int{-1, 1, 2}), anyEnd)
	end := anyEnd
	if rests {
		end = onTonic
	}
	return c.passage(chords, a, b, a, c.fit(m.cadential(), chords[6:8], register, end))
}

// rise returns four bars that climb from a verse to a chorus, one bar's rhythm over and over.
func (c composer) rise() Passage {
	approach := degrees(Pick(c.chance, c.Breaks))
	chords := []int{approach[0], approach[1], c.Cadence - 1, c.Cadence - 1}
	m := c.newMotif()
	twice := motif{m[0], m[0]}
	return c.passage(chords, c.fit(twice, chords[:2], verseRegister+2, anyEnd), c.fit(m.cadential(), chords[2:], chorusRegister, anyEnd))
}

// contrast returns four bars of slow notes on new chords.
func (c composer) contrast(progression string) Passage {
	chords := degrees(progression)
	m := c.shape(Pick(c.chance, c.Closings), Pick(c.chance, c.Closings))
	return c.passage(chords, c.fit(m, chords[:2], breakRegister+1, anyEnd), c.fit(m, chords[2:], breakRegister, anyEnd))
}

func (c composer) passage(chords []int, motifs ...motif) Passage {
	p := Passage{key: c.key, voicing: c.Voicing, chords: chords}
	for _, m := range motifs {
		p.tune = slices.Concat(p.tune, m[:])
	}
	return p
}

// degrees reads a progression, and counts its degrees from 0.
func degrees(progression string) []int {
	all := make([]int, len(progression))
	for i, digit := range progression {
		all[i] = int(digit - '1')
	}
	return all
}
