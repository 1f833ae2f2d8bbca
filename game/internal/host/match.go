package host

import (
	"cmp"
	"slices"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A song is worth up to a hundred match points, however long or rich it is.
// Most go by a fish's share of the best score, so that a close second is worth playing for.
const (
	sharePoints = 60
	winPoints   = 40
)

// openMatch begins a match at a scored round, if the rules ask for one and none is open.
func openMatch(c *wire.RoomState) {
	if c.Match.Open() {
		return
	}
	c.Match = wire.Match{Songs: c.Rules.Match, Solo: c.Present() < 2}
	for i := range c.Seats {
		c.Seats[i].Match, c.Seats[i].Gained = 0, 0
	}
}

// scoreMatch adds the result to the open match, and after its last song names the
// champion. Wild koi are rivals only in a match that was begun alone. In any other,
// the shares and the win go as if they had not played.
func scoreMatch(c *wire.RoomState) {
	if !c.Match.Open() || c.Result.Skipped {
		return
	}
	rivals := slices.DeleteFunc(slices.Clone(c.Result.Standings), func(s wire.Standing) bool { return wire.Wild(s.ID) > 0 && !c.Match.Solo })
	best := 1
	for _, s := range rivals {
		best = max(best, s.Tally.Points())
	}
	for i := range c.Seats {
		c.Seats[i].Gained = 0
	}
	for _, s := range rank(rivals, &c.Result) {
		seat, worth := seat(c, s.ID), sharePoints*s.Tally.Points()/best
		if s.Won {
			worth += winPoints
		}
		seat.Attended, seat.Gained = true, uint32(worth*c.Match.Weight())
		seat.Match += seat.Gained
	}
	if c.Match.Played++; !c.Match.Open() && len(c.Seats) > 0 {
		crown(c, MatchTable(&c.Evening)[0])
	}
}

// MatchTable returns the seats by their place in the match. A tie goes to the better
// last song. Once the match is over, those who missed its last song come last.
func MatchTable(e *wire.Evening) []wire.Seat {
	left := func(s wire.Seat) int {
		if e.Match.Open() || s.Attended {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(e.Seats), func(a, b wire.Seat) int {
		return cmp.Or(left(a)-left(b), cmp.Compare(b.Match, a.Match), cmp.Compare(b.Gained, a.Gained))
	})
}

// crown notes the win even in a room that is not kept, which friends may yet decide to keep.
func crown(c *wire.RoomState, champion wire.Seat) {
	if c.Result.Champion = champion.ID; c.Match.Solo || champion.Match == 0 {
		return
	}
	win := wire.Win{Lot: uint32(c.Result.Round), Player: champion.ID, Name: champion.Name, Look: champion.Shown()}
	if n := len(c.Kept.Wins); n > 0 {
		win.Number = c.Kept.Wins[n-1].Number + 1
	}
	c.Kept.Wins, _ = wire.Unite(c.Kept.Wins, []wire.Win{win})
}

// keep takes what a player remembers of a kept room. Only the leader may
// name the room, or anyone while a screen alone is there.
func keep(c *wire.RoomState, from link.ID, k *wire.Keep) {
	if leader := c.Leader(); k.Name != "" && k.Name != c.Kept.Name && (from == leader || leader == link.ID{}) {
		if c.Kept.Name == "" {
			restoreRules(c, k)
		}
		c.Kept.Name = k.Name
	}
	if c.Kept.Name != "" {
		c.Kept.Wins, _ = wire.Unite(c.Kept.Wins, k.Wins)
		c.Kept.Bests, _ = wire.UniteBests(c.Kept.Bests, k.Bests)
		if k.RulesSet > c.Kept.RulesSet {
			restoreRules(c, k)
		}
	}
}

func restoreRules(c *wire.RoomState, k *wire.Keep) {
	k.Rules.Locked = c.Rules.Locked // or it would open locked against all who come second
	c.Rules, c.Kept.RulesSet = k.Rules, max(c.Kept.RulesSet, k.RulesSet)
}
