package mesh

import (
	"time"

	"shoal/net/link"
)

// congestionPause is how often a held packet asks if the game is reading again.
const congestionPause = time.Millisecond

// A receiver is the [pipe.Handler] of one connection. It takes the node's lock, and
// hands each thing that happens to the part that it concerns.
type receiver struct {
	node       *node
	connection *connection
}

func (r receiver) Described(description string) {
	r.node.do(func() {
		if r.connection.pending() {
			r.node.handshake.describe(r.connection, description)
		}
	})
}

func (r receiver) Opened(relayed bool) {
	r.node.do(func() { r.node.members.opened(r.connection, relayed) })
}

func (r receiver) Received(lane link.Lane, message []byte, at time.Time) error {
	n, c := r.node, r.connection
	f, ok := parseFrame(lane, message)
	if err := c.limits.receive(c.ctx, lane, f, len(message)); err != nil || !ok {
		return err
	}
	for f.kind == packetFrame && n.members.congested() {
		if lane == link.Fast {
			return nil
		}
		if err := sleep(c.ctx, congestionPause); err != nil {
			return err
		}
	}
	n.do(func() {
		if c.pending() {
			n.members.verdict(c, f)
		}
		if c.peer.active == c || c.peer.replaced == c && (lane == link.Fast || f.forwarding()) {
			r.take(lane, f, at)
		}
	})
	return nil
}

// take acts on a frame from a connection that is in use, or was a moment ago.
func (r receiver) take(lane link.Lane, f frame, at time.Time) {
	n, from := r.node, r.connection.peer
	switch {
	case f.kind == packetFrame:
		n.members.events <- link.Packet{From: from.id, Lane: lane, Data: f.body, At: at}
	case f.kind == goodbyeFrame:
		n.members.depart(from, link.Goodbye)
	case f.kind == listenerFrame:
		n.standby.hear(from.id, f.body)
	case r.connection.transport == forwarded: // Only neighbours introduce and carry, so nothing can go round in circles.
	case f.kind == rosterFrame:
		if roster, ok := parseRoster(f.body); ok {
			for _, p := range n.peers.learn(from, roster) {
				if !n.members.closing {
					n.handshake.pursue(p)
				}
			}
		}
	case f.kind == carryFrame:
		n.peers.carry(from.id, lane, f)
	case f.kind == carriedFrame && lane == link.Reliable:
		n.read(f.body, from.id)
	case f.kind == carriedFrame:
		n.peers.deliver(f)
	}
}
