package mesh

import (
	"crypto/rand"

	"shoal/net/link"
)

// Replies to knocks are limited to what a whole room that arrives at once needs.
const (
	replyRate  = 50 // a second
	replyBurst = 200
)

// A knock echoes no ticket, so only remembering the latest keeps a replayed one
// from drawing a reply each time.
const knocksKept = 2048

// byHub, in place of the id of a player who carries a letter, means the signaling hub.
var byHub link.ID

// post signs a letter and sends it by the hub, or by way of a neighbour.
func (n *node) post(l letter, via link.ID) {
	if via == byHub {
		n.hub.Send(l.sign(n.key))
	} else if carrier := n.neighbour(via); carrier != nil {
		carrier.pass(link.Reliable, frame{kind: carryFrame, peer: l.To, body: l.sign(n.key)})
	}
}

// read acts on a letter. Any reply goes back the way that it came.
func (n *node) read(message []byte, via link.ID) {
	h, ok := parseHeader(message)
	if !ok || n.closing {
		return
	}
	if h.Version != link.Protocol {
		n.readForeign(h)
		return
	}
	l, ok := parseLetter(message, n.self)
	if !ok || l.from() == n.self || n.peers[l.from()].shunned() {
		return
	}
	switch l.Kind {
	case knockLetter:
		n.readKnock(l, via)
	case hereLetter:
		n.readHere(l, via)
	case refusalLetter:
		n.readRefusal(l)
	case offerLetter:
		n.readOffer(l, via)
	case answerLetter:
		n.readAnswer(l)
	case mismatchLetter: // from one of our own version, and so for somebody else
	}
}

// readForeign acts on a letter of another version.
func (n *node) readForeign(h header) {
	switch {
	case h.Kind == knockLetter && n.mayReply(h):
		n.hub.Send(encode(header{link.Protocol, mismatchLetter, h.Nonce}))
	case h.Kind == mismatchLetter && n.tickets.serial(h.Nonce) != 0:
		n.join.refuse(link.VersionError{Ours: link.Protocol, Theirs: int(h.Version)})
	}
}

func (n *node) mayReply(knock header) bool {
	return n.join == nil && n.knocks.Add(knock.Nonce) && n.replies.Allow()
}

// knock asks for a ticket: of one player, by way of a neighbour, or by the hub
// of those sought, or if none is, of anyone.
func (n *node) knock(to, via link.ID, sought []byte) {
	n.post(letter{header{Kind: knockLetter, Nonce: n.tickets.issue()}, heading{To: to}, sought}, via)
}

// readKnock keeps nothing and changes no connection, because a knock may be a replay.
func (n *node) readKnock(l letter, via link.ID) {
	if !l.seeks(n.self) || !n.mayReply(l.header) {
		return
	}
	if why := n.refusalOf(l.from()); why != admitted {
		n.refuse(l, why, via)
		return
	}
	n.post(letter{header{Kind: hereLetter, Nonce: n.tickets.issue()}, heading{To: l.from(), Echo: l.Nonce}, nil}, via)
}

func (n *node) refuse(l letter, why refusal, via link.ID) {
	n.post(letter{header{Kind: refusalLetter}, heading{To: l.from(), Echo: l.Nonce, Note: uint8(why)}, nil}, via)
}

// readRefusal takes the refusal of a knock or of an offer.
func (n *node) readRefusal(l letter) {
	if c := n.peers[l.from()].placed(l.Echo); c != nil {
		c.hangUp()
	} else if n.tickets.serial(l.Echo) == 0 {
		return
	}
	n.join.refuse(refusal(l.Note).err())
}

func (n *node) readHere(l letter, via link.ID) {
	if n.tickets.serial(l.Echo) == 0 {
		return
	}
	p := n.meet(l.from())
	if p == nil || !n.tickets.redeem(l.Echo, &p.answered) {
		return
	}
	n.join.reach(link.Found)
	if via == byHub {
		n.search.add(lead{p.id, l.Nonce})
		n.followLead()
	} else if n.wants(p) {
		n.place(p, direct, l.Nonce, via)
	}
}

// place makes an offer, with a ticket that the peer issued.
func (n *node) place(p *peer, way way, ticket nonce, via link.ID) {
	c := &call{peer: p, way: way, via: via, ticket: ticket}
	rand.Read(c.name[:])
	n.begin(c, "")
}

func (n *node) readOffer(l letter, via link.ID) {
	way := way(l.Note)
	if n.join != nil || way > forwarded || len(l.body) == 0 || n.tickets.serial(l.Echo) == 0 {
		return
	}
	p := n.meet(l.from())
	if p == nil {
		return
	}
	ringing := p.ringing[way]
	switch {
	case ringing != nil && ringing.name == l.Nonce:
		ringing.pipe.Hear(string(l.body)) // the same offer, perhaps with more candidates
		return
	case ringing != nil && ringing.unanswered() && n.self.Compare(p.id) < 0:
		return // Offers have crossed, and that of the lower id stands.
	case !n.tickets.redeem(l.Echo, &p.spent[way]):
		return
	}
	if why := n.refusalOf(p.id); why != admitted {
		n.refuse(l, why, via)
		return
	}
	n.begin(&call{peer: p, way: way, via: via, name: l.Nonce, incoming: true}, string(l.body))
	if via == byHub {
		n.tell() // Claim the seat, before another member gives it away.
	}
}

func (n *node) readAnswer(l letter) {
	c := n.peers[l.from()].placed(l.Nonce)
	if c == nil {
		return
	}
	if !c.answered {
		c.answered = true
		c.peer.spent[c.way] = n.tickets.last // An offer that crossed ours may still be on its way.
		n.join.reach(link.Connecting)
	}
	c.pipe.Hear(string(l.body))
}

// describe sends a call's offer or answer.
func (n *node) describe(c *call, description string) {
	l := letter{header{Kind: answerLetter, Nonce: c.name}, heading{To: c.peer.id}, []byte(description)}
	if !c.incoming {
		l.Kind, l.Echo, l.Note = offerLetter, c.ticket, uint8(c.way)
	}
	n.post(l, c.via)
}

// opened lets in the caller of a connection that has just opened, if it still
// may enter. The caller, for its part, waits for the verdict.
func (n *node) opened(c *call) {
	if !c.incoming {
		return
	}
	if why := n.refusalOf(c.peer.id); why != admitted {
		c.sayLast(frame{kind: refusalFrame, body: []byte{byte(why)}})
		return
	}
	n.arrive(c)
}

// verdict takes the first frame on a connection that we called for.
func (n *node) verdict(c *call, f frame) {
	switch {
	case f.kind == rosterFrame && n.refusalOf(c.peer.id) == admitted:
		n.arrive(c)
	case f.kind == refusalFrame && len(f.body) == 1:
		n.join.refuse(refusal(f.body[0]).err())
		c.hangUp()
	default:
		c.sayLast(frame{kind: goodbyeFrame})
	}
}
