package pond

// A Team is a side in a pearl match. In every other mode, all are on NoTeam.
type Team uint8

// The teams.
const (
	NoTeam Team = iota
	Sun
	Moon

	Teams = iota // how many there are, NoTeam included
)

func (t Team) String() string { return [Teams]string{Sun: "Sun", Moon: "Moon"}[t] }

// Smaller returns the team that has fewer fish, or on a tie the Sun.
func Smaller(sizes [Teams]int) Team {
	if sizes[Moon] < sizes[Sun] {
		return Moon
	}
	return Sun
}

// A Goal is where a clam sits, and the team that scores in it.
type Goal struct {
	Place Vec
	Team  Team
}

// GoalOf returns where a team rolls the pearl, if it has anywhere.
func (r *Ruleset) GoalOf(team Team) (Vec, bool) {
	for _, g := range r.Clams {
		if g.Team == team {
			return g.Place, true
		}
	}
	return Vec{}, false
}

// TeamAt returns whose clam sits at a place.
func (r *Ruleset) TeamAt(place Vec) Team {
	for _, g := range r.Clams {
		if g.Place.Dist(place) < 1 {
			return g.Team
		}
	}
	return NoTeam
}

// Kickoff is where the pearl appears when teams play.
var Kickoff = Vec{Width / 2, 440}

// goalScore counts a pearl for the team whose clam took it, and for the fish unless it was an own goal.
func goalScore(a Act) (own, team Tally) {
	if a.Behind = 0; !a.OwnGoal { // points decide nothing here, so the one behind gets no help
		own = a.tally()
	}
	if a.Deed == SankPearl {
		team.Pearls = 1
	}
	return own, team
}

// bowl rolls the pearl back out of the corners, where a crowd would pin it out
// of sight. Within an oval that holds both clams the pond is level.
func bowl(pearl Vec) Vec {
	const wide, deep, steepest = 700, 340, 7
	in := Kickoff.Sub(pearl)
	beyond := Vec{in.X / wide, in.Y / deep}.Len() - 1
	return in.Unit().Scale(steepest * clamp(beyond/0.2, 0, 1))
}
