package mesh

import (
	"context"
	"sync/atomic"
	"time"

	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

// A way is what a connection runs over.
type way uint8

const (
	direct    way = iota // the network, perhaps through a TURN server
	forwarded            // connections to a third player
	ways      = 2
)

const (
	// linger is how long a connection stays open after its last use: for last
	// words to arrive, or for the other end to move to the one that replaces it.
	linger = time.Second
	// maxPassingBacklog holds a tunnel's congestion window, and leaves room on
	// the lane for the carrier's own packets.
	maxPassingBacklog = 192 << 10
	// maxStall is how long a peer may acknowledge nothing. A cut line ends its
	// pipe well before that, and so is not taken for a peer that will not read.
	maxStall = 15 * time.Second
)

// maxBacklog is how much may wait on each lane for a peer to acknowledge it.
var maxBacklog = [...]int{link.Fast: 256 << 10, link.Reliable: 2 << 20, link.Bulk: 8 << 20}

// maxPassing fits a datagram on the Fast lane, and any letter on the Reliable one.
var maxPassing = [...]int{link.Fast: 1500, link.Reliable: 9 << 10}

// A call is one connection to a peer, from its offer to its end. It is ringing,
// then live, then neither; in the last state, what it receives is ignored.
type call struct {
	peer     *peer
	way      way
	via      link.ID // who carries its letters
	name     nonce
	ticket   nonce // the peer's, if we called
	incoming bool
	began    time.Time
	pipe     *pipe.Pipe
	ctx      context.Context
	stop     context.CancelFunc
	carrier  atomic.Pointer[call] // of a forwarded call; read by its pipe, which must not wait for the lock
	limits   limits

	// The rest is behind the node's lock.
	answered   bool
	fallenBack bool // its ticket has been used for a forwarded call too
	doubted    bool // it is live, but our line may have changed under it
	route      link.Route
	flow       flow
}

// A flow tracks whether a peer is taking what it is sent on the lanes that must deliver.
type flow struct {
	queued  int
	taken   int
	stalled time.Duration // counted in ticks, so that our own sleep is not held against the peer
}

// ring makes this the call that is being set up its way, and ends any other.
func (c *call) ring(ctx context.Context, p *pipe.Pipe) {
	if old := c.peer.ringing[c.way]; old != nil {
		old.hangUp()
	}
	c.peer.ringing[c.way] = c
	c.began, c.pipe, c.limits = time.Now(), p, newLimits()
	c.ctx, c.stop = context.WithCancel(ctx)
}

func (c *call) ringing() bool { return c.peer.ringing[c.way] == c }

// unanswered reports whether we made the offer and have yet to hear back.
func (c *call) unanswered() bool { return !c.incoming && !c.answered }

func (c *call) stopRinging() {
	if c.ringing() {
		c.peer.ringing[c.way] = nil
	}
}

// hangUp ends a call now.
func (c *call) hangUp() {
	c.stopRinging()
	c.stop()
}

// retire ends a call in a moment.
func (c *call) retire() {
	c.stopRinging()
	timer := time.AfterFunc(linger, c.stop)
	context.AfterFunc(c.ctx, func() { timer.Stop() })
}

// sayLast sends one more frame on an open call, and retires it.
func (c *call) sayLast(f frame) {
	c.send(f)
	c.retire()
}

// send queues a frame of the mesh's own. They are few, and a peer that does not
// take them is dropped as stalled.
func (c *call) send(f frame) { c.queue(link.Reliable, f) }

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

// pass sends a frame on its way between two players, or drops it if there are
// too many: whoever sent it will try again. It does not need the node's lock.
func (c *call) pass(lane link.Lane, f frame) {
	message := f.bytes()
	if len(message) <= maxPassing[lane] && c.pipe.Backlog(lane) < maxPassingBacklog && c.limits.passingOut[lane].allow(len(message)) {
		c.pipe.Send(lane, message)
	}
}

// stalled reports whether the peer's line is up but it has stopped reading. It
// must be called once a tick.
func (c *call) stalled() bool {
	backlog := c.pipe.Backlog(link.Reliable) + c.pipe.Backlog(link.Bulk)
	if taken := c.flow.queued - backlog; backlog == 0 || taken != c.flow.taken {
		c.flow.taken, c.flow.stalled = taken, 0
	} else {
		c.flow.stalled += tickEvery
	}
	return c.flow.stalled > maxStall
}
