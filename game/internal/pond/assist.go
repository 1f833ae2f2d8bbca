package pond

import "math"

// Assist is the help that a player has asked for.
type Assist struct {
	WideBeat bool `json:"wide_beat,omitempty"`    // a dash may be further from the beat
	Lean     bool `json:"lean_to_food,omitempty"` // the fish leans toward food that it is about to pass
}

// On reports whether the player has any help.
func (a Assist) On() bool { return a != Assist{} }

// lean slides the fish sideways, toward the nearest pellet that is just ahead of it.
// It leaves the heading alone, so it never fights the player's steering.
func (f *Fish) lean(s *Sight) {
	const (
		reach     = 190
		cone      = 0.9 // radians either side of the heading
		sideSpeed = 190 // under the speed of swimming, so a player can always pass food by
	)
	forward, nearest, aside := Polar(f.Heading, 1), float64(reach), 0.0
	for _, p := range s.Pellets {
		if p.Taken || !p.Alive(s.Now) {
			continue
		}
		if place := p.Place((s.Now - p.Born).Seconds()); f.Place.Dist(place) < nearest && f.facing(place, cone) {
			nearest, aside = f.Place.Dist(place), forward.Cross(place.Sub(f.Place))
		}
	}
	push := clamp(8*aside, -sideSpeed, sideSpeed) * (1 - driftDecay)
	f.Drift = f.Drift.Add(Polar(f.Heading+math.Pi/2, push)).Limit(MaxDrift)
}
