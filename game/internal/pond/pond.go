// Package pond is the rules: how fish swim, what they eat and what they bump
// into. It is pure. It has no clock, network, sound or graphics, so an owner,
// a copy and a test all move a thing with the same function.
package pond

import "time"

// The pond is the same size for everyone. Y grows downward.
const (
	Width  = 1600
	Height = 900
	Sand   = 865 // the floor, on which the pearl bounces
)

// A Tick numbers one fixed step of the pond, counted from room time zero.
type Tick int64

// Second is how many ticks make a second.
const Second Tick = 60

// dt is one tick in seconds.
const dt = 1 / float64(Second)

// TickAt returns the last tick at or before a room time.
func TickAt(t time.Duration) Tick {
	whole, part := t/time.Second, t%time.Second
	return Tick(whole)*Second + Tick(part)*Second/Tick(time.Second)
}

// NearestTick returns the tick that is nearest to a room time.
func NearestTick(t time.Duration) Tick { return TickAt(t + Tick(1).Time()/2) }

// Time returns the room time at which the tick falls.
func (t Tick) Time() time.Duration {
	whole, part := t/Second, t%Second
	return time.Duration(whole)*time.Second + time.Duration((part*Tick(time.Second)+Second-1)/Second)
}

// Seconds returns a count of ticks in seconds.
func (t Tick) Seconds() float64 { return float64(t) * dt }

// A Rock is a boulder, partly sunk in the sand or a wall. The pearl bounces
// off it; creatures swim in front.
type Rock struct {
	Centre Vec
	Radius float64
}

// Rocks is the pond's furniture.
var Rocks = [...]Rock{
	{Vec{290, 875}, 130},
	{Vec{1290, 868}, 112},
	{Vec{-25, 440}, 115},
	{Vec{1630, 330}, 110},
}
