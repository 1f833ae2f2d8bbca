package pond

import "math"

// Free swim is the room between rounds: calm, and unscored.
var freeSwim = Ruleset{
	Name:   "swim",
	Hunger: startGirth / 120, // a new fish lasts two minutes
	Bodies: func(int) [Kinds]int { return [Kinds]int{Pearl: 1, Jellyfish: 2} },
	Clams:  oneClam,
	Wild:   fillToCompany,
	Food:   drifting,
}

// drifting lets a pellet drift in now and then, whatever the music does.
func drifting(s Serving) []Pellet {
	const (
		perSecond    = 0.8
		perPlayer    = 0.3 // more
		goldenChance = 0.05
	)
	if s.Rand.Float64() >= (perSecond+perPlayer*float64(s.Players))*dt {
		return nil
	}
	return []Pellet{{
		Born:   s.Tick,
		Origin: openWater(s.Rand, 130),
		Throw:  Polar(s.Rand.Float64()*math.Pi, 50),
		Golden: s.Rand.Float64() < goldenChance,
	}}
}
