package mesh

import (
	"time"

	"shoal/net/link"
)

const (
	// seekFor is how long a peer that vanished without a goodbye is sought.
	seekFor = 10 * time.Minute
	// ignoreFor is how long a peer that was dropped for flooding is ignored.
	ignoreFor = time.Minute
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

	parted      bool      // one of us ended the last connection on purpose
	lostAt      time.Time // zero unless it is being sought
	ignoreUntil time.Time
	keepUntil   time.Time // for as long as a ticket that it has spent could be replayed
}

func (p *peer) keep() { p.keepUntil = time.Now().Add(ticketLife) }

// idle reports whether the record can be forgotten.
func (p *peer) idle() bool {
	return p.live == nil && p.ringing == [ways]*call{} && !p.lost() && !p.ignored() && time.Now().After(p.keepUntil)
}

func (p *peer) lost() bool { return !p.lostAt.IsZero() && time.Since(p.lostAt) < seekFor }

// ignored, like placed, may be asked of the nil record of a stranger.
func (p *peer) ignored() bool { return p != nil && time.Now().Before(p.ignoreUntil) }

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

// reachable reports whether there is a connection in use that is not in doubt.
func (p *peer) reachable() bool { return p.live != nil && !p.live.doubted }

// trustAgain ends the doubt in a connection, and any call that we made to replace it.
func (p *peer) trustAgain() {
	p.live.doubted = false
	for _, c := range p.ringing {
		if c != nil && !c.incoming {
			c.hangUp()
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
