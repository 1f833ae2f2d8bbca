// Package replica keeps a copy of a remote thing right, each by the technique
// that suits it: a fish is replayed from its last report, the pearl is predicted
// and rewound, and a jellyfish is interpolated between buffered snapshots.
//
// A correction changes the state at once, and the picture gradually: the jump
// is kept as an offset that decays. Methods that take ahead, in ticks, give the
// picture that far past the last step, and change nothing.
package replica

import (
	"math"

	"shoal/game/internal/pond"
)

const (
	// settle is the time constant of a correction, in ticks: 60 ms.
	settle = 3.6
	// mostStep is the most that a correction moves a picture in one tick, so that
	// even a large one is a swim and not a jump.
	mostStep = 9
	// maxReplay is the furthest that anything is replayed.
	maxReplay = pond.Second
)

// A correction is how far a picture is from the best guess, in place and in angle.
type correction struct {
	offset pond.Vec
	turn   float64
}

// after returns what is left of it after that many ticks.
func (c correction) after(ticks float64) correction {
	left := math.Exp(-ticks / settle)
	return correction{c.offset.Sub(c.offset.Scale(1 - left).Limit(mostStep * ticks)), c.turn * left}
}

// hide adds a jump of the best guess, so that the picture stays where it was.
func (c *correction) hide(from, to pond.Motion) {
	c.offset, c.turn = c.offset.Add(from.Place.Sub(to.Place)), pond.Turn(to.Angle, from.Angle+c.turn)
}

// Correction returns how far the picture is from the best guess.
func (c correction) Correction() float64 { return c.offset.Len() }

// Ahead returns a fish as it will be after that many ticks, whole or not.
func Ahead(f pond.Fish, ticks float64) pond.Fish {
	for ; ticks >= 1; ticks-- {
		f.Step()
	}
	next := f
	next.Step()
	next.Place = f.Unwrapped().Lerp(next.Unwrapped(), ticks).Add(next.Wraps)
	next.Heading = f.Heading + pond.Turn(f.Heading, next.Heading)*ticks
	return next
}
