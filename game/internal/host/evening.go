package host

import (
	"slices"

	"shoal/game/internal/wire"
)

// beginEvening wipes what somebody scored alone, once they have company.
func beginEvening(c *wire.RoomState) {
	if !c.Solo || present(c.Seats) < 2 {
		return
	}
	for i := range c.Seats {
		c.Seats[i].Wins, c.Seats[i].Total = 0, 0
	}
	c.Solo, c.Match = false, wire.Match{}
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
