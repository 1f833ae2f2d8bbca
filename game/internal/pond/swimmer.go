package pond

import "slices"

// A Sight is the pond around a fish, as its owner sees it.
type Sight struct {
	Now  Tick
	Mode Mode // FreeSwim during a countdown
	Plan *Plan
	Team Team

	Pellets []SeenPellet
	Bodies  []Body
	Rivals  []*Fish // they may include the fish itself
}

// A SeenPellet is a pellet that the fish may still bite.
type SeenPellet struct {
	Pellet
	Index int  // in the owner's own list
	Taken bool // another fish seems to have it already
}

// Clear empties the sight's lists, keeping their memory.
func (s *Sight) Clear() { s.Pellets, s.Bodies, s.Rivals = s.Pellets[:0], s.Bodies[:0], s.Rivals[:0] }

// Input is what an owner asks of its fish for one tick.
type Input struct {
	Steering Steering
	Dash     bool // was pressed since the last tick
	NoHunger bool
	Assist   Assist
}

// Events is what happened to a fish in one tick.
type Events struct {
	Dashed  bool // on the beat, if the fish has a Run
	Starved bool
	Bites   []SeenPellet // the host decides whether the fish keeps them
	Stung   bool
	Caught  bool
	Pushed  bool // the pearl, by Push
	Bumped  bool // that push began a new touch
	Push    Push
}

// A Swimmer plays a fish for its owner: a player, or the host for a wild koi.
// Everything that happens when a fish meets something happens in Play.
type Swimmer struct {
	Pushed Tick // when it last pushed the pearl

	rhythm  rhythm
	waiting Tick // for how much longer a press waits for the fish to be rested
	onBeat  bool // that press
	runLeft Tick // until the run lapses
}

// Play swims the fish for one tick, and returns what it met.
func (w *Swimmer) Play(f *Fish, in Input, s *Sight) (e Events) {
	f.Steer(in.Steering)
	e.Dashed = w.dash(f, in, s)
	s.Plan.Twist(s.Now).carry(f, s.Now)
	if in.Assist.Lean && !f.Stunned() && !f.Caught() {
		f.lean(s)
	}
	f.Swim(s.Rivals)
	if f.Caught() {
		if f.Held < HeldTicks-leastHeld && slices.ContainsFunc(s.Rivals, func(friend *Fish) bool { return friend.Frees(f) }) {
			f.release()
		}
		return e
	}
	if !in.NoHunger {
		f.Hunger(s.Mode)
	}
	if e.Starved = f.Starved(); e.Starved {
		f.Run = 0
		return e
	}
	for _, p := range s.Pellets {
		if f.Reaches(p.Pellet, s.Now) {
			e.Bites = append(e.Bites, p)
		}
	}
	for _, b := range s.Bodies {
		switch {
		case b.Kind == Jellyfish:
			e.Stung = f.Sting(b.Place) || e.Stung
		case b.Kind == Pike && s.Mode.Scored():
			e.Caught = e.Caught || f.meetPike(b)
		case b.Kind == Pearl && s.Now >= w.Pushed+PushRest:
			if e.Push, e.Pushed = f.Push(b); e.Pushed {
				e.Bumped, w.Pushed = s.Now > w.Pushed+Second/4, s.Now
			}
		}
	}
	return e
}

// dash judges a press when it is made, and carries it out as soon as the fish can.
func (w *Swimmer) dash(f *Fish, in Input, s *Sight) bool {
	const patience = Second / 6
	if w.waiting = max(0, w.waiting-1); in.Dash {
		w.waiting, w.onBeat = patience, w.rhythm.press(s.Now, s.Plan, in.Assist)
	}
	if w.runLeft = max(0, w.runLeft-1); w.runLeft == 0 && !f.Dashing() {
		f.Run = 0
	}
	if w.waiting == 0 || !f.StartDash(w.onBeat) {
		return false
	}
	w.waiting, w.runLeft = 0, runLapse
	return true
}
