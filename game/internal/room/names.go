package room

import (
	"fmt"
	"slices"
	"strings"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// names says what each fish is called, and how it looks.
type names struct {
	state  *wire.RoomState
	roster *roster.Roster
}

// shown returns the name and look that a fish is shown with, or was before its
// player left. They are what the player last asked for, with the number and the
// colour that the host gave to tell twins apart. A stranger has no name.
func (c *names) shown(id link.ID) (name string, look pond.Look) {
	if n := wire.Wild(id); n > 0 {
		return c.shownWild(n)
	}
	var seat wire.Seat
	if i := c.state.Seat(id); i >= 0 {
		seat = c.state.Seats[i]
	}
	p := c.roster.Find(id)
	if p == nil {
		return seat.Called(), seat.Shown()
	}
	if name, look = p.Name(), p.Status().Look; name == seat.Name {
		name = seat.Called()
	}
	if seat.Name != "" && !look.Chosen && look.Main == seat.Look.Main {
		look.Main = seat.Colour
	}
	return name, look
}

func (c *names) called(id link.ID) string {
	name, _ := c.shown(id)
	return name
}

// shownWild gives a wild koi a name that no player has, and a colour that no player or earlier wild koi has.
func (c *names) shownWild(n uint8) (name string, look pond.Look) {
	var taken [pond.Colours]bool
	for _, s := range c.state.Seats {
		taken[s.Colour] = taken[s.Colour] || s.Name != ""
	}
	for earlier := range n {
		look = host.WildStatus(earlier + 1).Look
		for tries := 0; tries < pond.Colours && taken[look.Main]; tries++ {
			look.Main = (look.Main + 1) % pond.Colours
		}
		taken[look.Main] = true
	}
	name = host.WildStatus(n).Name
	for twin := 2; slices.ContainsFunc(c.state.Seats, func(s wire.Seat) bool { return strings.EqualFold(s.Called(), name) }); twin++ {
		name = fmt.Sprintf("%s %d", host.WildStatus(n).Name, twin)
	}
	return name, look
}
