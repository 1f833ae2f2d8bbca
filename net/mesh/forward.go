package mesh

import (
	"bytes"
	"slices"

	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

// Two players with no direct route run a whole connection through a tunnel, whose
// datagrams a server or a neighbour of both passes on. Its keys, order and
// acknowledgements are end to end. So the carrier keeps nothing and need not be
// trusted, and when a neighbour leaves, another takes over without a packet lost.

// A tunnel takes the datagrams of one connection.
type tunnel interface{ Deliver(datagram []byte) }

// tag begins each of a tunnel's datagrams, since a pair can have an old tunnel and a new one at once.
func (c *connection) tag() []byte { return c.name[:4] }

// openTunnel makes the tunnel of a connection that is not direct.
func (c *connection) openTunnel(ps *peers) *pipe.Tunnel {
	c.carrier.Store(ps.neighbour(c.via))
	t := pipe.NewTunnel(func(datagram []byte) {
		body := slices.Concat(c.tag(), datagram)
		if c.transport == viaServer {
			c.server.Send(frame{kind: carriedFrame, peer: ps.self, body: body}.bytes())
		} else if carrier := c.carrier.Load(); carrier != nil {
			carrier.forward(link.Fast, frame{kind: carryFrame, peer: c.peer.id, body: body})
		}
	})
	c.tunnel = t
	return t
}

// carry passes on a message or a datagram, from one neighbour to another.
func (ps *peers) carry(from link.ID, lane link.Lane, f frame) {
	if to := ps.neighbour(f.peer); to != nil {
		to.forward(lane, frame{kind: carriedFrame, peer: from, body: f.body})
	}
}

// deliver hands a datagram that a neighbour or a server carried to its tunnel.
func (ps *peers) deliver(f frame) {
	if p := ps.all[f.peer]; p != nil {
		for _, c := range [...]*connection{p.active, p.replaced, p.pending[viaServer], p.pending[forwarded]} {
			if c != nil && c.tunnel != nil && bytes.HasPrefix(f.body, c.tag()) {
				c.tunnel.Deliver(f.body[len(c.tag()):])
			}
		}
	}
}

// keepCarried finds a forwarded connection a new carrier, if its own can no longer serve.
func (ps *peers) keepCarried(p *peer) {
	for _, c := range []*connection{p.active, p.pending[forwarded]} {
		if c == nil || c.transport != forwarded {
			continue
		}
		if old := c.carrier.Load(); old == nil || old.peer.active != old || old.peer.roster[p.id] != adjacent {
			c.carrier.Store(ps.carrierTo(p.id))
		}
	}
}
