package mesh

import (
	"context"
	"sync/atomic"
	"time"

	"shoal/net/internal/signal"
	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

// A transport is what a connection runs over. The best comes first.
type transport uint8

const (
	direct     transport = iota // WebRTC, perhaps through a TURN server
	viaServer                   // a tunnel through the WebSockets of a server at which both ends signal
	forwarded                   // a tunnel through a third player
	transports = 3
)

const (
	// linger is how long a connection stays open after its last use: for a
	// goodbye to arrive, or for the other end to move to the one that replaces it.
	linger = time.Second
	// maxForwardBacklog holds a tunnel's congestion window, and leaves room on
	// the lane for the carrier's own packets.
	maxForwardBacklog = 192 << 10
	// maxStall is how long a peer may acknowledge nothing. An outage ends its
	// pipe well before that, and so is not taken for a peer that will not read.
	maxStall = 15 * time.Second
)

// maxBacklog is how much may wait on each lane for a peer to acknowledge it.
var maxBacklog = [...]int{link.Fast: 256 << 10, link.Reliable: 2 << 20, link.Bulk: 8 << 20}

// maxForwarded fits a datagram on the Fast lane, and any handshake message on the Reliable one.
var maxForwarded = [...]int{link.Fast: 1500, link.Reliable: 9 << 10}

// A connection to a peer lasts from its offer to its end. It is pending, then
// active, then retired; in the last state, what it receives is ignored, but
// for the Fast lane and the forwarded frames of one that has just been replaced.
type connection struct {
	peer      *peer
	transport transport
	via       link.ID // who carries its handshake
	name      nonce
	token     nonce // the peer's, if we made the offer
	incoming  bool
	server    *signal.Route // if the transport is viaServer
	began     time.Time
	pipe      *pipe.Pipe
	ctx       context.Context
	stop      context.CancelFunc
	carrier   atomic.Pointer[connection] // of a forwarded one; read by its pipe, which must not wait for the lock
	limits    limits

	// The rest is behind the node's lock.
	tunnel   tunnel // nil if it is direct
	answered bool
	suspect  bool // it is active, but our address may have changed under it
	route    link.Route
	flow     flow
}

// A flow tracks whether a peer is taking what it is sent on the lanes that must deliver.
type flow struct {
	queued  int
	taken   int
	stalled time.Duration // counted in ticks, so that our own sleep is not held against the peer
}

// start makes this the pending connection of its transport, and closes any other.
func (c *connection) start(ctx context.Context, p *pipe.Pipe) {
	c.began, c.pipe, c.limits = time.Now(), p, newLimits()
	c.ctx, c.stop = context.WithCancel(ctx)
	c.peer.addPending(c)
}

func (c *connection) pending() bool { return c.peer.pending[c.transport] == c }

// unanswered reports whether we made the offer and have yet to hear back.
func (c *connection) unanswered() bool { return !c.incoming && !c.answered }

// answer takes the peer's answer to our offer.
func (c *connection) answer(description string) {
	c.answered = true
	c.pipe.Hear(description)
}

// open records the route of a connection whose pipe has opened.
func (c *connection) open(relayed bool) {
	switch {
	case c.transport == forwarded, c.transport == viaServer && c.server.InGame:
		c.route = link.Forwarded
	case relayed, c.transport == viaServer:
		c.route = link.Relay
	default:
		c.route = link.Direct
	}
}

// close ends a connection now.
func (c *connection) close() {
	c.peer.removePending(c)
	c.stop()
}

// retire ends a connection in a moment.
func (c *connection) retire() {
	c.peer.removePending(c)
	timer := time.AfterFunc(linger, c.stop)
	context.AfterFunc(c.ctx, func() { timer.Stop() })
}

// sendLast sends one more frame on an open connection, and retires it.
func (c *connection) sendLast(f frame) {
	c.send(f)
	c.retire()
}

// send queues a frame of the mesh's own. They are few, and a peer that does not
// take them is dropped as stalled.
func (c *connection) send(f frame) { c.queue(link.Reliable, f) }

// queue sends a frame, unless its lane is backed up. It reports false if that
// loses a frame on a lane that must deliver, so that the peer must be dropped.
func (c *connection) queue(lane link.Lane, f frame) bool {
	data := f.bytes()
	if c.pipe.Backlog(lane)+len(data) > maxBacklog[lane] {
		return lane == link.Fast
	}
	c.pipe.Send(lane, data)
	if lane != link.Fast {
		c.flow.queued += len(data)
	}
	return true
}

// forward sends a carry or carried frame, or drops it if there are too many:
// whoever sent it will try again. It does not need the node's lock.
func (c *connection) forward(lane link.Lane, f frame) {
	data := f.bytes()
	if len(data) <= maxForwarded[lane] && c.pipe.Backlog(lane) < maxForwardBacklog && c.limits.forwardOut[lane].allow(len(data)) {
		c.pipe.Send(lane, data)
	}
}

// stalled reports whether the peer is still heard but has stopped reading. It
// must be called once a tick.
func (c *connection) stalled() bool {
	backlog := c.pipe.Backlog(link.Reliable) + c.pipe.Backlog(link.Bulk)
	if taken := c.flow.queued - backlog; backlog == 0 || taken != c.flow.taken {
		c.flow.taken, c.flow.stalled = taken, 0
	} else {
		c.flow.stalled += tickEvery
	}
	return c.flow.stalled > maxStall
}
