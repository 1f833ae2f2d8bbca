package host

import (
	"slices"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// obey carries out an order, or tells its giver why not. A big screen with
// nobody else in the room has the leader's rights.
func (h *Host) obey(from link.ID, o *wire.Order) {
	c := &h.world.state
	entry, leads := c.Queue.Index(o.Entry), from == c.Leader() || c.Leader() == link.ID{}
	var refusal wire.Refusal
	switch {
	case o.Verb == wire.Unqueue && entry < 0:
	case o.Verb == wire.Unqueue && (leads || c.Queue.Entries[entry].Owner == from):
		c.Queue.Remove(o.Entry)
	case leads:
		refusal = h.obeyLeader(from, o)
		h.publish()
	case o.Verb == wire.VoteStart || o.Verb == wire.VoteLead:
		refusal = castVote(&h.world, from, o.Player)
	case o.Verb == wire.Decline:
		c.Vote.For = slices.DeleteFunc(c.Vote.For, func(id link.ID) bool { return id == from })
	default:
		refusal = wire.NotLeader
	}
	if refusal != 0 && !o.Repeat {
		h.world.room.Send(from, &refusal)
	}
}

func (h *Host) obeyLeader(from link.ID, o *wire.Order) wire.Refusal {
	c := &h.world.state
	entry, place := c.Queue.Index(o.Entry), c.Seat(o.Player)
	switch o.Verb {
	case wire.Start, wire.VoteStart:
		return h.start(o.Song)
	case wire.Skip:
		if o.Round != 0 && o.Round != c.Round.ID {
			return wire.SongGone
		}
		h.stopWaiting()
		h.finish()
	case wire.Pause:
		pause(&c.Round, h.world.now.Time())
	case wire.Resume:
		resume(&c.Round, h.world.now.Time())
	case wire.Reorder:
		if entry < 0 {
			return wire.SongGone
		}
		move(c.Queue.Entries, entry, min(o.To, len(c.Queue.Entries)-1))
	case wire.Shuffle:
		c.Queue.Shuffle(h.world.rand)
	case wire.SetRules:
		setRules(c, o)
	case wire.Remove:
		if o.Player != from && wire.Wild(o.Player) == 0 && !slices.Contains(c.Barred, o.Player) {
			c.Seats = slices.DeleteFunc(c.Seats, func(s wire.Seat) bool { return s.ID == o.Player })
			c.Barred = append(c.Barred[max(0, len(c.Barred)+1-wire.MaxSeats):], o.Player)
		}
	case wire.PassLead, wire.VoteLead:
		if place < 0 || !c.Seats[place].Present {
			return wire.PlayerGone
		}
		move(c.Seats, place, 0)
	case wire.Decline:
		c.Vote = wire.Vote{}
	case wire.LetIn:
		if !slices.Contains(c.Barred, o.Player) {
			seat(c, o.Player)
		}
	}
	return 0
}

// start begins a scored round, or resumes the one that is on. If a song was meant and the queue
// changed while the order was on its way, the room was never ready for the next one.
func (h *Host) start(song uint32) wire.Refusal {
	switch c := &h.world.state; {
	case c.Round.Mode.Scored():
		resume(&c.Round, h.world.now.Time())
	case song != 0 && song != Next(c).Mark():
		return wire.SongChanged
	case h.world.now.Time() < c.CeremonyEnds():
		return wire.ChampionShown
	default:
		h.stopWaiting()
		openMatch(c)
		h.begin(c.Rules.NextMode(c.Match))
	}
	return 0
}

func setRules(c *wire.RoomState, o *wire.Order) {
	if c.Rules.Locked = o.Rules.Locked; c.Rules != o.Rules { // The lock is not kept, so it does not count as a change.
		c.Rules, c.Kept.RulesSet = o.Rules, max(c.Kept.RulesSet+1, o.At)
	}
	if c.Match.Open() && c.Match.Songs != c.Rules.Match {
		c.Match = wire.Match{}
	}
}

// stopWaiting goes on without those who have been cut off for a while, because the leader has chosen to.
func (h *Host) stopWaiting() {
	if w := &h.world; h.quorum.waited(w.now) > longDropout && h.quorum.giveUp(w) {
		h.redeal()
	}
}
