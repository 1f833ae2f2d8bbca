package replica

import (
	"math"

	"shoal/game/internal/pond"
)

const (
	// foresight is how far ahead a shadow is compared with its fish: about the
	// time that a report takes to arrive. So a turn is reported when the pointer
	// moves, before the fish has.
	foresight = 8
	// girthTolerance is less than a sting or a dash costs, and too little to see.
	girthTolerance = 0.05
)

// A Shadow is an owner's own copy of its fish: the last report, stepped on as
// every other copy steps it. It tells the owner when those would go wrong.
type Shadow struct {
	fish pond.Fish
	tick pond.Tick
}

// Reported notes that the fish was reported as it is at that tick.
func (s *Shadow) Reported(f pond.Fish, now pond.Tick) { s.fish, s.tick = f, now }

// Astray reports whether the copies need to hear of a fish that swims among the others:
// they would soon be further from it than tolerance, or have missed a change in it.
func (s *Shadow) Astray(f pond.Fish, others []*pond.Fish, now pond.Tick, tolerance float64) bool {
	if now < s.tick || now > s.tick+maxReplay {
		return true
	}
	for ; s.tick < now; s.tick++ {
		s.fish.Swim(others)
	}
	copied := s.fish
	if f.Starved() || copied.Starved() {
		return f.Starved() != copied.Starved()
	}
	if f.Run != copied.Run || f.Caught() != copied.Caught() || math.Abs(f.Girth-copied.Girth) > girthTolerance {
		return true
	}
	for range foresight {
		f.Step()
		copied.Step()
	}
	return f.Unwrapped().Dist(copied.Unwrapped()) > tolerance
}
