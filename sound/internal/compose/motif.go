package compose

import (
	"slices"
	"strings"
)

// A note has a place and a length in steps of its bar.
type note struct {
	at, length int
	degree     int
}

// A bar is divided into equal steps.
type bar struct {
	steps int
	notes []note
}

// A motif is two bars of a tune. Until it is fitted to chords its degrees are only a contour about 0.
type motif [2]bar

func (c composer) newMotif() motif {
	return c.shape(Pick(c.chance, c.Openings), Pick(c.chance, c.Closings))
}

// shape gives two rhythms a contour, as singers tend to move: mostly by step,
// on in the same direction, and back after a leap or at the edge of their range.
func (c composer) shape(first, second string) motif {
	const reach = 3 // degrees from the middle
	m := motif{readRhythm(first), readRhythm(second)}
	degree, direction := c.chance.IntN(5)-2, Pick(c.chance, []int{-1, 1})
	for _, b := range m {
		for i := range b.notes {
			b.notes[i].degree = degree
			move := Pick(c.chance, []int{0, 1, 1, 1, 1, 1, 2, 2, 3})
			if next := degree + direction*move; next < -reach || next > reach {
				direction = -direction
			}
			degree += direction * move
			if move > 2 || c.chance.IntN(4) == 0 {
				direction = -direction
			}
		}
	}
	return m
}

func readRhythm(line string) bar {
	words := strings.Fields(line)
	b := bar{steps: len(words)}
	for i, word := range words {
		switch word {
		case "x":
			b.notes = append(b.notes, note{at: i, length: 1})
		case "-":
			b.notes[len(b.notes)-1].length++
		}
	}
	return b
}

// varied keeps the first bar, and half of the time has a new second.
func (m motif) varied(c composer) motif {
	if c.chance.IntN(2) == 0 {
		m[1] = c.newMotif()[1]
	}
	return m
}

// cadential keeps the first bar, and ends on one long note, with a breath after it.
func (m motif) cadential() motif {
	m[1] = bar{steps: m[0].steps, notes: []note{{length: m[0].steps * 3 / 4}}}
	return m
}

func (b bar) clone() bar { return bar{b.steps, slices.Clone(b.notes)} }
