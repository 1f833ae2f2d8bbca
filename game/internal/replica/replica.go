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
	// haste is the most that a correction moves a picture in one tick, so that
	// even a large one is a swim and not a jump.
	haste = 9
	// maxReplay is the furthest that anything is replayed.
	maxReplay = pond.Second
)

// decay returns the share of a correction that is left after that many ticks.
func decay(ticks float64) float64 { return math.Exp(-ticks / settle) }

// ease returns what is left of an offset after that many ticks.
func ease(offset pond.Vec, ticks float64) pond.Vec {
	return offset.Sub(offset.Scale(1 - decay(ticks)).Limit(haste * ticks))
}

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
