package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"shoal/internal/turn"
)

// Notes are looked at less often than onsets: once in toneSteps steps.
const (
	toneSteps = 4
	beatTones = beatSteps / toneSteps
)

// The votes of the signs of a beat. They were fitted to songs whose beats are
// known, and then rounded. The middle registers have none: guitars and keys
// play off the beat as often as on it.
var (
	registerVotes = [registers]float64{1, 0.3, 0, 0, 0.15, 0.55, 0.6}
	changeVotes   = []struct {
		beats          int // on each side of the change
		chords, melody float64
	}{{1, 0.7, 0.8}, {2, 0.2, 0.4}, {4, 0.9, 1.6}, {8, 0.6, 1}}
)

const backbeatVote, entranceVote = 0.55, 0.9

// Where the chords of one bar never differ from the next's, as with drums alone,
// the snare votes in harmony's place.
const noHarmony, snareVote = 0.0007, 1.15

// The least spread that each sign is measured against: a little below what it
// has in ordinary music. Drums alone would otherwise seem full of harmony.
const (
	leastOnset, leastBackbeat = 0.002, 0.004
	leastChords, leastMelody  = 0.012, 0.4 // for a span of one beat
	leastEntrance             = 0.6
)

// findAccents returns how much each step of a grid sounds like a beat. Several signs
// vote, each measured against its own spread, since any one of them is wrong for some music.
func findAccents(heard *attacks, tones [][notes]float64, g grid) []float64 {
	accents := make([]float64, len(g))
	// A sign stands out within its beat. It may be coarser than the grid.
	vote := func(weight float64, sign []float64, least float64) {
		const most = 3 // a beat shows in how often a sign is there, not in a few huge ones
		coarser := len(accents) / len(sign)
		sign = standOut(sign, beatSteps/coarser/2, least)
		for i, v := range sign {
			sign[i] = most * math.Tanh(v/most)
		}
		for step := range accents {
			accents[step] += weight * at(sign, float64(step)/float64(coarser))
		}
		turn.Pass()
	}
	var onsets [registers][]float64
	for r, weight := range registerVotes {
		onsets[r] = g.sample(heard.onsets[r])
		vote(weight, onsets[r], leastOnset)
	}
	vote(backbeatVote, backbeat(onsets), leastBackbeat)
	for _, v := range changeVotes {
		chords, melody := changes(tones, v.beats*beatTones)
		span := float64(v.beats)
		vote(v.chords, chords, leastChords/span)
		vote(v.melody, melody, leastMelody/span)
		if v.beats == 4 && deviation(chords) < noHarmony {
			vote(snareVote, snare(onsets), leastOnset)
		}
	}

	vote(entranceVote, entrances(tones), leastEntrance)
	return accents
}

// favour tips a close vote towards a step: the first sound of a piece is more often on a beat than not.
func favour(accents []float64, step int) {
	const bonus, reach = 40, 3
	for i := max(step-reach, 0); i <= min(step+reach, len(accents)-1); i++ {
		accents[i] += bonus
	}
}

// snare measures the attacks that fill every register above the bass at once,
// as a snare or a clap does, and a hi-hat or a chord does not.
func snare(onsets [registers][]float64) []float64 {
	least := slices.Clone(onsets[1])
	for _, x := range onsets[2:] {
		for step, v := range x {
			least[step] = min(least[step], v)
		}
	}
	return least
}

// backbeat measures how much the attacks at each step differ from beat to beat
// in a way that repeats every two, as kick and snare do. Off-beats are all alike.
func backbeat(onsets [registers][]float64) []float64 {
	const pairs = 4
	swing := make([]float64, len(onsets[0]))
	for _, x := range onsets {
		for step := range swing {
			var sum float64
			for first := step - pairs*beatSteps; first < step+pairs*beatSteps; first += 2 * beatSteps {
				if first >= 0 && first+beatSteps < len(x) {
					sum += x[first] - x[first+beatSteps]
				}
			}
			swing[step] += math.Abs(sum) / pairs
		}
		turn.Pass()
	}
	return swing
}

// changes compares the span of tones before each one with the span after it:
// by the share of each of the twelve pitches, and note by note. A span of
// whole beats holds all of a repeating rhythm, and so sees only the harmony.
func changes(tones [][notes]float64, span int) (chords, melody []float64) {
	chords, melody = make([]float64, len(tones)), make([]float64, len(tones))
	shares := make([][12]float64, len(tones))
	for i := range tones {
		shares[i] = pitchShares(&tones[i])
	}
	var chord [12]float64
	var note [notes]float64
	// Each sum is what comes after less what came before, and slides along.
	for i := -span; i+span < len(tones); i++ {
		if i >= span {
			scale := 1 / float64(span*span)
			chords[i], melody[i] = floats.Dot(chord[:], chord[:])*scale, floats.Dot(note[:], note[:])*scale
		}
		for k, weight := range [...]float64{1, -2, 1} {
			if j := i + (k-1)*span; j >= 0 {
				floats.AddScaled(chord[:], weight, shares[j][:])
				floats.AddScaled(note[:], weight, tones[j][:])
			}
		}
	}
	return holdEnds(chords, span), holdEnds(melody, span)
}

// holdEnds fills each end, where there was nothing to compare, with the nearest
// value. A step there would pass for a change.
func holdEnds(values []float64, span int) []float64 {
	if last := len(values) - span - 1; last >= span {
		for i := range span {
			values[i], values[last+1+i] = values[span], values[last]
		}
	}
	return values
}

// entrances measures the notes that are louder just after each tone than at any time in the two beats before.
func entrances(tones [][notes]float64) []float64 {
	const memory, blur = 2 * beatTones, 3 // the long window smears an attack over its neighbours
	fresh := make([]float64, len(tones))
	for i := memory + blur; i < len(tones); i++ {
		for note, now := range tones[i] {
			for j := i - blur; j >= i-blur-memory && now > 0; j-- {
				now = min(now, tones[i][note]-tones[j][note])
			}
			if now > 0 {
				fresh[i] += now * now
			}
		}
		if i%256 == 0 {
			turn.Pass()
		}
	}
	return fresh
}
