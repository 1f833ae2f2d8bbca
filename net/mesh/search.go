package mesh

import (
	"slices"
	"time"

	"shoal/net/link"
)

const (
	// forwardAfter is twice what the slowest direct route, TURN over TCP, takes to open.
	forwardAfter = 2 * time.Second
	// tryDirectAfter is the rest after a forwarded connection opens, before direct is tried again.
	tryDirectAfter = 5 * time.Second
	// leadPause is about what a connection takes to open. A newcomer calls one
	// more member each time that it passes, so the hub seldom carries two calls.
	leadPause = 700 * time.Millisecond
	// callPause is how long knocking stops once a member has been called.
	callPause = 2 * time.Second
)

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

// wants reports whether to call a peer directly. Of a forwarded pair, the lower id keeps trying.
func (n *node) wants(p *peer) bool {
	unconnected := p.live == nil || p.live.way == forwarded && n.self.Compare(p.id) < 0
	return unconnected && p.ringing[direct] == nil && !p.shunned() && n.refusalOf(p.id) == admitted
}

// pursue works toward a direct connection with a player whom a neighbour can
// reach, and settles meanwhile for a forwarded one.
func (n *node) pursue(p *peer) {
	if n.closing || n.neighbour(p.id) != nil {
		return
	}
	carrier := n.carrierTo(p.id)
	if carrier == nil {
		return
	}
	p.keep()
	if n.wants(p) && p.retry.try() {
		n.knock(p.id, carrier.peer.id, nil)
	}
	c := p.ringing[direct]
	if c != nil && !c.incoming && !c.fallenBack && time.Since(c.began) >= forwardAfter && p.live == nil && p.ringing[forwarded] == nil {
		c.fallenBack = true
		n.place(p, forwarded, c.ticket, carrier.peer.id)
	}
}

// A search is the part of a node that uses the hub: to find the room at first,
// and later to find peers that vanished. A settled room publishes nothing.
type search struct {
	knockDue time.Time
	knocked  time.Time
	leads    []lead
	leadDue  time.Time
}

// A lead is a member that answered a knock by the hub, with its ticket.
type lead struct {
	id     link.ID
	ticket nonce
}

// hurry brings the next knock forward, when something has changed that may let it be heard.
func (s *search) hurry() {
	if soonest := s.knocked.Add(time.Second); soonest.Before(s.knockDue) {
		s.knockDue = soonest
	}
}

// add queues a lead, or renews its ticket.
func (s *search) add(l lead) {
	if i := slices.IndexFunc(s.leads, func(old lead) bool { return old.id == l.id }); i >= 0 {
		s.leads[i] = l
	} else if len(s.leads) < link.MaxPlayers {
		s.leads = append(s.leads, l)
	}
}

// followLead calls the next member that answered, if that is due.
func (n *node) followLead() {
	s, now := &n.search, time.Now()
	for len(s.leads) > 0 && !now.Before(s.leadDue) {
		l := s.leads[0]
		s.leads = s.leads[1:]
		if p := n.peers[l.id]; p != nil && p.live == nil && n.wants(p) {
			n.place(p, direct, l.ticket, byHub)
			s.leadDue, s.knockDue = now.Add(leadPause), now.Add(callPause)
		}
	}
}

// seek knocks by the hub, if anyone is missing and that is due. The longer
// they have been missing, the less often.
func (n *node) seek() {
	s, now := &n.search, time.Now()
	if now.Before(s.knockDue) {
		return
	}
	var sought []byte
	var lastLoss time.Time
	alone := true
	for _, p := range n.peers {
		alone = alone && p.live == nil
		if p.lost() && n.refusalOf(p.id) == admitted {
			sought = append(sought, p.id[:]...)
			if p.lostAt.After(lastLoss) {
				lastLoss = p.lostAt
			}
		}
	}
	var pause time.Duration
	switch {
	case n.join != nil:
		pause = min(max(now.Sub(n.join.began)/2, 400*time.Millisecond), 2*time.Second)
	case sought == nil:
		return
	case alone: // It is likely our own line that is down. Ask for anyone, and often.
		sought, pause = nil, min(max(now.Sub(lastLoss)/15, 2*time.Second), 4*time.Second)
	default:
		pause = min(max(now.Sub(lastLoss)/15, 2*time.Second), 30*time.Second)
	}
	n.knock(link.ID{}, byHub, sought)
	s.knocked, s.knockDue = now, now.Add(pause)
}
