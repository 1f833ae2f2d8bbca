package mesh

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"shoal/net/link"
)

const (
	// seekFor is how long a peer that vanished without a goodbye is sought.
	seekFor = 10 * time.Minute
	// ignoreFor is how long a peer that was dropped for flooding is ignored.
	ignoreFor = time.Minute
	// tryDirectAfter is the pause after a tunnel opens, before direct is tried again.
	tryDirectAfter = 5 * time.Second
	// goodbyeSpread is how long a leaver may stay in the rosters of others.
	goodbyeSpread = 2 * time.Second
)

// A peer is what a node knows of one other player.
type peer struct {
	id       link.ID
	active   *connection             // the connection in use, if any
	replaced *connection             // the one before it, while that lingers
	pending  [transports]*connection // those being set up
	roster   roster                  // its latest, while it is a neighbour
	retry    backoff                 // of queries through a neighbour

	// Our last call, until its token is used for a forwarded connection or a connection opens.
	calledAt time.Time
	token    nonce

	probedAt    time.Time // zero once a connection has opened
	parted      bool      // one of us ended the last connection on purpose
	lostAt      time.Time // zero unless it is being sought
	ignoreUntil time.Time
	keepUntil   time.Time
}

// keep holds the record for as long as a handshake that has just begun may take.
func (p *peer) keep() { p.keepUntil = time.Now().Add(tokenLife) }

// idle reports whether the record can be forgotten.
func (p *peer) idle() bool {
	return p.active == nil && p.pending == [transports]*connection{} && !p.lost() && !p.ignored() && !p.probed() && time.Now().After(p.keepUntil)
}

func (p *peer) lost() bool { return !p.lostAt.IsZero() && time.Since(p.lostAt) < seekFor }

func (p *peer) probed() bool { return time.Since(p.probedAt) < seekFor }

// startProbing reports whether to probe the ports of p's NAT: once, and only if no other route is in use or opening.
func (p *peer) startProbing(limit *rate.Limiter) bool {
	if p.probed() || p.reachable() || p.pending[viaServer] != nil || p.pending[forwarded] != nil || !limit.Allow() {
		return false
	}
	p.probedAt = time.Now()
	return true
}

// ignored, like offered, may be asked of the nil record of a stranger.
func (p *peer) ignored() bool { return p != nil && time.Now().Before(p.ignoreUntil) }

// offered returns the pending connection of that name for which we made the offer, or nil.
func (p *peer) offered(name nonce) *connection {
	if p == nil {
		return nil
	}
	for _, c := range p.pending {
		if c != nil && !c.incoming && c.name == name {
			return c
		}
	}
	return nil
}

// called keeps the token with which we have just called p.
func (p *peer) called(token nonce) { p.calledAt, p.token = time.Now(), token }

// takeFallback returns that token, once, if the call has led to nothing for that long.
func (p *peer) takeFallback(wait time.Duration) (token nonce, due bool) {
	if age := time.Since(p.calledAt); age < wait || age > tokenLife || p.reachable() || p.pending[forwarded] != nil {
		return nonce{}, false
	}
	p.calledAt = time.Time{}
	return p.token, true
}

func (p *peer) addPending(c *connection) {
	if old := p.pending[c.transport]; old != nil {
		old.close()
	}
	p.pending[c.transport] = c
}

func (p *peer) removePending(c *connection) {
	if c.pending() {
		p.pending[c.transport] = nil
	}
}

// forget lets go of a connection that has ended.
func (p *peer) forget(c *connection) {
	if p.replaced == c {
		p.replaced = nil
	}
}

// closeStuck closes a connection on which the peer has sent nothing since it opened.
func (p *peer) closeStuck() {
	for _, c := range p.pending {
		if c != nil && time.Since(c.began) > tokenLife {
			c.close()
		}
	}
}

// activate puts a pending connection to use. It retires the one in use, and
// those pending by a worse transport.
func (p *peer) activate(c *connection) {
	p.removePending(c)
	for _, old := range append([]*connection{p.active}, p.pending[c.transport:]...) {
		if old != nil {
			old.retire()
		}
	}
	if !p.reachable() || p.active.transport <= c.transport { // It is not just a better route, so the peer may have restarted.
		p.roster = nil
	}
	p.active, p.replaced = c, p.active
	p.lostAt, p.calledAt, p.probedAt = time.Time{}, time.Time{}, time.Time{}
	p.retry.reset(tryDirectAfter)
}

// deactivate ends the connection in use.
func (p *peer) deactivate(why link.Reason) {
	switch why {
	case link.Goodbye:
		p.active.close()
		p.retry.reset(goodbyeSpread)
	case link.Lost:
		p.lostAt = time.Now()
		p.retry.reset(0)
	case link.Flooding:
		p.ignoreUntil = time.Now().Add(ignoreFor)
		p.active.sendLast(frame{kind: goodbyeFrame})
	case link.Removed:
		p.active.sendLast(frame{kind: goodbyeFrame})
	}
	p.active, p.replaced, p.roster, p.parted = nil, nil, nil, why != link.Lost
	p.keep()
}

// expected reports whether p is calling us from outside the room.
func (p *peer) expected() bool {
	return p.active == nil && slices.ContainsFunc(p.pending[:], func(c *connection) bool { return c != nil && c.incoming && c.via == byHub })
}

// reachable reports whether there is a connection in use that is not suspect.
func (p *peer) reachable() bool { return p.active != nil && !p.active.suspect }

// trustAgain clears a suspect connection, and closes any that we offered in its place.
func (p *peer) trustAgain() {
	p.active.suspect = false
	for _, c := range p.pending {
		if c != nil && !c.incoming {
			c.close()
		}
	}
}

// A backoff spaces out tries, from half a second apart to sixteen.
type backoff struct {
	due   time.Time
	tries int
}

func (b *backoff) reset(wait time.Duration) { *b = backoff{due: time.Now().Add(wait)} }

// try reports whether a try is due, and if so counts it.
func (b *backoff) try() bool {
	if time.Now().Before(b.due) {
		return false
	}
	b.due = time.Now().Add(time.Second / 2 << b.tries)
	b.tries = min(b.tries+1, 5)
	return true
}
