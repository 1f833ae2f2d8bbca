// Package clock keeps room time: the host's monotonic clock, as every other
// machine reckons it.
//
// A packet cannot arrive before it was sent. So the way out of each round trip
// puts a ceiling on the offset between two clocks, and the way back a floor.
// The fastest trips in each direction leave a narrow corridor, and room time
// runs down the middle of it. The corridor's slope is the crystals' difference.
package clock

import (
	"math"
	"time"
)

// enough is how many round trips it takes to be sure of the time.
const enough = 50

const (
	// jumpAbove is the error past which slewing would take too long.
	jumpAbove = 0.025
	// maxSlew keeps a correction far below what the ear hears as pitch.
	maxSlew = 600e-6
	// maxDrift is more than two crystals differ by. A host keeps to half of it,
	// so that its followers can match it however often hosting has changed hands.
	maxDrift = 500e-6
)

// A Trip is one exchange with the host.
type Trip struct {
	Sent, Back      time.Time     // on this machine
	Heard, Answered time.Duration // on the host, in room time
}

// A Clock turns this machine's instants into room time. Room time never jumps
// by itself; only Guess and Advance, which say so, move it.
type Clock struct {
	origin time.Time
	used   line // the offset in use
	best   line // the offset as best known, which the other slews to
	bounds corridor
	sure   bool
	refit  float64 // when next to fit
}

// A line is an offset, in seconds, that changes steadily with local time.
type line struct{ at, offset, slope float64 }

func (l line) value(x float64) float64 { return l.offset + l.slope*(x-l.at) }

// New returns a clock that leads, and reads zero now.
func New(now time.Time) *Clock { return &Clock{origin: now, sure: true} }

func (c *Clock) local(t time.Time) float64 { return t.Sub(c.origin).Seconds() }

// A Reading ties room time to one local instant. It is a value, so another
// goroutine can tell the time from it.
type Reading struct {
	At   time.Time
	Time time.Duration
	Rate float64 // of room time to local time
}

// Reading returns the clock's reading at an instant near the present.
func (c *Clock) Reading(t time.Time) Reading {
	return Reading{t, t.Sub(c.origin) + seconds(c.used.value(c.local(t))), 1 + c.used.slope}
}

// TimeAt returns the room time at another instant.
func (r Reading) TimeAt(t time.Time) time.Duration {
	return r.Time + time.Duration(float64(t.Sub(r.At))*r.Rate)
}

// Instant returns when a room time was, or will be.
func (r Reading) Instant(t time.Duration) time.Time {
	return r.At.Add(time.Duration(float64(t-r.Time) / r.Rate))
}

// Sure reports whether the clock can be trusted. While it cannot, trips are urgent.
func (c *Clock) Sure() bool { return c.sure }

// Needed returns how many more trips would make the clock sure.
func (c *Clock) Needed() int {
	if c.sure {
		return 0
	}
	return max(0, enough-c.bounds.trips)
}

// Error returns how much the clock has yet to slew.
func (c *Clock) Error(now time.Time) time.Duration {
	x := c.local(now)
	return seconds(c.best.value(x) - c.used.value(x))
}

// Lead makes this clock the room's. It carries on from where it is.
func (c *Clock) Lead(now time.Time) {
	x := c.local(now)
	c.used = line{x, c.used.value(x), clamp(c.best.slope, maxDrift/2)}
	c.best, c.bounds, c.sure = c.used, corridor{}, true
}

// Follow starts afresh with another host, who is believed to keep the same time.
func (c *Clock) Follow() { c.bounds = corridor{} }

// Doubt starts afresh, believing nothing: on joining, or after a sleep.
func (c *Clock) Doubt() { c.bounds, c.sure = corridor{}, false }

// Observe takes one round trip into account.
func (c *Clock) Observe(t Trip) {
	sent, back := c.local(t.Sent), c.local(t.Back)
	ceiling, floor := bound{sent, t.Heard.Seconds() - sent}, bound{back, t.Answered.Seconds() - back}
	if c.sure && (ceiling.offset < c.best.value(sent)-jumpAbove || floor.offset > c.best.value(back)+jumpAbove) {
		c.Doubt() // no delay, however uneven, explains this trip
	}
	c.bounds.add(ceiling, floor)
}

// Guess makes a clock that is not sure jump to what its trips so far suggest, and
// reports whether it has had any. It stays unsure, and Advance will make it jump again.
func (c *Clock) Guess(now time.Time) (jumped bool) {
	if c.sure || c.bounds.trips == 0 {
		return false
	}
	c.best = c.bounds.middle(c.local(now), c.best.slope)
	c.used = c.best
	return true
}

// Advance steers the clock by what it has observed, and reports whether room
// time had to jump. Call it several times a second.
func (c *Clock) Advance(now time.Time) (jumped bool) {
	x := c.local(now)
	if c.bounds.trips >= enough && (!c.sure || x >= c.refit) {
		c.best, c.refit = c.bounds.middle(x, c.best.slope), x+1
	}
	offset := c.used.value(x)
	behind := c.best.value(x) - offset
	settling := !c.sure && c.bounds.trips >= enough
	if settling || math.Abs(behind) > jumpAbove {
		c.used, c.sure = c.best, true
		return true
	}
	c.used = line{x, offset, c.best.slope + clamp(behind, maxSlew)} // most of it is gone in a second
	return false
}

func seconds(s float64) time.Duration { return time.Duration(math.Round(s * float64(time.Second))) }

func clamp(x, most float64) float64 { return max(-most, min(x, most)) }
