package mesh

import (
	"time"

	"shoal/net/link"
)

// maxBacklog is how much may wait on each lane for a peer to acknowledge it.
var maxBacklog = [...]int{link.Fast: 256 << 10, link.Reliable: 2 << 20, link.Bulk: 8 << 20}

// maxPassing fits a datagram on the Fast lane, and any letter on the Reliable one.
var maxPassing = [...]int{link.Fast: 1500, link.Reliable: 9 << 10}

const (
	// maxPassingBacklog holds a tunnel's congestion window, and leaves room on
	// the lane for the carrier's own packets.
	maxPassingBacklog = 192 << 10
	// maxStall is how long a peer may acknowledge nothing. A cut line ends its
	// pipe well before that, and so is not taken for a peer that will not read.
	maxStall = 15 * time.Second
)

// pass sends a frame on its way between two players, or drops it if there are
// too many: whoever sent it will try again. It does not need the node's lock.
func (c *call) pass(lane link.Lane, f frame) {
	message := f.bytes()
	if len(message) <= maxPassing[lane] && c.pipe.Backlog(lane) < maxPassingBacklog && c.limits.passingOut[lane].allow(len(message)) {
		c.pipe.Send(lane, message)
	}
}

// queue sends a frame, unless its lane is backed up. It reports false if that
// breaks the lane's promise, so that the peer must be dropped.
func (c *call) queue(lane link.Lane, f frame) bool {
	message := f.bytes()
	if c.pipe.Backlog(lane)+len(message) > maxBacklog[lane] {
		return lane == link.Fast
	}
	c.pipe.Send(lane, message)
	if lane != link.Fast {
		c.flow.queued += len(message)
	}
	return true
}

// A flow tracks whether a peer is taking what it is sent on the lanes that must deliver.
type flow struct {
	queued  int
	taken   int
	stalled time.Duration // counted in ticks, so that our own sleep is not held against the peer
}

// watchBacklog drops a peer whose line is up but who has stopped reading.
func (n *node) watchBacklog(p *peer) {
	c := p.live
	if c == nil {
		return
	}
	backlog := c.pipe.Backlog(link.Reliable) + c.pipe.Backlog(link.Bulk)
	if taken := c.flow.queued - backlog; backlog == 0 || taken != c.flow.taken {
		c.flow.taken, c.flow.stalled = taken, 0
	} else if c.flow.stalled += tendEvery; c.flow.stalled > maxStall {
		n.depart(p, link.Flooding)
	}
}
