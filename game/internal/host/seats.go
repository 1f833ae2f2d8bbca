package host

import (
	"cmp"
	"slices"
	"strings"

	"shoal/game/internal/pond"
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
	c.Seats = append(c.Seats, wire.Seat{ID: id, Arrival: nextArrival(c.Seats)})
	return &c.Seats[len(c.Seats)-1]
}

func nextArrival(seats []wire.Seat) (next uint32) {
	for _, s := range seats {
		next = max(next, s.Arrival+1)
	}
	return next
}

// updateSeats records who is present, and how each of them looks. What tells a player
// from another is settled when they arrive or change it, against all who have a seat.
// So it holds while others come and go.
func updateSeats(w *world) {
	demoteLeavers(&w.state, w.now)
	for i := range w.state.Seats {
		seat := &w.state.Seats[i]
		g, connected := w.guest(seat.ID)
		if seat.Present = connected && !g.Absent; !seat.Present {
			continue
		}
		was := *seat
		seat.Left = 0
		if seat.Name, seat.Look = cmp.Or(g.Status.Name, wire.Nameless), g.Status.Look; seat.Name != was.Name {
			number(seat, w.state.Seats)
		}
		if was.Name == "" || seat.Look.Main != was.Look.Main || seat.Look.Chosen != was.Look.Chosen {
			colour(seat, w.state.Seats)
		}
	}
}

// number gives a seat the lowest number that makes its name its own.
func number(seat *wire.Seat, seats []wire.Seat) {
	taken := func(s wire.Seat) bool { return s.ID != seat.ID && strings.EqualFold(s.Called(), seat.Called()) }
	for seat.Twin = 1; slices.ContainsFunc(seats, taken); {
		seat.Twin++
	}
}

// colour gives a koi that was dealt its colour the next that no seat has or,
// failing that, that nobody here has.
func colour(seat *wire.Seat, seats []wire.Seat) {
	if seat.Colour = seat.Look.Main; seat.Look.Chosen {
		return
	}
	for _, evenAbsent := range []bool{true, false} {
		for step := range pond.Colour(pond.Colours) {
			c := (seat.Look.Main + step) % pond.Colours
			if !slices.ContainsFunc(seats, func(s wire.Seat) bool {
				return s.ID != seat.ID && s.Name != "" && s.Colour == c && (s.Present || evenAbsent)
			}) {
				seat.Colour = c
				return
			}
		}
	}
}

// reloadWithin is how long a player who says goodbye keeps their seniority, and so the lead.
const reloadWithin = 60 * pond.Second

// demoteLeavers makes the seat of a player who has left for longer the most junior.
func demoteLeavers(c *wire.RoomState, now pond.Tick) {
	if i := slices.IndexFunc(c.Seats, func(s wire.Seat) bool { return s.Left != 0 && now > s.Left+reloadWithin }); i >= 0 {
		c.Seats[i].Left, c.Seats[i].Arrival = 0, nextArrival(c.Seats)
		move(c.Seats, i, len(c.Seats)-1)
	}
}

// move takes one item to another place in its slice, and closes the gap.
func move[T wire.Seat | wire.Entry](items []T, from, to int) {
	item := items[from]
	_ = slices.Insert(slices.Delete(items, from, from+1), to, item) // within the same array
}
