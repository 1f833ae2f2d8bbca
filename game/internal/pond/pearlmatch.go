package pond

// A pearl match is two teams, each rolling the one pearl to its own clam. Food
// is fuel: a fat fish shoves harder. The most goals win.
var pearlMatch = Ruleset{
	Name:   "pearl",
	Teams:  true,
	Hunger: 0.006, // low enough that a fish can stay on the pearl
	Food: func(s Serving) []Pellet {
		return s.Plan.Serve(s.Tick, 0.4+0.07*float64(s.Fish))
	},
	Bodies: func(int) [Kinds]int { return [Kinds]int{Pearl: 1, Jellyfish: 1} },
	// Each is far enough from its wall to be played from behind.
	Clams: []Goal{{Vec{250, Kickoff.Y}, Sun}, {Vec{Width - 250, Kickoff.Y}, Moon}},
	Slope: bowl,
	Wild: func(players int) int {
		return max(fillToCompany(players), players%2)
	},
	Score: func(a Act) (own, team Tally) {
		if a.Deed != SankPearl {
			a.Behind = 0 // points decide nothing here, so nobody needs help with them
			return a.tally(), Tally{}
		}
		if !a.OwnGoal {
			own = a.tally()
		}
		return own, Tally{Pearls: 1}
	},
	Judge: func(teams [Teams]Tally) Outcome {
		return Outcome{Goals: [2]int{int(teams[Sun].Pearls), int(teams[Moon].Pearls)}}
	},
	Won: func(f Finish) bool {
		return f.Team == Sun && f.Goals[0] > f.Goals[1] || f.Team == Moon && f.Goals[1] > f.Goals[0]
	},
}

// Kickoff is where the pearl of a pearl match appears.
var Kickoff = Vec{Width / 2, 440}

// bowl rolls the pearl back out of the corners, where a crowd would pin it out
// of sight. Within an oval that holds both clams the pond is level.
func bowl(pearl Vec) Vec {
	const wide, deep, steepest = 700, 340, 7
	in := Kickoff.Sub(pearl)
	beyond := Vec{in.X / wide, in.Y / deep}.Len() - 1
	return in.Unit().Scale(steepest * clamp(beyond/0.2, 0, 1))
}
