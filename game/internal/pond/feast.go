package pond

// A feast is each fish for itself: food comes on the beat, and the most points win.
var feast = Ruleset{
	Name:   "feast",
	Hunger: 0.014, // about a pellet every two seconds
	Food: func(s Serving) []Pellet {
		const perFish = 0.16 // more helpings, for each fish past Company
		return s.Plan.Serve(s.Tick, 1+perFish*float64(max(0, s.Fish-Company)))
	},
	Bodies: func(int) [Kinds]int { return [Kinds]int{Pearl: 1, Jellyfish: 3} },
	Clams:  oneClam,
	Wild:   fillToCompany,
	Score:  func(a Act) (own, team Tally) { return a.tally(), Tally{} },
	Won:    func(f Finish) bool { return f.Points > 0 && f.Points == f.BestPoints },
}
