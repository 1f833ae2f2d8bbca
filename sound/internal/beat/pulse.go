package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Pulse is what was found in a piece.
type Pulse struct {
	BPM       float64
	Beats     []float64 // in seconds
	Energy    []float32 // at each beat, from 0 to 1 within the piece
	Downbeats []int     // the beats that begin a bar
	Sections  []int     // the beats that begin a section
}

// leastBeats is how many a Pulse has at least.
const leastBeats = 4

// findings are the beats of the passages so far.
type findings struct {
	beats   []summary
	unclear int // how many of them are in passages with no clear pulse
}

// add takes a passage that began at one time in the piece, as far as another
// time in the passage. It leaves out the beats that the passage before has given.
func (f *findings) add(a analysis, began, until float64) {
	const leastGap = 0.25 // seconds: a little less than the quickest beat
	for _, beat := range a.beats {
		if beat.at >= until {
			break
		}
		if beat.at += began; len(f.beats) > 0 && beat.at < f.beats[len(f.beats)-1].at+leastGap {
			continue
		}
		if f.beats = append(f.beats, beat); !a.clear {
			f.unclear++
		}
	}
}

func (f *findings) pulse() *Pulse {
	if len(f.beats) < leastBeats || f.unclear == len(f.beats) {
		return nil
	}
	p := new(Pulse)
	levels := make([]float64, len(f.beats))
	for i, beat := range f.beats {
		p.Beats, levels[i] = append(p.Beats, beat.at), beat.level
		if beat.down {
			p.Downbeats = append(p.Downbeats, i)
		}
	}
	p.BPM = 60 / usualGap(p.Beats)
	p.Energy = energy(levels, p.Downbeats)
	p.Sections = findSections(f.moods(average(levels)), p.Downbeats)
	return p
}

// moods describes each beat as findSections wants it.
func (f *findings) moods(level float64) [][]float64 {
	// The changes that a listener would notice: of a register's loudness against
	// the piece's, and of a pitch's share.
	const timbre, chord = 0.3, 0.25
	moods := make([][]float64, len(f.beats))
	for i, beat := range f.beats {
		moods[i] = slices.Concat(beat.timbre[:], beat.chord[:])
		floats.Scale(1/(timbre*level), moods[i][:registers])
		floats.Scale(1/chord, moods[i][registers:])
	}
	return moods
}

// usualGap is the mean gap between beats, in the tempo that most of them keep.
func usualGap(beats []float64) float64 {
	gaps := floats.SubTo(make([]float64, len(beats)-1), beats[1:], beats[:len(beats)-1])
	median := quantile(gaps, 0.5)
	return average(slices.DeleteFunc(gaps, func(d float64) bool { return math.Abs(d/median-1) > 0.1 }))
}

// energy returns the energy of each beat's bar.
func energy(levels []float64, downbeats []int) []float32 {
	bars := slices.Compact(slices.Concat([]int{0}, downbeats, []int{len(levels)}))
	for i, end := range bars[1:] {
		bar := levels[bars[i]:end]
		mean := average(bar)
		for beat := range bar {
			bar[beat] = mean
		}
	}
	scale, energies := newEnergyScale(levels), make([]float32, len(levels))
	for i, level := range levels {
		energies[i] = scale.energy(level)
	}
	return energies
}

// An energyScale places a level between a piece's soft and loud passages. A piece that hardly changes stays near the middle.
type energyScale struct{ middle, spread float64 }

func newEnergyScale(levels []float64) energyScale {
	const leastRange = 0.4 // of the loud passages' level: about 9 dB
	soft, loud := quantile(levels, 0.1), quantile(levels, 0.9)
	return energyScale{(soft + loud) / 2, max(loud-soft, leastRange*loud, silence)}
}

func (s energyScale) energy(level float64) float32 {
	return float32(min(max(0.5+(level-s.middle)/s.spread, 0), 1))
}
