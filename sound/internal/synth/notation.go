package synth

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A pitch is a MIDI note number: 69 is the A at 440 Hz.
type pitch int

const concertA pitch = 69

func (p pitch) hz() float64 { return 440 * math.Exp2(float64(p-concertA)/12) }

// A step is a word of a line, with the holds that follow it.
type step struct {
	word       string
	at, length float64 // in bars
}

// parseLine reads a line, and returns its steps and its length in bars.
//
// Bars are separated by "|", and the words of a bar share it equally:
//
//	F#5 Bb3   a note; C4 is middle C
//	0 to 4    a note of the chord, from its bass upward; struck again if the chord changes
//	1234      several of them together
//	1' 1,     an octave higher, or lower
//	x         a stroke on a drum
//	x! x?     any of these, accented or soft
//	-         hold the last note on, even into the next bar
//	.         rest
func parseLine(line string) (steps []step, bars int) {
	sounding := false
	for bar := range strings.SplitSeq(line, "|") {
		words := strings.Fields(bar)
		for i, word := range words {
			length := 1 / float64(len(words))
			switch {
			case word == "-" && sounding:
				steps[len(steps)-1].length += length
			case word == "-" || word == ".":
				sounding = false
			default:
				steps = append(steps, step{word, float64(bars) + float64(i)*length, length})
				sounding = true
			}
		}
		bars++
	}
	return steps, bars
}

// A chord is a bass note and four voices above it.
type chord [5]pitch

var (
	noteName   = regexp.MustCompile(`^([A-G])([#b]?)([0-7])$`)
	chordNotes = regexp.MustCompile(`^([0-4]{1,5})([',]?)$`)
	// shifts are the marks that move a note, in semitones.
	shifts = map[string]pitch{"#": 1, "b": -1, "'": 12, ",": -12}
)

// parseWord returns the notes of a word over a chord, and how hard to play them.
func parseWord(word string, over chord) (notes []pitch, force float64, err error) {
	force = 0.8
	if plain, ok := strings.CutSuffix(word, "!"); ok {
		word, force = plain, 1
	} else if plain, ok := strings.CutSuffix(word, "?"); ok {
		word, force = plain, 0.55
	}
	if word == "x" {
		return []pitch{concertA}, force, nil
	}
	if match := chordNotes.FindStringSubmatch(word); match != nil {
		for _, digit := range match[1] {
			notes = append(notes, over[digit-'0']+shifts[match[2]])
		}
		return notes, force, nil
	}
	note, err := parsePitch(word)
	return []pitch{note}, force, err
}

func parsePitch(name string) (pitch, error) {
	match := noteName.FindStringSubmatch(name)
	if match == nil {
		return 0, fmt.Errorf("%q is not a note", name)
	}
	octave, _ := strconv.Atoi(match[3])
	return pitch(12*(octave+1)+strings.Index("C D EF G A B", match[1])) + shifts[match[2]], nil
}

func parseChord(voicing string) (chord, error) {
	var c chord
	names := strings.Fields(voicing)
	if len(names) != len(c) {
		return c, fmt.Errorf("a chord has %d notes, not %q", len(c), voicing)
	}
	for i, name := range names {
		var err error
		if c[i], err = parsePitch(name); err != nil {
			return c, err
		}
	}
	return c, nil
}
