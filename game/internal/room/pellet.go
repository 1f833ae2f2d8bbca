package room

import (
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A pellet is the copy of one piece of food, and what this machine has assumed of it.
type pellet struct {
	wire.Pellet
	was     wire.Name // under the host before, if this one served it again
	eatenAs wire.Name
	eaten   bool      // the host has said by whom
	retired pond.Tick // for how long it has been out of the host's list

	bitten   bool // by this player, ahead of the host's award
	bittenAt pond.Tick
	meal     pond.Meal

	gulper   link.ID // the fish whose gulp of it was shown
	gulpedAt pond.Tick
}

func (p *pellet) edible() bool { return !p.eaten && !p.bitten && p.retired == 0 }

// hidden reports whether the pellet is in some fish's mouth. One that another
// fish only seemed to reach comes back when no award follows.
func (p *pellet) hidden(now pond.Tick) bool {
	const benefit = 2 * pond.Second / 3
	return p.eaten || p.bitten || p.gulper != link.ID{} && now < p.gulpedAt+benefit
}
