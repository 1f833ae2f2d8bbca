package mesh

import (
	"math/rand/v2"
	"slices"

	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

// Two players with no route between them run an ordinary connection through a
// tunnel, whose datagrams a neighbour of both passes on. Its keys, order and
// acknowledgements are end to end. So the carrier keeps nothing and need not be
// trusted, and when it leaves, another takes over without a packet lost.

// A tunnel takes the datagrams of one forwarded call.
type tunnel interface{ Deliver(datagram []byte) }

// A tunnelTag begins each datagram, since a pair can have an old tunnel and a
// new one at once. It is the start of the call's name.
type tunnelTag [4]byte

type tunnelName struct {
	peer link.ID
	tag  tunnelTag
}

func (c *call) tunnelName() tunnelName { return tunnelName{c.peer.id, tunnelTag(c.name[:])} }

// dig makes the tunnel for a forwarded call.
func (n *node) dig(c *call) *pipe.Tunnel {
	name := c.tunnelName()
	c.carrier.Store(n.neighbour(c.via))
	t := pipe.NewTunnel(func(datagram []byte) {
		if carrier := c.carrier.Load(); carrier != nil {
			carrier.pass(link.Fast, frame{kind: carryFrame, peer: name.peer, body: slices.Concat(name.tag[:], datagram)})
		}
	})
	n.tunnels[name] = t
	return t
}

// carry passes on a letter or a datagram, from one neighbour to another.
func (n *node) carry(from link.ID, lane link.Lane, f frame) {
	if to := n.neighbour(f.peer); to != nil {
		to.pass(lane, frame{kind: carriedFrame, peer: from, body: f.body})
	}
}

// surface hands a datagram that a neighbour carried to its tunnel.
func (n *node) surface(f frame) {
	if len(f.body) <= len(tunnelTag{}) {
		return
	}
	if t := n.tunnels[tunnelName{f.peer, tunnelTag(f.body)}]; t != nil {
		t.Deliver(f.body[len(tunnelTag{}):])
	}
}

// carriers returns the neighbours that say they are neighbours of id too.
func (n *node) carriers(id link.ID) []*call {
	var all []*call
	for _, p := range n.peers {
		if p.roster[id] == adjacent && p.id != id {
			all = append(all, p.live)
		}
	}
	return all
}

// carrierTo picks one of the carriers, or nil. Picking at random spreads the
// load, and gets round one that drops what it is given.
func (n *node) carrierTo(id link.ID) *call {
	all := n.carriers(id)
	if len(all) == 0 {
		return nil
	}
	return all[rand.N(len(all))]
}

// keepCarried finds a forwarded connection a new carrier, if its own can no longer serve.
func (n *node) keepCarried(p *peer) {
	for _, c := range []*call{p.live, p.ringing[forwarded]} {
		if c == nil || c.way != forwarded {
			continue
		}
		if old := c.carrier.Load(); old == nil || old.peer.live != old || old.peer.roster[p.id] != adjacent {
			c.carrier.Store(n.carrierTo(p.id))
		}
	}
}
