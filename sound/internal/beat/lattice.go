package beat

import (
	"math"
	"slices"
)

// pathMemory is how long it takes for a beat's share in a path's score to fade to a third, in seconds.
const pathMemory = 3.0

// A node is the best path that ends with a beat at some step, of some period.
type node struct {
	score  float32
	before int8 // the period of the beat before
}

// A lattice keeps the best path to every recent step and period. A path's score is
// a running mean of its beats' scores, so quick and slow paths compare fairly.
type lattice struct {
	nodes history[[periods]node]
}

func newLattice() *lattice { return &lattice{newHistory[[periods]node](1024)} }

// add takes the scores of the next step.
func (l *lattice) add(scores *[periods]float64) {
	const reach = 3 // periods from one beat to the next
	var nodes [periods]node
	for p, score := range scores {
		earlier, best, from := l.nodes.at(l.nodes.count-periodSteps(p)), math.Inf(-1), p
		for before := max(p-reach, 0); before <= min(p+reach, periods-1); before++ {
			if v := float64(earlier[before].score) - changePrice(before, p); v > best {
				best, from = v, before
			}
		}
		keep := math.Exp(-float64(periodSteps(p)) / stepRate / pathMemory)
		nodes[p] = node{float32((1-keep)*score + keep*best), int8(from)}
	}
	l.nodes.add(nodes)
}

// A candidate is a path that is still open: its next beat has yet to come.
type candidate struct {
	step, period int // of its last beat
	score        float64
}

// best returns the candidate that scores most, once bonus has added to each.
func (l *lattice) best(bonus func(step, period int) float64) candidate {
	best := candidate{score: math.Inf(-1)}
	for p := range periods {
		for step := max(l.nodes.count-periodSteps(p), 0); step < l.nodes.count; step++ {
			if v := float64(l.nodes.at(step)[p].score) + bonus(step, p); v > best.score {
				best = candidate{step, p, v}
			}
		}
	}
	return best
}

// path returns the frames of a candidate's beats, as far back as that step.
func (l *lattice) path(c candidate, since int) (frames []float64) {
	since = max(since, l.nodes.count-len(l.nodes.values), 0)
	for step, p := c.step, c.period; step >= since; step, p = step-periodSteps(p), int(l.nodes.at(step)[p].before) {
		frames = append(frames, float64(step*stepFrames))
	}
	slices.Reverse(frames)
	return frames
}
