package compose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Voicing is the three notes that stand for a chord, as steps of the scale above its root.
type Voicing [3]int

// The voicings.
var (
	Triads   = Voicing{0, 2, 4}
	Sevenths = Voicing{2, 4, 6} // the bass has the root
	Fifths   = Voicing{0, 4, 7}
)

// A Passage is some bars of a tune, with a chord for each.
type Passage struct {
	key     key
	voicing Voicing
	chords  []int // the degree of each root
	tune    []bar
}

// Bars returns the passage's length.
func (p Passage) Bars() int { return len(p.chords) }

func (p Passage) bars(from, to int) Passage {
	p.chords, p.tune = p.chords[from:to], slices.Clone(p.tune[from:to])
	return p
}

// Harmony returns the line of chords. Chords has their notes.
func (p Passage) Harmony() string {
	return p.line(func(i int) []string { return []string{strconv.Itoa(p.chords[i] + 1)} })
}

// The lowest notes of the bass and of the chords, A1 and G3.
const lowestBass, lowestVoice = 33, 55

// Chords returns a bass note and four voices for every chord in the key, by name.
// The voices all lie in one octave, so they move little from chord to chord.
func (p Passage) Chords() map[string]string {
	chords := map[string]string{}
	for root := range 7 {
		var voices []pitch
		for _, step := range p.voicing {
			voices = append(voices, p.key.pitch(root+step).from(lowestVoice))
		}
		slices.Sort(voices)
		voices = slices.Compact(voices)
		for i := 0; len(voices) < 4; i++ {
			voices = append(voices, voices[i]+octave)
		}
		chords[strconv.Itoa(root+1)] = fmt.Sprint(p.key.pitch(root).from(lowestBass), voices[0], voices[1], voices[2], voices[3])
	}
	return chords
}

// Tune returns the melody's line. The first note of each motif is accented.
func (p Passage) Tune() string {
	return p.line(func(i int) []string {
		words := slices.Repeat([]string{"."}, p.tune[i].steps)
		for j, n := range p.tune[i].notes {
			words[n.at] = p.key.pitch(n.degree).String()
			if i%2 == 0 && j == 0 {
				words[n.at] += "!"
			}
			for step := 1; step < n.length; step++ {
				words[n.at+step] = "-"
			}
		}
		return words
	})
}

// Bass returns a bass line that follows a pattern of one bar. In the pattern, r, t,
// f and o are the chord's root, third, fifth and octave, and n is the note of the
// scale that steps to the next bar's root. The rest is as in any line.
func (p Passage) Bass(pattern string) string {
	return p.line(func(i int) []string {
		root, next := p.chords[i], p.chords[(i+1)%len(p.chords)]
		above := func(root, steps int) pitch {
			return p.key.pitch(root).from(lowestBass) + p.key.pitch(root+steps) - p.key.pitch(root)
		}
		notes := map[byte]pitch{'r': above(root, 0), 't': above(root, 2), 'f': above(root, 4), 'o': above(root, 7), 'n': above(next, 1)}
		words := strings.Fields(pattern)
		for j, word := range words {
			if note, ok := notes[word[0]]; ok {
				words[j] = note.String() + word[1:]
			}
		}
		return words
	})
}

func (p Passage) line(words func(bar int) []string) string {
	bars := make([]string, len(p.chords))
	for i := range bars {
		bars[i] = strings.Join(words(i), " ")
	}
	return strings.Join(bars, " | ")
}
