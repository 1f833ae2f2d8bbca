package synth

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"shoal/internal/turn"
)

// A note is one sound in a performance.
type note struct {
	player *player
	start  int // frame
	sample sample
	gain   float64
	pan    float64
}

// A sample names a sound that is synthesised once, however often it is played.
type sample struct {
	instrument *instrument
	pitch      pitch
	held       int // frames; 0 on an instrument that rings freely
	layer      int // of force, out of layers: harder is brighter
	take       int // tells apart sounds that are otherwise the same
}

const layers = 3

// A performer reads a score as people would: never quite on the grid, and
// never twice with the same weight. Its chance is seeded, so it does repeat.
type performer struct {
	Score
	chance *rand.Rand
	notes  []note
}

// perform returns the score's notes in the order that they start.
func (s Score) perform() ([]note, error) {
	p := performer{Score: s, chance: rand.New(rand.NewPCG(1, 1))}
	firstBar := 0
	for i, section := range s.form {
		for _, part := range section.parts {
			if err := p.playPart(section, part, firstBar); err != nil {
				return nil, fmt.Errorf("section %d of %q: %w", i+1, s.Title, err)
			}
		}
		firstBar += section.bars()
	}
	slices.SortStableFunc(p.notes, func(a, b note) int { return cmp.Compare(a.start, b.start) })
	return p.notes, nil
}

func (p *performer) playPart(in section, part part, firstBar int) error {
	steps, bars := parseLine(part.line)
	if in.bars()%bars != 0 {
		return fmt.Errorf("%d bars do not fit into %d: %s", bars, in.bars(), part.line)
	}
	changes, _ := parseLine(in.harmony)
	for repeat := 0; repeat < in.bars(); repeat += bars {
		turn.Yield()
		for _, step := range steps {
			step.at += float64(repeat)
			for _, piece := range step.under(changes) {
				over, err := p.chordAt(changes, piece.at)
				if err != nil {
					return err
				}
				pitches, force, err := parseWord(piece.word, over)
				if err != nil {
					return err
				}
				energy := in.energyAt(piece.at)
				piece.at += float64(firstBar)
				p.strike(part.player, piece, pitches, force, energy)
			}
		}
	}
	return nil
}

// hair, in bars, absorbs the rounding of thirds and sixths.
const hair = 1e-9

// under splits a step that plays notes of the chord wherever the chord
// changes, so that what is held follows the harmony.
func (s step) under(changes []step) (pieces []step) {
	followsChord := '0' <= s.word[0] && s.word[0] <= '4'
	for _, change := range changes {
		if before := change.at - s.at; followsChord && hair < before && before < s.length-hair {
			pieces = append(pieces, step{s.word, s.at, before})
			s = step{s.word, change.at, s.length - before}
		}
	}
	return append(pieces, s)
}

// chordAt returns the chord that sounds at a bar. Before the first there is none.
func (p *performer) chordAt(changes []step, bar float64) (chord, error) {
	for _, change := range slices.Backward(changes) {
		if change.at <= bar+hair {
			voicing, ok := p.chords[change.word]
			if !ok {
				return chord{}, fmt.Errorf("the chord %s has no voicing", change.word)
			}
			return parseChord(voicing)
		}
	}
	return chord{}, nil
}

// strike adds the notes of one step.
func (p *performer) strike(by *player, step step, pitches []pitch, force, energy float64) {
	// A calm passage is played with a softer touch, but its few players are
	// brought forward, or on a laptop it would vanish beside the chorus.
	layer := int(math.Round(layers * force * (0.82 + 0.18*energy)))
	level := by.level + p.trim + 2*(1-energy)

	beat := step.at * float64(p.metre)
	if math.Abs(math.Mod(beat, 0.5)-0.25) < hair {
		beat += p.swing
	}
	at := p.seconds(beat) + by.loose*p.wobble()
	for i, written := range pitches {
		n := note{
			player: by,
			start:  frames(max(0, at+float64(i)*by.strum)),
			sample: sample{instrument: by.instrument, pitch: written + pitch(12*by.octave), layer: layer},
			gain:   decibels(level+1.5*p.wobble()) * math.Pow(force, 1.5),
		}
		n.pan = by.pan + by.spread*float64(n.sample.pitch-concertA)/12
		if !by.instrument.rings {
			n.sample.held = frames(p.seconds(step.length * float64(p.metre)))
		}
		if by.instrument.takes > 1 {
			n.sample.take = p.chance.IntN(by.instrument.takes)
		}
		if by.doubled {
			n.gain /= math.Sqrt2
			twin := n
			twin.sample.take++
			n.pan, twin.pan = n.pan-0.7, n.pan+0.7
			p.notes = append(p.notes, twin)
		}
		p.notes = append(p.notes, n)
	}
}

// wobble is between -1 and 1, and mostly near 0.
func (p *performer) wobble() float64 { return p.chance.Float64() - p.chance.Float64() }

func decibels(db float64) float64 { return math.Pow(10, db/20) }
