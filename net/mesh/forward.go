package mesh

import (
	"slices"

	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

// A forwarder connects two players with no direct route. They run a whole
// connection through a tunnel, whose datagrams a server or a neighbour of both
// passes on. Its keys, order and acknowledgements are end to end. So the carrier
// keeps nothing and need not be trusted, and when a neighbour leaves, another
// takes over without a packet lost.
type forwarder struct {
	peers   *peers
	tunnels map[tunnelName]tunnel
}

// A tunnel takes the datagrams of one connection.
type tunnel interface{ Deliver(datagram []byte) }

// A tunnelTag begins each datagram, since a pair can have an old tunnel and a
// new one at once. It is the start of the connection's name.
type tunnelTag [4]byte

type tunnelName struct {
	peer link.ID
	tag  tunnelTag
}

func tunnelOf(c *connection) tunnelName { return tunnelName{c.peer.id, tunnelTag(c.name[:])} }

func newForwarder(peers *peers) *forwarder {
	return &forwarder{peers: peers, tunnels: map[tunnelName]tunnel{}}
}

// open makes the tunnel for a connection that is not direct.
func (w *forwarder) open(c *connection) *pipe.Tunnel {
	name := tunnelOf(c)
	c.carrier.Store(w.peers.neighbour(c.via))
	t := pipe.NewTunnel(func(datagram []byte) {
		body := slices.Concat(name.tag[:], datagram)
		if c.transport == viaServer {
			c.server.Send(frame{kind: carriedFrame, peer: w.peers.self, body: body}.bytes())
		} else if carrier := c.carrier.Load(); carrier != nil {
			carrier.forward(link.Fast, frame{kind: carryFrame, peer: name.peer, body: body})
		}
	})
	w.tunnels[name] = t
	return t
}

// close forgets a connection's tunnel, if it had one.
func (w *forwarder) close(c *connection) { delete(w.tunnels, tunnelOf(c)) }

// carry passes on a message or a datagram, from one neighbour to another.
func (w *forwarder) carry(from link.ID, lane link.Lane, f frame) {
	if to := w.peers.neighbour(f.peer); to != nil {
		to.forward(lane, frame{kind: carriedFrame, peer: from, body: f.body})
	}
}

// deliver hands a datagram that a neighbour or a server carried to its tunnel.
func (w *forwarder) deliver(f frame) {
	if len(f.body) <= len(tunnelTag{}) {
		return
	}
	if t := w.tunnels[tunnelName{f.peer, tunnelTag(f.body)}]; t != nil {
		t.Deliver(f.body[len(tunnelTag{}):])
	}
}

// keepCarried finds a forwarded connection a new carrier, if its own can no longer serve.
func (w *forwarder) keepCarried(p *peer) {
	for _, c := range []*connection{p.active, p.pending[forwarded]} {
		if c == nil || c.transport != forwarded {
			continue
		}
		if old := c.carrier.Load(); old == nil || old.peer.active != old || old.peer.roster[p.id] != adjacent {
			c.carrier.Store(w.peers.carrierTo(p.id))
		}
	}
}
