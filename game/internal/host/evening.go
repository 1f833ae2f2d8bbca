package host

import (
	"slices"

	"shoal/game/internal/wire"
)

// beginEvening wipes what somebody scored alone, once they have company.
func beginEvening(c *wire.RoomState) {
	if c.Present() < 2 {
		return
	}
	if c.Match.Solo {
		c.Match = wire.Match{}
	}
	for i := 0; c.Solo && i < len(c.Seats); i++ {
		c.Seats[i].Wins, c.Seats[i].Total = 0, 0
	}
	c.Solo = false
}

// tally adds the result to the evening. A round that was skipped does not count, nor
// one begun alone in an evening that has had company.
func tally(c *wire.RoomState) {
	alone := c.Round.Players < 2
	company := c.Present() > 1 || !c.Solo && slices.ContainsFunc(c.Seats, func(s wire.Seat) bool { return s.Total > 0 })
	if c.Result.Skipped || alone && company {
		return
	}
	c.Solo = alone
	for _, s := range c.Result.Standings {
		seat := seat(c, s.ID)
		if seat.Total += uint32(s.Tally.Points()); s.Won {
			seat.Wins++
		}
	}
}
