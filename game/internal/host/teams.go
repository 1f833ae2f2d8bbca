package host

import (
	"cmp"
	"slices"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
)

// unevenFor is how long a team may be two players short before it is given one.
// A wild koi stands in meanwhile, and a player whose connection dropped has time to come back.
const unevenFor = 5 * pond.Second

// teams keeps the two sides of a round even. Who is on which is in the room state's seats.
type teams struct {
	evenAt pond.Tick // when they last were
}

// deal picks the sides for a new round. Players get the one that they chose, until it has
// half of them. Of the rest the evening's best go to each side in turn, and equals go by lot.
func (t *teams) deal(w *world) {
	var players []*wire.Seat
	for i := range w.state.Seats {
		s := &w.state.Seats[i]
		if g, ok := w.guest(s.ID); ok && s.Present && g.plays() {
			players = append(players, s)
		}
		s.Team = pond.NoTeam
	}
	if t.evenAt = w.now; !w.ruleset().Teams {
		return
	}
	w.rand.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	slices.SortStableFunc(players, func(a, b *wire.Seat) int { return cmp.Compare(b.Total, a.Total) })
	sides, first := [...]pond.Team{pond.Sun, pond.Moon}, w.rand.IntN(2)
	var sizes [pond.Teams]int
	half := (len(players) + 1) / 2
	players = slices.DeleteFunc(players, func(s *wire.Seat) bool {
		if g, _ := w.guest(s.ID); g.Status.Team != pond.NoTeam && sizes[g.Status.Team] < half {
			s.Team = g.Status.Team
			sizes[s.Team]++
		}
		return s.Team != pond.NoTeam
	})
	for i, s := range players {
		if s.Team = pond.Smaller(sizes); sizes[pond.Sun] == sizes[pond.Moon] {
			s.Team = sides[(first+(i+1)/2)%2] // the side that picks second picks twice
		}
		sizes[s.Team]++
	}
}

// step puts a latecomer on the smaller team, and evens the teams when players have gone.
func (t *teams) step(w *world) {
	c := &w.state
	if !w.ruleset().Teams {
		return
	}
	for i := range c.Seats {
		s := &c.Seats[i]
		switch g, connected := w.guest(s.ID); {
		case !connected || !s.Present:
		case g.plays() && s.Team == pond.NoTeam:
			s.Team = pond.Smaller(c.TeamSizes())
		case !g.plays():
			s.Team = pond.NoTeam
		}
	}
	sizes := c.TeamSizes()
	if gap := sizes[pond.Sun] - sizes[pond.Moon]; t.evenAt == 0 || max(gap, -gap) < 2 {
		t.evenAt = w.now
	}
	if w.now < t.evenAt+unevenFor {
		return
	}
	smaller := pond.Smaller(sizes)
	for i := range slices.Backward(c.Seats) { // the most junior changes sides
		if s := &c.Seats[i]; s.Present && s.Team != pond.NoTeam && s.Team != smaller {
			s.Team = smaller
			return
		}
	}
}
