package pond

import (
	"math"
	"math/rand/v2"
)

// A pike prowls after one fish, opens its jaws, lunges, and rests. Only a lunge
// catches, and it comes after a fair warning. The host steers by setting Spin and
// Strike; the rest follows from Step, so every copy shows the lunge on time.
const (
	mostPike = 4

	// PikeLength is from its snout, which is its Place, to the tip of its tail.
	PikeLength = 330
	// PikeReach is how far a lunge carries it, and JawRadius how near its snout must come.
	PikeReach = lungeSpeed * lungeTicks * dt
	JawRadius = 46

	// StrikeTicks is a whole strike: the warning, the lunge and the rest.
	StrikeTicks = warnTicks + lungeTicks + restTicks
	warnTicks   = 46
	lungeTicks  = 36
	restTicks   = 170

	prowlSpeed = 215 // slower than any fish that is going somewhere
	warnSpeed  = 60
	lungeSpeed = 740
	restSpeed  = 80
	prowlTurn  = 2.0 // radians a second
	warnTurn   = 1.4
	lungeTurn  = 0.5
)

// Warning returns how far through its warning a pike is, from 0 to 1, or 0 at any other time.
func (m Motion) Warning() float64 {
	if m.Strike <= lungeTicks+restTicks {
		return 0
	}
	return float64(StrikeTicks+1-int(m.Strike)) / warnTicks
}

// Lunging reports whether a pike can catch a fish.
func (m Motion) Lunging() bool { return m.Strike > restTicks && m.Strike <= lungeTicks+restTicks }

// gait returns how fast the pike wants to swim, and how fast it can turn.
func (m Motion) gait() (speed, turn float64) {
	switch {
	case m.Lunging():
		return lungeSpeed, lungeTurn
	case m.Warning() > 0:
		return warnSpeed, warnTurn
	case m.Strike > 0:
		return restSpeed, prowlTurn
	}
	return prowlSpeed, prowlTurn
}

func (b *Body) prowl() {
	want, _ := b.gait()
	speed := lerp(b.Velocity.Len(), want, 0.2)
	b.Angle = Turn(0, b.Angle+b.Spin*dt)
	b.Velocity = Polar(b.Angle, speed)
	b.Place = b.Place.Add(b.Velocity.Scale(dt))
	b.Place = Vec{clamp(b.Place.X, -PikeLength, Width+PikeLength), clamp(b.Place.Y, 0, Sand)}
	b.Strike -= min(b.Strike, 1)
}

// Stalk steers a pike for one tick, after the fish that it could strike soonest.
// With no prey it circles the middle of the pond.
func (b *Body) Stalk(prey []*Fish, r *rand.Rand) {
	to, soonest := Vec{Width / 2, Height / 2}, math.Inf(1)
	for _, f := range prey {
		// It aims ahead, so a fish that swims straight on is caught, and one that turns is not.
		at := f.Place.Add(f.Velocity().Scale(0.5 * b.Place.Dist(f.Place) / lungeSpeed))
		at = Vec{clamp(at.X, 0, Width), clamp(at.Y, 0, Sand)}
		off := math.Abs(Turn(b.Angle, at.Sub(b.Place).Angle()))
		if time := b.Place.Dist(at)/prowlSpeed + off/prowlTurn; !f.Caught() && f.Numb == 0 && time < soonest {
			to, soonest = at, time
		}
	}
	off := Turn(b.Angle, to.Sub(b.Place).Angle())
	_, turn := b.gait()
	b.Spin = clamp(5*off, -turn, turn)
	inside := b.Place.X > 0 && b.Place.X < Width
	// It hesitates at random, so that several do not strike as one.
	if b.Strike == 0 && inside && !math.IsInf(soonest, 1) && math.Abs(off) < 0.6 && b.Place.Dist(to) < 0.8*PikeReach && r.IntN(8) == 0 {
		b.Strike = StrikeTicks
	}
}

// Caught reports whether the fish is in a bubble.
func (f *Fish) Caught() bool { return f.Held > 0 }

// meetPike traps the fish in a bubble if a lunge reaches it, and reports whether
// one did. A dash on the beat slips through the jaws.
func (f *Fish) meetPike(pike Body) bool {
	if !pike.Lunging() || f.Numb > 0 || f.Flowing() || f.spine().nearest(pike.Place).Dist(pike.Place) > JawRadius+f.radius()/2 {
		return false
	}
	f.Held, f.Dash, f.Run = HeldTicks, 0, 0
	f.Drift = pike.Velocity.Limit(MaxDrift)
	return true
}

// Bubble returns the middle of the bubble that holds a caught fish.
func (f *Fish) Bubble() Vec { return f.Place.Sub(Polar(f.Heading, 0.33*f.Length)) }

// Frees reports whether the fish touches the bubble that holds another.
func (f *Fish) Frees(other *Fish) bool {
	return f != other && !f.Caught() && f.spine().nearest(other.Bubble()).Dist(other.Bubble()) < BubbleRadius+f.radius()
}

// release lets the fish out of its bubble, safe for long enough to get away.
func (f *Fish) release() { f.Held, f.Numb = 0, NumbTicks-StunTicks }

// float is a caught fish's Step: it is flung clear of the crowd, then rises
// slowly, and stays where friends can reach it.
func (f *Fish) float() {
	const rise, drag = 14, 0.98
	f.Speed *= 0.8
	f.Place = f.Place.Add(f.Velocity().Add(Vec{0, -rise}).Scale(dt))
	inside := Vec{clamp(f.Place.X, BubbleRadius, Width-BubbleRadius), clamp(f.Place.Y, BubbleRadius, Sand-BubbleRadius)}
	f.Place = f.Place.Add(inside.Sub(f.Place).Limit((cruiseSpeed + f.Drift.Len()) * dt))
	f.Drift = f.Drift.Scale(drag)
	if f.Held--; f.Held == 0 {
		f.release()
	}
}
