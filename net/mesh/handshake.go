package mesh

import (
	"crypto/rand"
	"time"

	"shoal/net/link"
)

// forwardAfter is about twice what the slowest direct route, TURN over TCP, takes to open.
const forwardAfter = 2 * time.Second

// A handshake turns letters into calls: it answers those of others, and decides
// when to knock and offer.
type handshake struct {
	join   *join
	peers  *peers
	door   *door
	mail   *mail
	search *search
	begin  func(c *call, offer string) // runs a call; it makes the offer if that is empty
}

// read acts on a letter. Any reply goes back the way that it came.
func (h *handshake) read(message []byte, via link.ID) {
	header, ok := parseHeader(message)
	if !ok {
		return
	}
	if header.Version != link.Protocol {
		h.readForeign(header)
		return
	}
	l, ok := parseLetter(message, h.peers.self)
	if !ok || l.from() == h.peers.self || h.peers.all[l.from()].ignored() {
		return
	}
	switch l.Kind {
	case knockLetter:
		h.readKnock(l, via)
	case hereLetter:
		h.readHere(l, via)
	case refusalLetter:
		h.readRefusal(l)
	case offerLetter:
		h.readOffer(l, via)
	case answerLetter:
		h.readAnswer(l)
	case mismatchLetter: // from one of our own version, and so for somebody else
	}
}

// readForeign acts on a letter of another version.
func (h *handshake) readForeign(l header) {
	switch {
	case l.Kind == knockLetter && h.join.member && h.mail.mayReply(l):
		h.mail.mismatch(l)
	case l.Kind == mismatchLetter && h.mail.tickets.fresh(l.Nonce):
		h.join.refuse(link.VersionError{Ours: link.Protocol, Theirs: int(l.Version)})
	}
}

// readKnock keeps nothing and changes no connection, because a knock may be a replay.
func (h *handshake) readKnock(l letter, via link.ID) {
	if !l.seeks(h.peers.self) || !h.join.member || !h.mail.mayReply(l.header) {
		return
	}
	if why := h.door.refusalOf(l.from()); why != admitted {
		h.mail.refuse(l, why, via)
	} else {
		h.mail.welcome(l, via)
	}
}

// readRefusal takes the refusal of a knock or of an offer.
func (h *handshake) readRefusal(l letter) {
	if c := h.peers.all[l.from()].placed(l.Echo); c != nil {
		c.hangUp()
	} else if !h.mail.tickets.fresh(l.Echo) {
		return
	}
	h.join.refuse(refusal(l.Note).err())
}

func (h *handshake) readHere(l letter, via link.ID) {
	if !h.mail.tickets.fresh(l.Echo) {
		return
	}
	p := h.peers.meet(l.from())
	if p == nil || !h.mail.tickets.redeem(l.Echo, &p.answered) {
		return
	}
	h.join.reach(link.Found)
	if via == byHub {
		h.search.add(responder{p.id, l.Nonce})
		if p.live == nil { // Otherwise the next tick sees first whether the old connection is back.
			h.callNextResponder()
		}
	} else if h.wants(p) {
		h.place(p, direct, l.Nonce, via)
	}
}

func (h *handshake) readOffer(l letter, via link.ID) {
	way := way(l.Note)
	if way >= ways || !h.join.member || len(l.body) == 0 || !h.mail.tickets.fresh(l.Echo) {
		return
	}
	p := h.peers.meet(l.from())
	if p == nil {
		return
	}
	ringing := p.ringing[way]
	switch {
	case ringing != nil && ringing.name == l.Nonce:
		ringing.pipe.Hear(string(l.body)) // the same offer, perhaps with more candidates
		return
	case ringing != nil && ringing.unanswered() && h.peers.self.Compare(p.id) < 0:
		return // Offers have crossed, and that of the lower id stands.
	case !h.mail.tickets.redeem(l.Echo, &p.spent[way]):
		return
	}
	if why := h.door.refusalOf(p.id); why != admitted {
		h.mail.refuse(l, why, via)
		return
	}
	h.begin(&call{peer: p, way: way, via: via, name: l.Nonce, incoming: true}, string(l.body))
	if via == byHub {
		h.peers.announce() // Reserve the seat, before another member gives it away.
	}
}

func (h *handshake) readAnswer(l letter) {
	c := h.peers.all[l.from()].placed(l.Nonce)
	if c == nil {
		return
	}
	if !c.answered {
		c.answered = true
		c.peer.spent[c.way] = h.mail.tickets.last // An offer that crossed ours may still be on its way.
		h.join.reach(link.Connecting)
	}
	c.pipe.Hear(string(l.body))
}

// describe sends a call's offer or answer.
func (h *handshake) describe(c *call, description string) {
	l := letter{header{Kind: answerLetter, Nonce: c.name}, heading{To: c.peer.id}, []byte(description)}
	if !c.incoming {
		l.Kind, l.Echo, l.Note = offerLetter, c.ticket, uint8(c.way)
	}
	h.mail.post(l, c.via)
}

// place makes an offer, with a ticket that the peer issued.
func (h *handshake) place(p *peer, way way, ticket nonce, via link.ID) {
	c := &call{peer: p, way: way, via: via, ticket: ticket}
	rand.Read(c.name[:])
	h.begin(c, "")
}

// wants reports whether to call a peer directly. Of a forwarded pair, the lower id keeps trying.
func (h *handshake) wants(p *peer) bool {
	unconnected := !p.reachable() || p.live.way == forwarded && h.peers.self.Compare(p.id) < 0
	return unconnected && p.ringing[direct] == nil && !p.ignored() && h.door.admits(p.id)
}

// callNextResponder calls the next member that answered by the hub, if that is due.
func (h *handshake) callNextResponder() {
	for r, due := h.search.next(); due; r, due = h.search.next() {
		if p := h.peers.all[r.id]; p != nil && !p.reachable() && h.wants(p) {
			h.place(p, direct, r.ticket, byHub)
			h.search.called()
		}
	}
}

// pursue works toward a direct connection with a player whom a neighbour can
// reach, and settles meanwhile for a forwarded one.
func (h *handshake) pursue(p *peer) {
	if p.reachable() && p.live.way == direct {
		return
	}
	carrier := h.peers.carrierTo(p.id)
	if carrier == nil {
		return
	}
	p.keep()
	if h.wants(p) && p.retry.try() {
		h.mail.knock(p.id, carrier.peer.id, nil)
	}
	c := p.ringing[direct]
	if c != nil && !c.incoming && !c.fallenBack && time.Since(c.began) >= forwardAfter && !p.reachable() && p.ringing[forwarded] == nil {
		c.fallenBack = true
		h.place(p, forwarded, c.ticket, carrier.peer.id)
	}
}
