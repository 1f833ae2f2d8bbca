package host

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// voteLasts is how long a vote stays open without enough support.
const voteLasts = 45 * time.Second

// castVote counts a player for making lead the leader or, if that is zero, for starting.
func castVote(w *world, from, lead link.ID) wire.Refusal {
	switch v := &w.state.Vote; {
	case len(v.For) == 0:
		*v = wire.Vote{For: []link.ID{from}, Lead: lead, Opened: w.now.Time().Truncate(time.Microsecond)}
	case v.Lead != lead:
		return wire.OtherVote
	case !slices.Contains(v.For, from):
		v.For = append(v.For, from)
	}
	return 0
}

// stepVote carries out a vote that has enough support, once the leader has had time
// to decline it. A majority of the whole room does not wait for that.
func (h *Host) stepVote() {
	c := &h.world.state
	v, toStart := &c.Vote, c.Vote.Lead == link.ID{}
	cannotAsk := func(id link.ID) bool { return c.Seat(id) < 0 || !c.Seats[c.Seat(id)].Present || id == c.Leader() }
	v.For = slices.DeleteFunc(v.For, cannotAsk)
	switch age := h.world.now.Time() - v.Opened; {
	case len(v.For) == 0, age > voteLasts, c.Grants(*v), !toStart && cannotAsk(v.Lead):
		*v = wire.Vote{}
	case len(v.For) <= c.Present()/2 && (len(v.For) < c.VotesNeeded() || age < wire.DeclineWithin):
	case toStart:
		h.start(0) // It is refused only during a champion's ceremony, and tried again.
	default:
		move(c.Seats, c.Seat(v.Lead), 0)
	}
}
