package pond

import (
	"math"
	"math/rand/v2"
)

// A Fish is the whole of what Step needs, input included, so that a report of
// it is enough to replay it anywhere.
type Fish struct {
	Place   Vec // of its head
	Wraps   Vec // the sum of the jumps that wrapping has made
	Heading float64
	Speed   float64
	Drift   Vec // from shoves; it dies away
	Girth   float64
	Length  float64

	Target  Vec
	Seeking bool   // false once Target is reached: the fish swims on
	Dash    uint8  // ticks until it may dash again
	Numb    uint8  // ticks until it may be stung or caught again
	Run     uint8  // how many dashes in a row were on the beat
	Held    uint16 // ticks until the bubble that holds it pops
}

// Steering is what a player asks of a fish.
type Steering struct {
	Kind SteerKind
	To   Vec // a place for Toward, a direction for Along
}

// A SteerKind says what Steering.To means.
type SteerKind uint8

// The modes.
const (
	SwimOn SteerKind = iota // the pointer has left the window, or no key is held
	Toward                  // the pointer
	Along                   // keys or a stick
)

// NewFish returns a well-fed fish somewhere in open water.
func NewFish(r *rand.Rand) Fish {
	place := Vec{lerp(0.2, 0.8, r.Float64()) * Width, lerp(0.25, 0.6, r.Float64()) * Height}
	return Fish{
		Place:   place,
		Heading: Vec{Width / 2, Height / 2}.Sub(place).Angle(),
		Speed:   cruiseSpeed,
		Girth:   startGirth,
		Length:  startLength,
	}
}

// Reborn returns a starved fish, alive again where it lay: as a fry in a
// feast, and otherwise grown.
func (f Fish) Reborn(fry bool) Fish {
	f.Girth, f.Length, f.Dash, f.Numb, f.Held = startGirth, startLength, 0, 0, 0
	if fry {
		f.Girth, f.Length = fryGirth, FryLength
	}
	return f
}

// Fortify gives a thin fish a new one's girth, so that nobody begins a feast starving.
func (f *Fish) Fortify() { f.Girth = max(f.Girth, startGirth) }

// Steer takes the player's wish. A pointer that has not moved does not call
// back a fish that has already reached it.
func (f *Fish) Steer(s Steering) {
	switch s.Kind {
	case SwimOn:
		f.Seeking = false
	case Toward:
		if to := (Vec{clamp(s.To.X, 0, Width), clamp(s.To.Y, 0, Height)}); to != f.Target {
			f.Target, f.Seeking = to, true
		}
	case Along:
		f.Target, f.Seeking = f.Place.Add(s.To.Unit().Scale(topSpeed)), true
	}
}

// StartDash begins a dash if the fish is able, and reports whether it did. One
// on the beat costs nothing and adds to the run. Any other ends it.
func (f *Fish) StartDash(onBeat bool) bool {
	switch {
	case onBeat && f.rested():
		f.Run = f.Run%MaxRun + 1
	case f.CanDash():
		f.Run, f.Girth = 0, f.Girth-dashCost
	default:
		return false
	}
	f.Dash = DashRest
	return true
}

// Swim is Step among other fish, to which it gives way. They may include the fish itself.
func (f *Fish) Swim(others []*Fish) {
	f.Step()
	for _, other := range others {
		if other != f {
			f.giveWay(other)
		}
	}
}

// Step moves the fish one tick, as if it were alone.
func (f *Fish) Step() {
	if f.Caught() {
		f.float()
		return
	}
	want, accelerate := float64(cruiseSpeed), float64(thrust)
	if f.Seeking && !f.Stunned() {
		want = f.seek()
	}
	switch {
	case f.Stunned():
		want = stunSpeed
	case f.Flowing():
		want, accelerate = f.surge(), dashThrust
	case f.Dashing():
		want, accelerate = dashSpeed, dashThrust
	case f.Run > 0:
		accelerate = flowThrust
	}
	f.Speed += clamp(want-f.Speed, -accelerate*dt, accelerate*dt)
	f.Place = f.Place.Add(f.Velocity().Scale(dt))
	f.Drift = f.Drift.Scale(driftDecay)
	f.Dash -= min(f.Dash, 1)
	f.Numb -= min(f.Numb, 1)
	f.wrap()
}

