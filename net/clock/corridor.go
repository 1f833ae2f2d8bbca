package clock

import (
	"math"
	"slices"
)

// window is how many seconds of trips count: long enough to measure drift to a
// few parts in a million, and short enough to follow a crystal as it warms.
const window = 60

// A bound is a limit on the offset, as found at one local time.
type bound struct{ at, offset float64 }

// A corridor is the tightest ceiling and floor of each recent second.
type corridor struct {
	seconds []second
	trips   int
}

type second struct {
	began          float64
	ceiling, floor bound
}

func (c *corridor) add(ceiling, floor bound) {
	c.trips++
	if len(c.seconds) == 0 || floor.at >= c.seconds[len(c.seconds)-1].began+1 {
		for len(c.seconds) > 0 && c.seconds[0].began < floor.at-window {
			c.seconds = c.seconds[1:]
		}
		c.seconds = append(c.seconds, second{floor.at, ceiling, floor})
	}
	last := &c.seconds[len(c.seconds)-1]
	if ceiling.offset < last.ceiling.offset {
		last.ceiling = ceiling
	}
	if floor.offset > last.floor.offset {
		last.floor = floor
	}
}

// walls returns the offsets at x between which a line of that slope fits. Each is
// the mean of the tightest sixth of the bounds, since any one of them is partly luck.
func (c *corridor) walls(x, slope float64) (floor, ceiling float64) {
	floors, ceilings := make([]float64, 0, window+2), make([]float64, 0, window+2)
	for _, s := range c.seconds {
		floors = append(floors, s.floor.offset+slope*(x-s.floor.at))
		ceilings = append(ceilings, s.ceiling.offset+slope*(x-s.ceiling.at))
	}
	slices.Sort(floors)
	slices.Sort(ceilings)
	few := 1 + len(floors)/6
	for i := range few {
		floor, ceiling = floor+floors[len(floors)-1-i], ceiling+ceilings[i]
	}
	return floor / float64(few), ceiling / float64(few)
}

// middle returns the line that has the most room on both sides. The width is
// concave in the slope, so a ternary search finds it.
func (c *corridor) middle(x, believed float64) line {
	// Bounds less than leastSpan seconds apart say more about jitter than about
	// drift, and a longer line has more jitter.
	floor, ceiling := c.walls(x, believed)
	leastSpan := max(1, min(100*(ceiling-floor), 4))
	merit := func(slope float64) float64 {
		floor, ceiling := c.walls(x, slope)
		return ceiling - floor - leastSpan*math.Abs(slope-believed)
	}
	low, high := -maxDrift, maxDrift
	for high-low > 0.2e-6 {
		if third := (high - low) / 3; merit(low+third) < merit(high-third) {
			low += third
		} else {
			high -= third
		}
	}
	slope := (low + high) / 2
	floor, ceiling = c.walls(x, slope)
	return line{x, (floor + ceiling) / 2, slope}
}
