package pond

// A Mode is a set of rules to play by. Its number crosses the wire, so a new one goes last.
type Mode uint8

// The modes.
const (
	FreeSwim Mode = iota
	Feast
	PearlMatch
	Together

	Modes = iota // how many there are
)

var modes = [Modes]Ruleset{
	// Free swim is the room between rounds: calm, and unscored.
	FreeSwim: {
		Name:   "swim",
		Hunger: startGirth / 120, // a new fish lasts two minutes
		Food:   drifting,
		Bodies: [Kinds]int{Pearl: 1, Jellyfish: 2},
		Clams:  []Goal{{Place: ClamPlace}},
		Fish:   Company,
	},

	// A feast is each fish for itself: food comes on the beat, and the most points win.
	Feast: {
		Name:   "feast",
		Hunger: 0.014, // about a pellet every two seconds
		Food:   func(s Serving) []Pellet { return s.Plan.Serve(s.Tick, 1+0.16*float64(max(0, s.Fish-Company))) },
		Bodies: [Kinds]int{Pearl: 1, Jellyfish: 3},
		Clams:  []Goal{{Place: ClamPlace}},
		Fish:   Company,
		Score:  func(a Act) (own, team Tally) { return a.tally(), Tally{} },
		Won:    func(f Finish) bool { return f.Points > 0 && f.Points == f.BestPoints },
	},

	// A pearl match is two teams, each rolling the one pearl to its own clam. Food
	// is fuel: a fat fish shoves harder. The most goals win.
	PearlMatch: {
		Name:   "pearl",
		Teams:  true,
		Hunger: 0.006, // low enough that a fish can stay on the pearl
		Food:   func(s Serving) []Pellet { return s.Plan.Serve(s.Tick, 0.4+0.07*float64(s.Fish)) },
		Bodies: [Kinds]int{Pearl: 1, Jellyfish: 1},
		// Each is far enough from its wall to be played from behind.
		Clams: []Goal{{Vec{250, Kickoff.Y}, Sun}, {Vec{Width - 250, Kickoff.Y}, Moon}},
		Slope: bowl,
		Fish:  Company,
		Score: goalScore,
		Won: func(f Finish) bool {
			return f.Team == Sun && f.Goals[0] > f.Goals[1] || f.Team == Moon && f.Goals[1] > f.Goals[0]
		},
	},

	// Together is the whole shoal against the song. What anyone eats fills one meter,
	// and each fish that a pike catches drains it, unless a friend pops the bubble in time.
	Together: {
		Name:   "together",
		Stars:  true,
		Hunger: 0.01,
		Food:   func(s Serving) []Pellet { return s.Plan.Serve(s.Tick, togetherHelpings(s.Players)) },
		Bodies: [Kinds]int{Jellyfish: 1, Pike: 1},
		Fish:   3, // so that there is always a rescuer
		Score:  togetherScore,
		Won:    func(f Finish) bool { return f.Stars() > 0 },
	},
}