// seek turns toward the target, and returns the speed at which to chase it.
func (f *Fish) seek() float64 {
	to := f.Target.Sub(f.Place)
	distance := to.Len()
	if distance < arrival {
		f.Seeking = false
		return cruiseSpeed
	}
	off := Turn(f.Heading, to.Angle())
	most := lerp(thinTurn, fatTurn, f.Girth) * dt
	switch {
	case f.Flowing():
		most *= flowTurn
	case f.Dashing():
		most *= dashTurn
	}
	// Turning by a share of what is left rounds off the end of the turn.
	f.Heading = Turn(0, f.Heading+clamp(off/4, -most, most))
	aligned := lerp(cornerSpeed, 1, max(0, math.Cos(off)))
	near := lerp(0.6, 1, min(1, distance/easeWithin))
	return topSpeed * (1 - fatDrag*f.Girth) * aligned * near
}

// wrap brings a fish that is a whole length past one edge to just outside the other.
func (f *Fish) wrap() {
	across := func(at, size float64) float64 {
		switch {
		case at > size+f.Length:
			return -f.lap(size)
		case at < -f.Length:
			return f.lap(size)
		}
		return 0
	}
	jump := Vec{across(f.Place.X, Width), across(f.Place.Y, Height)}
	f.Place, f.Wraps = f.Place.Add(jump), f.Wraps.Add(jump)
}

// lap returns how far the fish jumps when it wraps across a pond of that size.
func (f *Fish) lap(size float64) float64 {
	const nose = 0.3 // of a length: enough to hide the head and fins
	return size + f.Length*(1+nose)
}

// Apart returns how far the fish is from a place by the shortest way, which may be round an edge.
func (f *Fish) Apart(from Vec) float64 {
	d := f.Place.Sub(from)
	return Vec{math.Remainder(d.X, f.lap(Width)), math.Remainder(d.Y, f.lap(Height))}.Len()
}

// Unwrapped returns where the fish would be in an endless pond. It never jumps.
func (f *Fish) Unwrapped() Vec { return f.Place.Sub(f.Wraps) }

// Velocity returns how the fish is moving.
func (f *Fish) Velocity() Vec { return Polar(f.Heading, f.Speed).Add(f.Drift) }

// Mouth returns where the fish bites.
func (f *Fish) Mouth() Vec { return f.Place.Add(Polar(f.Heading, 0.08*f.Length)) }

// Dashing reports whether the fish is in the fast part of a dash.
func (f *Fish) Dashing() bool { return f.Dash > DashRest-DashTicks }

// Stunned reports whether a sting has taken the fish's steering away.
func (f *Fish) Stunned() bool { return f.Numb > NumbTicks-StunTicks }

// CanDash reports whether the fish is rested, and has the fat to pay for a dash.
func (f *Fish) CanDash() bool { return f.rested() && f.Girth >= dashCost+dashSpare }

func (f *Fish) rested() bool { return f.Dash == 0 && !f.Stunned() && !f.Caught() }

// Hunger thins the fish by one tick's worth. Only its owner calls it.
func (f *Fish) Hunger(mode Mode) { f.Girth = max(0, f.Girth-mode.Ruleset().Hunger*dt) }

// Starved reports whether nothing is left of the fish.
func (f *Fish) Starved() bool { return f.Girth <= 0 }

// A Meal is what one bite really added, so that it can be taken back exactly.
type Meal struct{ girth, length float64 }

// Eat makes the fish fatter and longer, up to its limits.
func (f *Fish) Eat() Meal {
	m := Meal{min(mealGirth, 1-f.Girth), min(mealLength, MaxLength-f.Length)}
	f.Girth, f.Length = f.Girth+m.girth, f.Length+m.length
	return m
}

// Uneat takes back a meal that turned out to be another fish's.
func (f *Fish) Uneat(m Meal) {
	f.Girth, f.Length = max(0, f.Girth-m.girth), max(FryLength, f.Length-m.length)
}
