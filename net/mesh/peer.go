package mesh

import (
	"time"

	"shoal/net/link"
)

const (
	// maxPeers bounds the records of players who are here, lost, or only heard of.
	maxPeers = 8 * link.MaxPlayers
	// seekFor is how long a peer that vanished without a goodbye is sought.
	seekFor = 10 * time.Minute
	// shunFor is how long a peer that was dropped for flooding is ignored.
	shunFor = time.Minute
	// goodbyeSpread is how long a leaver may linger in the rosters of others.
	goodbyeSpread = 2 * time.Second
)

// A peer is what a node knows of one other player.
type peer struct {
	id      link.ID
	live    *call       // the connection in use, if any
	ringing [ways]*call // those being set up
	roster  roster      // its latest, while it is a neighbour
	retry   backoff     // of knocking by way of the room

	answered time.Duration       // the serial of our last ticket that it echoed in a here
	spent    [ways]time.Duration // and in an offer

	parted    bool      // one of us ended the last connection on purpose
	lostAt    time.Time // zero unless it is being sought
	shunUntil time.Time
	keepUntil time.Time // for as long as a ticket that it has spent could be replayed
}

// meet returns the record of a player, which is nil only if there are too many.
func (n *node) meet(id link.ID) *peer {
	p := n.peers[id]
	if p == nil {
		if len(n.peers) == maxPeers {
			return nil
		}
		p = &peer{id: id}
		n.peers[id] = p
	}
	p.keep()
	return p
}

func (p *peer) keep() { p.keepUntil = time.Now().Add(ticketLife) }

// idle reports whether the record can be forgotten.
func (p *peer) idle() bool {
	return p.live == nil && p.ringing == [ways]*call{} && !p.lost() && !p.shunned() && time.Now().After(p.keepUntil)
}

func (p *peer) lost() bool { return !p.lostAt.IsZero() && time.Since(p.lostAt) < seekFor }

// shunned, like placed, may be asked of the nil record of a stranger.
func (p *peer) shunned() bool { return p != nil && time.Now().Before(p.shunUntil) }

// placed returns the call of that name that we are making to p, if there is one.
func (p *peer) placed(name nonce) *call {
	if p == nil {
		return nil
	}
	for _, c := range p.ringing {
		if c != nil && !c.incoming && c.name == name {
			return c
		}
	}
	return nil
}

// endLongRinging hangs up on a peer that opens a connection and then says nothing.
func (p *peer) endLongRinging() {
	for _, c := range p.ringing {
		if c != nil && time.Since(c.began) > ticketLife {
			c.hangUp()
		}
	}
}

// expected reports whether p is calling us from outside the room.
func (p *peer) expected() bool {
	c := p.ringing[direct]
	return p.live == nil && c != nil && c.incoming && c.via == byHub
}

// liveTo returns the connection in use to a player, or nil.
func (n *node) liveTo(id link.ID) *call {
	if p := n.peers[id]; p != nil {
		return p.live
	}
	return nil
}

// neighbour returns the connection to a player, if it is a direct one.
func (n *node) neighbour(id link.ID) *call {
	if c := n.liveTo(id); c != nil && c.way == direct {
		return c
	}
	return nil
}

// arrive puts a connection to use, in place of any other to that peer. The
// newest always wins: the peer would not have called if the old one worked.
func (n *node) arrive(c *call) {
	if n.closing || n.congested() {
		c.hangUp()
		return
	}
	p := c.peer
	if p.live != nil {
		p.live.retire()
	}
	p.live, p.ringing[c.way], p.roster, p.lostAt = c, nil, nil, time.Time{}
	if c.way == direct {
		if spare := p.ringing[forwarded]; spare != nil {
			spare.retire()
		}
		p.spent = [ways]time.Duration{n.tickets.last, n.tickets.last}
	}
	p.retry.reset(tryDirectAfter)

	c.send(n.roster().frame())
	if c.via == byHub {
		n.tell()
	}
	n.events <- link.Arrived{Peer: p.id, Route: c.route}
	if n.join != nil {
		n.join.end(nil)
		n.join = nil
	}
}

// depart ends the connection in use to a peer.
func (n *node) depart(p *peer, why link.Reason) {
	c, introduced := p.live, p.roster
	p.live, p.roster, p.parted = nil, nil, why != link.Lost
	p.keep()
	for id := range introduced { // Those whom it had yet to introduce must now be found by the hub.
		if other := n.peers[id]; other != nil && other.live == nil && !other.parted && !other.lost() && n.carrierTo(id) == nil {
			other.lostAt = time.Now()
		}
	}
	switch why {
	case link.Goodbye:
		c.hangUp()
		p.retry.reset(goodbyeSpread)
	case link.Lost:
		p.lostAt = time.Now()
		p.retry.reset(0)
		n.search.hurry()
	case link.Flooding:
		p.shunUntil = time.Now().Add(shunFor)
		c.sayLast(frame{kind: goodbyeFrame})
	case link.Removed:
		c.sayLast(frame{kind: goodbyeFrame})
	}
	n.events <- link.Departed{Peer: p.id, Reason: why}
}
