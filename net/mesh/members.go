package mesh

import (
	"errors"
	"slices"

	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

const (
	// maxUnread is how many events may wait before packets are held back: most
	// of a second in a full room. Beyond it no peer arrives either, so the
	// channel needs space only for what is under way: a packet on each lane, one
	// from a replaced connection and a departure, for each peer.
	maxUnread   = 512
	eventBuffer = maxUnread + 5*link.MaxPlayers
)

// members puts connections to use and takes them out of it, and tells the game
// who has come and gone.
type members struct {
	join      *join
	peers     *peers
	admission *admission
	tokens    *tokens
	events    chan link.Event
	closing   bool
}

func newMembers(j *join, peers *peers, admission *admission, tokens *tokens) *members {
	return &members{join: j, peers: peers, admission: admission, tokens: tokens, events: make(chan link.Event, eventBuffer)}
}

// congested reports whether the game has stopped taking its events. It does not
// need the node's lock.
func (m *members) congested() bool { return len(m.events) >= maxUnread }

// opened lets in the caller of a connection that has just opened, if it still
// may enter. The caller, for its part, waits for the verdict.
func (m *members) opened(c *connection, relayed bool) {
	c.open(relayed)
	if !c.pending() || !c.incoming {
		return
	}
	if why := m.admission.refusalOf(c.peer.id); why != admitted {
		c.sendLast(frame{kind: refusalFrame, body: []byte{byte(why)}})
	} else {
		m.arrive(c)
	}
}

// verdict takes the first frame on a connection for which we made the offer.
func (m *members) verdict(c *connection, f frame) {
	switch {
	case f.kind == rosterFrame && m.admission.admits(c.peer.id):
		m.arrive(c)
	case f.kind == refusalFrame && len(f.body) == 1:
		m.join.refuse(refusal(f.body[0]).err())
		c.close()
	default:
		c.sendLast(frame{kind: goodbyeFrame})
	}
}

// arrive puts a connection to use, in place of any other to that peer. The
// newest always wins: the peer would not have called if the old one worked.
func (m *members) arrive(c *connection) {
	if m.closing || m.congested() {
		c.close()
		return
	}
	p := c.peer
	p.activate(c)
	for worse := c.transport; worse < transports; worse++ {
		m.tokens.cancelOffers(p.id, worse)
	}

	c.send(m.peers.roster().frame())
	if c.via == byHub {
		m.peers.announce()
	}
	m.events <- link.Arrived{Peer: p.id, Route: c.route}
	m.join.succeed()
}

// ended takes note of a connection's end, and reports whether a peer was lost with it.
func (m *members) ended(c *connection, err error) (lost bool) {
	c.close()
	c.peer.forget(c)
	switch {
	case c.peer.active != c:
	case errors.Is(err, errFlood), errors.Is(err, pipe.ErrOversized):
		m.depart(c.peer, link.Flooding)
	default:
		m.depart(c.peer, link.Lost)
		return true
	}
	return false
}

// depart ends the connection in use to a peer.
func (m *members) depart(p *peer, why link.Reason) {
	introduced := p.roster
	p.deactivate(why)
	m.peers.seekUnmet(introduced)
	m.events <- link.Departed{Peer: p.id, Reason: why}
}

// sayGoodbye lets nobody else arrive, and says goodbye on each connection of
// those transports. It returns those connections.
func (m *members) sayGoodbye(by ...transport) (leaving []*connection) {
	m.closing = true
	for _, c := range m.peers.connected() {
		if slices.Contains(by, c.transport) {
			c.send(frame{kind: goodbyeFrame})
			leaving = append(leaving, c)
		}
	}
	return leaving
}
