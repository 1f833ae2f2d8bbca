package room

import (
	"math/rand/v2"

	"shoal/game/internal/room/internal/election"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/room/internal/round"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// core is the first parts of a room, on which all the later ones build: the time,
// who is here and what is being played, and the two ways out, to peers and to the player.
type core struct {
	self  link.ID
	rand  *rand.Rand
	state wire.RoomState // the host's latest; only Room writes it

	now      moment
	roster   *roster.Roster
	election *election.Election
	round    *round.Round
	post     post
	news     news
}

func (c *core) hostID() link.ID { return c.election.Term().Host }

func (c *core) seated() bool { return c.state.Seat(c.self) >= 0 }

func (c *core) tellHost(m wire.Message) { c.post.send(c.hostID(), m) }

// order sends the host an order that does no harm if it is obeyed twice. It is
// repeated to a new host, in case the last one died or handed over without hearing it.
func (c *core) order(o wire.Order) { c.post.sendOrder(c.hostID(), o) }

func (c *core) repeatOrders() { c.post.repeatOrders(c.hostID()) }
