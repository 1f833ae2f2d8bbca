package beat

import (
	"math"
	"slices"

	"shoal/internal/turn"
)

// bestPath returns the frames of the beats on the tracker's best path through
// some music (Viterbi's algorithm).
func bestPath(blocks []block) (frames []float64) {
	const (
		reach = 8 // periods from one beat to the next
		// A change of period costs twice what it does live, where a mistake must be mended soon.
		stiffness  = 2 * pathMemory
		tempoDelay = 3 // seconds
	)
	beats, tempos := scoreAll(blocks)
	steps := len(beats)

	// The path runs on to a beat past the end, so that every path covers the same time.
	totals, before := make([][periods]float32, steps+longestPeriod), make([][periods]int8, steps+longestPeriod)
	last, lastPeriod, most := 0, 0, math.Inf(-1)
	for step := range totals {
		// A tempo is judged from the seconds before it, so the one that is centred on this step comes later.
		tempo := &tempos[min((step*stepFrames+framesIn(tempoDelay))/tempoFrames, len(tempos)-1)]
		for p := range periods {
			start, best := step-periodSteps(p), 0.0
			if start >= steps {
				continue
			}
			if start >= 0 {
				best = math.Inf(-1)
				for from := max(p-reach, 0); from <= min(p+reach, periods-1); from++ {
					if v := float64(totals[start][from]) - stiffness*changePrice(from, p); v > best {
						best, before[step][p] = v, int8(from)
					}
				}
			}
			score := tempo[p]
			if step < steps {
				score += beats[step][p]
			}
			best += float64(score) * float64(min(step, steps)-max(start, 0)) / stepRate
			if totals[step][p] = float32(best); step >= steps && best > most {
				last, lastPeriod, most = step, p, best
			}
		}
		if step%256 == 0 {
			turn.Pass()
		}
	}

	for step, p := last, lastPeriod; step >= 0; step, p = step-periodSteps(p), int(before[step][p]) {
		if step < steps {
			frames = append(frames, float64(step*stepFrames))
		}
	}
	slices.Reverse(frames)
	return frames
}

// scoreAll returns the tracker's scores: of beats at each step, and of tempos once in tempoFrames.
func scoreAll(blocks []block) (beats, tempos [][periods]float32) {
	t := newTracker()
	for i := range blocks {
		t.add(&blocks[i], func(scores *[periods]float64) {
			var beat, tempo [periods]float32
			for p, score := range scores {
				beat[p], tempo[p] = float32(score), float32(t.tempos[p].score)
			}
			if beats = append(beats, beat); len(tempos) < t.onsets.count/tempoFrames {
				tempos = append(tempos, tempo)
			}
		})
		if i%16 == 0 {
			turn.Pass()
		}
	}
	return beats, tempos
}
