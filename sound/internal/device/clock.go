package device

import "time"

const (
	// Sightings are kept as the best of each slot, for two seconds.
	slot  = 50 * time.Millisecond
	slots = 40

	// When every sighting for a quarter of a second is later than expected by
	// more than slip, it is the stream that has moved.
	slip      = 3 * time.Millisecond
	slipSlots = 5

	// settle is how long after a break the estimate may still move in steps.
	settle = 600 * time.Millisecond

	// The drift is measured once a lap. No crystal is worse than maxDrift, so
	// a greater change is a step and teaches nothing.
	lap      = 4 * time.Second
	maxDrift = 400e-6
)

// A clock works out when each frame of a stream is heard. All that takes is
// the stream's origin: the instant at which frame 0 was heard, had the device
// always run at exactly Rate. A busy machine can make a sighting of the origin
// late but never early, so the earliest of the recent ones is the truth, once
// each is brought up to date by the drift of the device's crystal.
type clock struct {
	best   [slots]sighting // a ring
	opened time.Time       // when the newest slot began
	count  int             // slots filled since the last break
	broke  time.Time

	origin  sighting // the estimate
	lastLap sighting
	drift   float64 // seconds that the origin moves in a second
}

// A sighting is what the origin seemed to be at some instant.
type sighting struct{ at, origin time.Time }

// observe notes that frame will be heard no later than heard.
func (c *clock) observe(frame int64, heard, now time.Time) {
	seen := sighting{now, heard.Add(-duration(frame))}
	if c.count == 0 {
		c.broke, c.lastLap = now, sighting{}
	}
	if c.count == 0 || now.Sub(c.opened) >= slot {
		c.best[c.count%slots], c.opened = seen, now
		c.count++
	} else if newest := &c.best[(c.count-1)%slots]; seen.origin.Before(newest.origin) {
		*newest = seen
	}

	c.origin = c.earliest(slots, now)
	if recent := c.earliest(slipSlots+1, now); recent.origin.Sub(c.origin.origin) > slip {
		c.best[0], c.count, c.broke, c.lastLap = recent, 1, now, sighting{}
		c.origin = recent
	}
	c.learnDrift(now)
}

// interrupt forgets the sightings, because the device ran out of sound.
func (c *clock) interrupt() { c.count = 0 }

// earliest returns the best sighting in the last n slots, as it would be now.
func (c *clock) earliest(n int, now time.Time) sighting {
	var earliest time.Time
	for i := max(0, c.count-n); i < c.count; i++ {
		if origin := c.carry(c.best[i%slots], now); earliest.IsZero() || origin.Before(earliest) {
			earliest = origin
		}
	}
	return sighting{now, earliest}
}

// carry returns where the origin seen in s has drifted to by now.
func (c *clock) carry(s sighting, now time.Time) time.Time {
	return s.origin.Add(time.Duration(c.drift * float64(now.Sub(s.at))))
}

func (c *clock) learnDrift(now time.Time) {
	const trust = 0.25 // in one lap, against all those before it
	if c.count < slots {
		return
	}
	if !c.lastLap.at.IsZero() {
		elapsed := now.Sub(c.lastLap.at)
		if elapsed < lap {
			return
		}
		drift := float64(c.origin.origin.Sub(c.lastLap.origin)) / float64(elapsed)
		if -maxDrift < drift && drift < maxDrift {
			c.drift += trust * (drift - c.drift)
		}
	}
	c.lastLap = c.origin
}

// moment says when frame will be heard.
func (c *clock) moment(frame int64, now time.Time) Moment {
	if c.origin.at.IsZero() {
		return Moment{Settling: true}
	}
	return Moment{
		Heard:    c.carry(c.origin, now).Add(duration(frame)),
		Settling: c.count == 0 || now.Sub(c.broke) < settle,
	}
}
