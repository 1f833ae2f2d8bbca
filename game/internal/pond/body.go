package pond

import (
	"math"
	"math/rand/v2"
)

// A Kind is a sort of body.
type Kind uint8

// The kinds.
const (
	Pearl Kind = iota
	Jellyfish
	Clam
	Pike

	Kinds = iota // how many there are
)

// MostBodies is the most of each kind that a pond ever holds.
var MostBodies = [Kinds]int{Pearl: 1, Jellyfish: 3 + bloomJellies, Clam: 2, Pike: mostPike}

// A Body is a thing that the whole room shares, and that the host moves.
type Body struct {
	Kind Kind
	Born Tick // it also sets a jellyfish's rhythm and path
	Motion
}

// Motion is the part of a body that changes.
type Motion struct {
	Place, Velocity Vec
	Angle, Spin     float64 // the pearl's, or a pike's heading and how fast that turns
	Open            bool    // a clam's
	Strike          uint8   // ticks until a pike's strike is over
}

// ClamPlace is where the clam sits when there is only one.
var ClamPlace = Vec{Width / 2, 818}

// NewBody returns a pearl, a jellyfish or a pike, where such bodies appear. A mode places its own clams.
func NewBody(kind Kind, now Tick, r *rand.Rand) Body {
	b := Body{Kind: kind, Born: now}
	switch kind {
	case Pearl:
		b.Place = Vec{lerp(0.2, 0.8, r.Float64()) * Width, lerp(150, 300, r.Float64())}
	case Jellyfish:
		b.Place = Vec{-JellyRadius, lerp(120, 640, r.Float64())}
		if r.IntN(2) == 0 {
			b.Place.X = Width + JellyRadius
		}
	default:
		b.Place = Vec{-PikeLength / 2, lerp(200, 640, r.Float64())}
		if r.IntN(2) == 0 {
			b.Place.X, b.Angle = Width+PikeLength/2, math.Pi
		}
	}
	return b
}

// NewBloomJelly returns a jellyfish that appears in open water, as far from the
// fish and the other bodies as a few tries can find.
func NewBloomJelly(now Tick, taken []Vec, r *rand.Rand) Body {
	b, best := Body{Kind: Jellyfish, Born: now}, -1.0
	for range 12 {
		place, gap := openWater(r, 120), math.Inf(1)
		for _, other := range taken {
			gap = min(gap, other.Dist(place))
		}
		if gap > best {
			b.Place, best = place, gap
		}
	}
	return b
}

// Step moves the body on to that tick from the one before.
func (b *Body) Step(now Tick) {
	switch b.Kind {
	case Pearl:
		b.roll()
	case Jellyfish:
		b.pulse(now - b.Born)
	case Clam:
		// Only the clam on the sand ever shuts: a team's goal is always open.
		b.Open = b.Place != ClamPlace || (now-b.Born)%(clamOpen+clamShut) < clamOpen
	case Pike:
		b.prowl()
	}
}

// Take applies a push to the pearl, within the pearl's limits.
func (b *Body) Take(p Push) {
	b.Velocity = b.Velocity.Add(p.Kick).Limit(MaxPearlSpeed)
	b.Spin = clamp(b.Spin+p.Spin, -MaxSpin, MaxSpin)
}

// Unroll takes a rolling pearl one tick back, as if it had met nothing on the way.
func (b *Body) Unroll() {
	b.Place = ClearOfRocks(b.Place.Sub(b.Velocity.Scale(dt)))
	b.Angle -= b.Spin * dt
	b.Velocity, b.Spin = b.Velocity.Scale(1/pearlDrag), b.Spin/pearlDrag
}

// Resting reports whether the body is still.
func (m Motion) Resting() bool { return m.Velocity == Vec{} }

// Swallows reports whether the clam is open with the pearl in its mouth.
func (b *Body) Swallows(pearl Body) bool {
	return b.Open && pearl.Place.Dist(b.Place) < ClamRadius
}

func (b *Body) roll() {
	if b.Velocity.Len() < pearlRest {
		b.Velocity, b.Spin = Vec{}, 0
		return
	}
	b.Velocity, b.Spin = b.Velocity.Scale(pearlDrag), b.Spin*pearlDrag
	b.Angle = Turn(0, b.Angle+b.Spin*dt)
	free := b.Place.Add(b.Velocity.Scale(dt))
	b.Place = ClearOfRocks(free)
	if b.Place == free {
		return
	}
	normal := b.Place.Sub(free).Unit()
	if into := b.Velocity.Dot(normal); into < 0 {
		// Where it touches, friction trades sliding for spin and spin for sliding.
		const grip = 0.15
		tangent := Vec{-normal.Y, normal.X}
		slip := b.Velocity.Dot(tangent) - b.Spin*PearlRadius
		b.Take(Push{
			Kick: normal.Scale(-into * (1 + pearlBounce)).Sub(tangent.Scale(slip * grip)),
			Spin: 2.5 * slip * grip / PearlRadius,
		})
	}
}

// ClearOfRocks returns the place nearest to p where the pearl fits, inside the
// walls and outside every rock.
func ClearOfRocks(p Vec) Vec {
	const left, right, top, bottom = PearlRadius, Width - PearlRadius, PearlRadius, Sand - PearlRadius
	p = Vec{clamp(p.X, left, right), clamp(p.Y, top, bottom)}
	// Every rock's centre lies beyond a wall, so the way out of one leads into open water.
	for _, rock := range Rocks {
		if out, reach := p.Sub(rock.Centre), rock.Radius+PearlRadius; out.Len() < reach {
			p = rock.Centre.Add(out.Unit().Scale(reach))
		}
	}
	return p
}

// PulsePhase returns how far through its pulse a jellyfish of that age is,
// from 0 to 1. It squeezes during the first third.
func PulsePhase(ageTicks float64) float64 { return math.Mod(max(0, ageTicks)/jellyPulse, 1) }

// pulse drives a jellyfish after a lure that wanders over the pond.
func (b *Body) pulse(age Tick) {
	// Two that are born six seconds apart, as they are, keep to opposite sides.
	t, own := age.Seconds(), 0.6*b.Born.Seconds()
	lure := Vec{Width/2 + 620*math.Sin(0.11*t+own), 380 + 270*math.Sin(0.23*t+2*own)}
	squeeze := max(0, math.Sin(3*math.Pi*min(PulsePhase(float64(age)), 1.0/3)))
	push := lure.Sub(b.Place).Unit().Scale(jellyPush * squeeze * dt)
	b.Velocity = b.Velocity.Scale(jellyDrag).Add(push)
	b.Place = b.Place.Add(b.Velocity.Scale(dt))
}
