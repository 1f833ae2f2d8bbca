package pond

import (
	"math"
	"math/rand/v2"
)

// openWater returns a place at least margin from the walls and the sand.
func openWater(r *rand.Rand, margin float64) Vec {
	return Vec{lerp(margin, Width-margin, r.Float64()), lerp(margin*0.85, Sand-margin, r.Float64())}
}

// drifting lets a pellet drift in now and then, whatever the music does.
func drifting(s Serving) []Pellet {
	const perSecond, morePerPlayer, goldenChance = 0.8, 0.3, 0.05
	if s.Rand.Float64() >= (perSecond+morePerPlayer*float64(s.Players))*dt {
		return nil
	}
	return []Pellet{{
		Born:   s.Tick,
		Origin: openWater(s.Rand, 130),
		Throw:  Polar(s.Rand.Float64()*math.Pi, 50),
		Golden: s.Rand.Float64() < goldenChance,
	}}
}

// ClamBurst returns the fountain of food that a clam gives for a pearl.
func ClamBurst(clam Vec, born Tick) []Pellet {
	pellets := make([]Pellet, burstPellets)
	for i := range pellets {
		angle := -math.Pi * lerp(0.17, 0.83, float64(i)/(burstPellets-1))
		origin := clam.Add(Vec{0, -20})
		end := origin.Add(Polar(angle, 250+110*float64(i%2)))
		end.X = clamp(end.X, 40, Width-40)
		pellets[i] = Pellet{born, origin, end.Sub(origin), i == burstPellets/2}
	}
	return pellets
}

// A formation is one shape of food, at one step of its bar.
type formation struct {
	foodBeat
	centre Vec
	facing float64
	golden bool // it ends in a golden pellet
}

func newFormation(c foodBeat, r *rand.Rand) formation {
	return formation{c, openWater(r, 230), 2 * math.Pi * r.Float64(), r.Float64() < goldenShare}
}

// serve adds this step's pellets, in the pattern that suits the music.
func (f formation) serve(pellets []Pellet) []Pellet {
	switch {
	case f.surge:
		return f.burst(pellets)
	case f.energy >= ringEnergy:
		return f.rings(pellets)
	case f.energy >= arcEnergy:
		return f.arc(pellets)
	}
	return f.trickle(pellets)
}

func (f formation) last() bool { return f.step == stepsInBar-1 }

// trickle lays a winding trail, a pellet a beat.
func (f formation) trickle(pellets []Pellet) []Pellet {
	along := 80 * (float64(f.step) - 1.5)
	at := f.centre.Add(Polar(f.facing, along)).Add(Polar(f.facing+math.Pi/2, 24*math.Sin(along/50)))
	return append(pellets, Pellet{f.tick, at, Vec{0, 12}, f.golden && f.last()})
}

// arc lays a curve that one good sweep can take whole, two pellets a beat.
func (f formation) arc(pellets []Pellet) []Pellet {
	for i := range 2 {
		angle := f.facing + 0.42*float64(2*f.step+i)
		pellets = append(pellets, Pellet{f.tick, f.centre.Add(Polar(angle, 110)), Polar(angle, 25), f.golden && f.last() && i == 1})
	}
	return pellets
}

// rings opens a ring on the bar's first beat, and a smaller one across the pond on its third.
func (f formation) rings(pellets []Pellet) []Pellet {
	switch f.step {
	case 0:
		return f.ring(pellets, 7, 105, f.golden)
	case 2:
		f.centre = Vec{Width - f.centre.X, f.centre.Y}
		return f.ring(pellets, 5, 70, false)
	}
	return pellets
}

// burst throws two rings about a golden heart.
func (f formation) burst(pellets []Pellet) []Pellet {
	switch f.step {
	case 0:
		return f.ring(pellets, 12, 190, true)
	case 1:
		return f.ring(pellets, 7, 100, false)
	}
	return pellets
}

func (f formation) ring(pellets []Pellet, count int, radius float64, heart bool) []Pellet {
	for i := range count {
		pellets = append(pellets, Pellet{f.tick, f.centre, Polar(f.facing+2*math.Pi*float64(i)/float64(count), radius), false})
	}
	if heart {
		pellets = append(pellets, Pellet{Born: f.tick, Origin: f.centre, Golden: true})
	}
	return pellets
}
