package host

import (
	"cmp"
	"slices"
	"strings"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
)

// updateLooks records in each seat how its player looks, and reports whether that is
// news. What tells a player from another is settled when they arrive or change
// it, against all who have a seat. So it holds while others come and go.
func updateLooks(seats []wire.Seat, guests []Guest) (changed bool) {
	for i := range seats {
		seat := &seats[i]
		g := slices.IndexFunc(guests, func(g Guest) bool { return g.ID == seat.ID })
		if g < 0 || !seat.Present {
			continue
		}
		name, look, was := cmp.Or(guests[g].Status.Name, wire.Nameless), guests[g].Status.Look, *seat
		if seat.Name, seat.Look = name, look; name != was.Name {
			number(seat, seats)
		}
		if was.Name == "" || look.Main != was.Look.Main || look.Chosen != was.Look.Chosen {
			colour(seat, seats)
		}
		changed = changed || *seat != was
	}
	return changed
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

func present(seats []wire.Seat) (n int) {
	for _, s := range seats {
		if s.Present {
			n++
		}
	}
	return n
}

// beginEvening wipes what somebody scored alone, once they have company, and reports whether it did.
func beginEvening(c *wire.RoomState) bool {
	if !c.Solo || present(c.Seats) < 2 {
		return false
	}
	for i := range c.Seats {
		c.Seats[i].Wins, c.Seats[i].Total = 0, 0
	}
	c.Solo, c.Match = false, wire.Match{}
	return true
}

// tally adds a round's result to the evening, and reports whether the round
// counts. One that was skipped does not, nor one begun alone in an evening that has had company.
func tally(c *wire.RoomState) (counts bool) {
	alone := c.Round.Players < 2
	company := present(c.Seats) > 1 || !c.Solo && slices.ContainsFunc(c.Seats, func(s wire.Seat) bool { return s.Total > 0 })
	if c.Result.Skipped || alone && company {
		return false
	}
	c.Solo = alone
	for _, s := range c.Result.Standings {
		seat := seat(c, s.ID)
		if seat.Total += uint32(s.Tally.Points()); s.Won {
			seat.Wins++
		}
	}
	return true
}
