package pond

import "math"

const (
	// beatWindow is how early or late a dash may be, and still be on the beat:
	// about 90 ms, or in a quick song a share of the beat.
	beatWindow      = 5.5
	beatWindowShare = 0.21
	wideBeat        = 1.7 // times that, for a player who asks

	// A press this soon after another is mashing, and never on the beat.
	mashGap = Second / 4
	// slowestSpeaker is the most lateness that is put down to a speaker.
	slowestSpeaker = 20
)

// A rhythm judges a player's presses against the beat. It runs on the player's
// own machine, by the clock that the music follows, so lag has no part in it.
//
// A speaker may be late by more than its driver says. So when three presses in
// a row are late by the same amount, that is taken for the beat as well.
type rhythm struct {
	pressed Tick
	recent  [3]Tick // how long after a beat the last presses came, newest first
	steady  int     // how many of them are of this spell of pressing
	late    float64 // the speaker's, in ticks
	misses  int     // presses in a row that did not fit late
}

// press reports whether a press at that tick is on the beat.
func (r *rhythm) press(now Tick, plan *Plan, assist Assist) bool {
	gap := now - r.pressed
	r.pressed = now
	last, next, ok := plan.Beats(now)
	if !ok || gap >= 0 && gap < mashGap {
		r.steady = 0
		return false
	}
	period, after := float64(next-last), float64(now-last)
	window := min(beatWindow, beatWindowShare*period)
	if assist.WideBeat {
		window *= wideBeat
	}
	fits := func(late float64) bool {
		return math.Abs(math.Remainder(after-late, period)) <= window
	}
	r.learn(now - last)
	if r.misses++; fits(r.late) {
		r.misses = 0
	} else if r.misses >= 2 {
		r.late = 0
	}
	return fits(0) || fits(r.late)
}

func (r *rhythm) learn(after Tick) {
	const spread = 4 // ticks: as steady as a hand is
	r.recent, r.steady = [3]Tick{after, r.recent[0], r.recent[1]}, r.steady+1
	least, most := min(after, r.recent[1], r.recent[2]), max(after, r.recent[1], r.recent[2])
	if r.steady >= len(r.recent) && most-least <= spread && most <= slowestSpeaker {
		r.late = float64(least+most) / 2
	}
}

// Flowing reports whether the fish is in a dash that began on the beat.
func (f *Fish) Flowing() bool { return f.Run > 0 && f.Dashing() }

// surge returns the speed of a dash on the beat. Unlike any other it eases off
// for a target that is near or to the side, so keeping time never spoils a line of food.
func (f *Fish) surge() float64 {
	if !f.Seeking {
		return flowSpeed
	}
	to := f.Target.Sub(f.Place)
	return clamp(8*to.Dot(Polar(f.Heading, 1)), topSpeed, flowSpeed)
}

// RunBloom returns the ring of food that opens ahead of a fish whose run has filled.
func RunBloom(f *Fish, born Tick) []Pellet {
	const margin = 110
	at := f.Place.Add(Polar(f.Heading, 260))
	d := formation{foodBeat: foodBeat{tick: born}, centre: Vec{clamp(at.X, margin, Width-margin), clamp(at.Y, margin, Sand-margin)}, facing: f.Heading}
	return d.ring(nil, bloomPellets, 60, false)
}
