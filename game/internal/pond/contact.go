package pond

// For contact a fish is a capsule, from its head back along its heading.

// The capsule's radius, as a share of the fish's length.
const thinRadius, fatRadius = 0.08, 0.14

func (f *Fish) radius() float64 { return f.Length * lerp(thinRadius, fatRadius, f.Girth) }

func (f *Fish) mass() float64 {
	mass := f.Length / startLength * lerp(0.45, 1.4, f.Girth)
	switch {
	case f.Flowing():
		mass *= 3
	case f.Dashing():
		mass *= 2
	}
	return mass
}

// A spine runs from a fish's head along the direction back.
type spine struct {
	head, back Vec
	length     float64
}

func (f *Fish) spine() spine { return spine{f.Place, Polar(f.Heading, -1), f.Length / 2} }

// nearest returns the point of the spine that is nearest to p.
func (s spine) nearest(p Vec) Vec {
	return s.head.Add(s.back.Scale(clamp(p.Sub(s.head).Dot(s.back), 0, s.length)))
}

// giveWay nudges the fish off another that it overlaps. It moves only this one,
// and the lighter of the two gives the most way.
func (f *Fish) giveWay(other *Fish) {
	reach := (f.Length + other.Length) * (0.5 + fatRadius)
	if d := f.Place.Sub(other.Place); d.Dot(d) > reach*reach {
		return
	}
	ours := f.spine()
	theirs := other.spine().nearest(ours.nearest(other.Place))
	apart := ours.nearest(theirs).Sub(theirs)
	overlap := f.radius() + other.radius() - apart.Len()
	if overlap <= 0 {
		return
	}
	away := apart.Unit().Scale(overlap * other.mass() / (f.mass() + other.mass()))
	f.Place = f.Place.Add(away.Scale(shoveShare))
	f.Drift = f.Drift.Add(away.Scale(shoveKick)).Limit(MaxDrift)
}

// Sting stuns and thins a fish that touches a jellyfish at that place, and
// reports whether it did. A sting alone never starves a fish.
func (f *Fish) Sting(jelly Vec) bool {
	if f.Numb > 0 || f.Caught() {
		return false
	}
	apart := f.spine().nearest(jelly).Sub(jelly)
	if apart.Len() > JellyRadius+f.radius()/2 {
		return false
	}
	f.Numb, f.Dash, f.Run = NumbTicks, 0, 0
	f.Girth = max(f.Girth-stingCost, min(f.Girth, dashSpare))
	f.Drift = apart.Unit().Scale(stingKick)
	return true
}

// A Push is what a fish does to the pearl: a change in its velocity and spin.
type Push struct {
	Kick Vec
	Spin float64
}

// Push returns the fish's push on the pearl, if it is touching it and gaining
// on it. The pearl never moves a fish.
func (f *Fish) Push(pearl Body) (Push, bool) {
	apart := pearl.Place.Sub(f.spine().nearest(pearl.Place))
	overlap := PearlRadius + f.radius() - apart.Len()
	if overlap <= 0 {
		return Push{}, false
	}
	const (
		squeeze = 5  // speed for each unit of overlap: it works a pearl out of a fish's flank
		slight  = 20 // less than this is not worth a message
	)
	normal, relative := apart.Unit(), f.Velocity().Sub(pearl.Velocity)
	closing := relative.Dot(normal)
	kick := max(closing*(1+pearlBounce)*f.mass()/(f.mass()+pearlMass), closing+overlap*squeeze)
	if kick < slight {
		return Push{}, false
	}
	return Push{normal.Scale(min(kick, MaxPearlSpeed)), clamp(relative.Cross(normal)/PearlRadius/2, -MaxSpin, MaxSpin)}, true
}
