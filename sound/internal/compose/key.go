package compose

import (
	"fmt"
	"math/rand/v2"
)

// A Mode is the degree of the major scale, from 0, that a scale starts on.
type Mode int

// The modes that styles use.
const (
	Major      Mode = 0
	Dorian     Mode = 1
	Lydian     Mode = 3
	Mixolydian Mode = 4
	Minor      Mode = 5
)

// A pitch is a MIDI note number.
type pitch int

const octave = 12

func (p pitch) String() string {
	names := [octave]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}
	return fmt.Sprintf("%s%d", names[p%octave], p/octave-1)
}

// from moves p by octaves into the one that starts at lowest.
func (p pitch) from(lowest pitch) pitch { return lowest + wrap(p-lowest, octave) }

// wrap is the remainder that is never negative.
func wrap[T ~int](n, size T) T { return (n%size + size) % size }

// A key is a scale of seven notes. A degree counts its steps from the tonic, up or down.
type key struct {
	major pitch // the tonic of the major scale that has the same notes
	mode  Mode
}

// newKey takes the notes of G, D or A major. Those are the scales that contain
// D, E, F♯, A and B, which the game's effects play.
func newKey(mode Mode, chance *rand.Rand) key {
	const d4, g4, a4 = 62, 67, 69
	return key{Pick(chance, []pitch{d4, g4, a4}), mode}
}

func (k key) pitch(degree int) pitch {
	semitones := [7]pitch{0, 2, 4, 5, 7, 9, 11}
	step := degree + int(k.mode)
	inOctave := wrap(step, 7)
	return k.major + semitones[inOctave] + pitch(octave*(step-inOctave)/7)
}

// middle returns the degree nearest to D5, about which tunes lie in every key.
func (k key) middle() int {
	const d5 = 74
	degree := -7
	for k.pitch(degree) < d5 {
		degree++
	}
	return degree
}

// inTriad reports whether a degree is the root, third or fifth of the chord on root.
func inTriad(degree, root int) bool {
	interval := wrap(degree-root, 7)
	return interval == 0 || interval == 2 || interval == 4
}
