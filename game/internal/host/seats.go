package host

import (
	"slices"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// seat returns a player's seat, giving out the most junior if they have none.
func seat(c *wire.RoomState, id link.ID) *wire.Seat {
	if i := c.Seat(id); i >= 0 {
		return &c.Seats[i]
	}
	if len(c.Seats) >= wire.MaxSeats {
		oldest := max(0, slices.IndexFunc(c.Seats, func(s wire.Seat) bool { return !s.Present }))
		c.Seats = slices.Delete(c.Seats, oldest, oldest+1)
	}
	c.Seats = append(c.Seats, wire.Seat{ID: id, Arrival: nextArrival(c)})
	return &c.Seats[len(c.Seats)-1]
}

func nextArrival(c *wire.RoomState) (next uint32) {
	for _, s := range c.Seats {
		next = max(next, s.Arrival+1)
	}
	return next
}

// markPresent brings each seat's Present up to date.
func markPresent(w *world) {
	for i := range w.state.Seats {
		seat := &w.state.Seats[i]
		g, connected := w.guest(seat.ID)
		if present := connected && !g.Absent; present != seat.Present {
			seat.Present, w.amended = present, true
		}
	}
}

// demote makes a player's seat the most junior.
func demote(w *world, id link.ID) {
	if c, i := &w.state, w.state.Seat(id); i >= 0 {
		c.Seats[i].Arrival = nextArrival(c)
		move(c.Seats, i, len(c.Seats)-1)
		w.amended = true
	}
}

// amend carries out an order that only changes the room state, if its giver has the
// right, and reports whether it did.
func amend(w *world, from link.ID, o *wire.Order) bool {
	c := &w.state
	entry, seat := c.Queue.Index(o.Entry), c.Seat(o.Player)
	ownSong := o.Verb == wire.Unqueue && entry >= 0 && c.Queue.Entries[entry].Owner == from
	if from != c.Leader() && !ownSong {
		return false
	}
	switch {
	case o.Verb == wire.Unqueue && entry >= 0:
		c.Queue.Remove(o.Entry)
	case o.Verb == wire.Reorder && entry >= 0:
		move(c.Queue.Entries, entry, min(o.To, len(c.Queue.Entries)-1))
	case o.Verb == wire.Shuffle:
		c.Queue.Shuffle(w.rand)
	case o.Verb == wire.SetRules:
		if c.Rules = o.Rules; !c.Rules.Locked {
			c.Barred = nil // in an open room, a new identity would get them in anyway
		}
		if c.Match.Open() && c.Match.Songs != c.Rules.Match {
			c.Match = wire.Match{}
		}
	case o.Verb == wire.Remove && o.Player != from && wire.Wild(o.Player) == 0 && !slices.Contains(c.Barred, o.Player):
		c.Seats = slices.DeleteFunc(c.Seats, func(s wire.Seat) bool { return s.ID == o.Player })
		c.Barred = append(c.Barred[max(0, len(c.Barred)+1-wire.MaxSeats):], o.Player)
		c.Rules.Locked = true
	case o.Verb == wire.PassLead && seat >= 0 && c.Seats[seat].Present:
		move(c.Seats, seat, 0)
	default:
		return false
	}
	return true
}

// move takes one item to another place in its slice, and closes the gap.
func move[T wire.Seat | wire.Entry](items []T, from, to int) {
	item := items[from]
	if from < to {
		copy(items[from:], items[from+1:to+1])
	} else {
		copy(items[to+1:], items[to:from])
	}
	items[to] = item
}
