package beat

import (
	"cmp"
	"math"
	"slices"
)

// A rhythm is an even beat, as it stands now. Times are in seconds from the start of listening.
type rhythm struct {
	beat, period float64 // one of its beats, and the time to the next
	place, metre int     // of that beat in its bar, from 0; and the beats in a bar
}

// nearest returns how many periods after r.beat the beat nearest to a time is, and how much later than that beat the time is.
func (r rhythm) nearest(at float64) (beats int, late float64) {
	n := math.Round((at - r.beat) / r.period)
	return int(n), at - r.beat - n*r.period
}

// A follower finds the rhythm of one unbroken stretch of sound.
type follower struct {
	began   float64
	tracker *tracker
	lattice *lattice
	recent  passage // for the bars

	melody      melodyMeter
	timbre      timbre
	level, dips runningMean // dips is the share of the blocks that are far below that level

	rhythm rhythm // zero until the first update
	pinned bool   // a player chose the rhythm, which may now only drift
}

func newFollower(began float64) *follower {
	return &follower{began: began, tracker: newTracker(), lattice: newLattice()}
}

// add takes the next block, and reports whether the tempos have been judged again.
func (f *follower) add(b *block, level float64) bool {
	const (
		memory  = levelMemory * blockRate
		dip     = 0.3
		forBars = 20 // seconds
	)
	f.tracker.add(b, f.lattice.add)
	f.melody.add(b, memory)
	f.timbre.add(b, levelMemory)
	if level < dip*f.level.add(level, memory) {
		f.dips.add(1, memory)
	} else {
		f.dips.add(0, memory)
	}
	if f.recent.blocks = append(f.recent.blocks, *b); len(f.recent.blocks) > blocksIn(forBars+1) {
		f.recent.drop(blocksIn(1))
	}
	return f.tracker.onsets.count > 0 && f.tracker.onsets.count%tempoFrames == 0
}

// heard returns how many seconds it has been given.
func (f *follower) heard() float64 { return float64(f.recent.began+f.recent.frames()) / frameRate }

// musicality is above zero if the last few seconds were more like music than like speech or noise.
// Music repeats or has a melody. Speech does a little of both by chance, but falls silent between its words.
func (f *follower) musicality() float64 {
	const (
		chance, dipPrice, mostForDips = 0.14, 0.5, 0.15
		ripple                        = 0.018 // attacks that spread less than this are only the beating of a hum or a held chord
	)
	evidence := max(f.melody.strength(), 0)
	if f.tracker.meter.attackSpread() > ripple {
		var likeness [periods]float64
		for p, tempo := range f.tracker.tempos {
			likeness[p] = tempo.likeness
		}
		evidence += slices.Max(likeness[:]) - max(quantile(likeness[:], 0.5), 0)
	}
	return evidence - chance - min(dipPrice*f.dips.mean(), mostForDips)
}

// clearest returns the tempo at which the music is most like itself.
func (f *follower) clearest() tempo {
	return slices.MaxFunc(f.tracker.tempos[:], func(a, b tempo) int { return cmp.Compare(a.likeness, b.likeness) })
}

// fits returns how well the music repeats at about that period, from 0 to 1 for the best. Where no period is clear, any fits.
func (f *follower) fits(period float64) float64 {
	p := min(max(int(math.Round(period*stepRate))-shortestPeriod, 0), periods-1)
	const unclear = 0.15
	if best := f.clearest().likeness; best > unclear {
		return f.tracker.tempos[p].likeness / best
	}
	return 1
}

// update chooses the best path, and sets the rhythm from its last beats.
func (f *follower) update() { f.choose(f.loyalty) }

// keepTempo is update, for music whose period is known.
func (f *follower) keepTempo(period float64) {
	f.choose(func(_, p int) float64 {
		if isNear(p, period) {
			return insist
		}
		return 0
	})
}

func (f *follower) choose(bonus func(step, p int) float64) {
	best := f.lattice.best(func(step, p int) float64 { return f.tracker.tempos[p].score + bonus(step, p) })
	path := f.lattice.path(best, f.recent.began/stepFrames)
	last, period := extend(path, f.tracker.tempos[best.period].frames)
	f.rhythm = rhythm{beat: f.began + last/frameRate, period: period / frameRate}

	for i := range path {
		path[i] -= float64(f.recent.began)
	}
	beats := f.recent.summarise(path)
	f.rhythm.metre = findBars(beats)
	for i := len(beats) - 1; i > 0 && !beats[i].down; i-- {
		f.rhythm.place++
	}
}

// loyalty favours the paths that carry on the present rhythm, so that a close call does not go back and forth.
func (f *follower) loyalty(step, p int) float64 {
	const bonus, inStep = 4, 0.12 // of a period
	if !isNear(p, f.rhythm.period) {
		return 0
	}
	if _, late := f.rhythm.nearest(f.began + float64(step)/stepRate); math.Abs(late) > inStep*f.rhythm.period {
		return 0
	}
	if f.pinned {
		return insist
	}
	return bonus
}

// insist is a bonus that no evidence outweighs.
const insist = 100

// isNear reports whether period number p is about that many seconds.
func isNear(p int, seconds float64) bool {
	steps := float64(periodSteps(p))
	return math.Abs(steps-seconds*stepRate) <= 0.5+0.04*steps
}

// extend fits a line to the last beats of a path, and returns where it puts the last, and its period.
// The newest beats count most, and the period leans towards the one that is expected. All are in frames.
func extend(path []float64, expected float64) (last, period float64) {
	const fade, lean = 0.72, 12
	last = path[len(path)-1]
	var w, wx, wxx, wy, wxy float64
	for i, beat := range path {
		x := float64(i + 1 - len(path))
		weight, y := math.Pow(fade, -x), beat-last-x*expected
		w, wx, wxx, wy, wxy = w+weight, wx+weight*x, wxx+weight*x*x, wy+weight*y, wxy+weight*x*y
	}
	slope := (wxy - wx*wy/w) / (wxx - wx*wx/w + lean)
	return last + (wy-slope*wx)/w, expected + slope
}
