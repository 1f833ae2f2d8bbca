package mesh

import (
	"context"
	"errors"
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
	// maxCalls allows one connection to each player, and both ways of replacing it.
	maxCalls = 3 * link.MaxPlayers
	// linger is how long a connection stays open after its last use: for last
	// words to arrive, or for the other end to move to the one that replaces it.
	linger = time.Second
	// congestionPause is how often a held packet asks if the game is reading again.
	congestionPause = time.Millisecond
)

// A call is one connection to a peer, from its offer to its end. It is ringing,
// then live, then neither; in the last state, what it receives is ignored.
type call struct {
	node     *node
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
	carrier  atomic.Pointer[call] // of a forwarded call; read by Pion, which must not wait for the lock
	limits   limits

	// The rest is behind the node's lock.
	answered   bool
	fallenBack bool // its ticket has been used for a forwarded call too
	route      link.Route
	flow       flow
}

// begin starts a call, in place of any that is ringing the same way. It makes
// the offer, unless there is one to answer.
func (n *node) begin(c *call, offer string) {
	if n.calls == maxCalls {
		return
	}
	if old := c.peer.ringing[c.way]; old != nil {
		old.hangUp()
	}
	c.peer.ringing[c.way] = c
	n.calls++

	cfg := pipe.Config{Net: n.world.net, Servers: n.world.iceServers(n.hub.ICE()), Offer: offer}
	if c.way == forwarded {
		cfg.Tunnel = n.dig(c)
	}
	c.node, c.began, c.pipe, c.limits = n, time.Now(), pipe.New(cfg), newLimits()
	c.ctx, c.stop = context.WithCancel(n.ctx)
	n.running.Go(func() {
		err := c.pipe.Run(c.ctx, c)
		n.do(func() { n.ended(c, err) })
	})
}

func (n *node) ended(c *call, err error) {
	n.calls--
	delete(n.tunnels, c.tunnelName())
	c.hangUp()
	switch {
	case c.peer.live != c:
	case errors.Is(err, errFlood), errors.Is(err, pipe.ErrOversized):
		n.depart(c.peer, link.Flooding)
	default:
		n.depart(c.peer, link.Lost)
	}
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

// send queues a frame of the mesh's own. They are few, and watchBacklog drops
// a peer that does not take them.
func (c *call) send(f frame) { c.queue(link.Reliable, f) }

// Described implements [pipe.Handler].
func (c *call) Described(description string) {
	c.node.do(func() {
		if c.ringing() {
			c.node.describe(c, description)
		}
	})
}

// Opened implements [pipe.Handler].
func (c *call) Opened(relayed bool) {
	c.node.do(func() {
		switch {
		case c.way == forwarded:
			c.route = link.Forwarded
		case relayed:
			c.route = link.Relay
		default:
			c.route = link.Direct
		}
		if c.ringing() {
			c.node.opened(c)
		}
	})
}

// Received implements [pipe.Handler].
func (c *call) Received(lane link.Lane, message []byte, at time.Time) error {
	n := c.node
	f, ok := parseFrame(lane, message)
	if err := c.limits.receive(c.ctx, lane, f, len(message)); err != nil || !ok {
		return err
	}
	for f.kind == packetFrame && n.congested() {
		if lane == link.Fast {
			return nil
		}
		if err := sleep(c.ctx, congestionPause); err != nil {
			return err
		}
	}
	n.do(func() {
		if c.ringing() {
			n.verdict(c, f)
		}
		if c.peer.live == c {
			n.take(c, lane, f, at)
		}
	})
	return nil
}

// take acts on a frame from a connection that is in use.
func (n *node) take(c *call, lane link.Lane, f frame, at time.Time) {
	switch {
	case f.kind == packetFrame:
		n.events <- link.Packet{From: c.peer.id, Lane: lane, Data: f.body, At: at}
	case f.kind == goodbyeFrame:
		n.depart(c.peer, link.Goodbye)
	case c.way == forwarded: // Only neighbours introduce and carry, so nothing can go round in circles.
	case f.kind == rosterFrame:
		if r, ok := parseRoster(f.body); ok {
			n.learn(c.peer, r)
		}
	case f.kind == carryFrame:
		n.carry(c.peer.id, lane, f)
	case f.kind == carriedFrame && lane == link.Reliable:
		n.read(f.body, c.peer.id)
	case f.kind == carriedFrame:
		n.surface(f)
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
