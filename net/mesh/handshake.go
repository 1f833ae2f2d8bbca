package mesh

import (
	"crypto/rand"
	"slices"
	"time"

	"shoal/net/link"
)

// forwardAfter is about twice what the slowest direct route, TURN over TCP, takes to open.
const forwardAfter = 2 * time.Second

// A handshake turns messages into connections: it answers those of others, and
// decides when to query and to offer.
type handshake struct {
	join      *join
	peers     *peers
	admission *admission
	signaler  *signaler
	tokens    *tokens
	search    *search
	members   *members
	hubs      *hubs
	start     func(c *connection, offer string) // runs a connection, which makes the offer if that is empty
}

// read acts on a message. Any response goes back the way that the message came.
func (h *handshake) read(data []byte, via link.ID) {
	if header, ok := parseHeader(data); ok && header.Version != link.Protocol {
		h.readOtherVersion(header)
		return
	}
	m, ok := parseMessage(data, h.peers.self)
	if !ok || m.from() == h.peers.self || h.peers.all[m.from()].ignored() {
		return
	}
	switch m.Kind {
	case queryMessage:
		h.readQuery(m, via)
	case replyMessage:
		h.readReply(m, via)
	case refusalMessage:
		h.readRefusal(m)
	case offerMessage:
		h.readOffer(m, via)
	case answerMessage:
		h.readAnswer(m)
	case mismatchMessage: // from one of our own version, and so for somebody else
	}
}

func (h *handshake) readOtherVersion(m header) {
	switch {
	case m.Kind == queryMessage && h.join.member && h.signaler.mayReply(m):
		h.signaler.mismatch(m)
	case m.Kind == mismatchMessage && h.tokens.fresh(m.Nonce):
		h.join.refuse(link.VersionError{Ours: link.Protocol, Theirs: int(m.Version)})
	}
}

// readQuery keeps nothing and changes no connection, because a query may be a replay.
func (h *handshake) readQuery(m message, via link.ID) {
	if !m.seeks(h.peers.self) || !h.join.member || !h.signaler.mayReply(m.header) {
		return
	}
	if why := h.admission.refusalOf(m.from()); why != admitted {
		h.signaler.refuse(m, why, via)
		if why == locked && m.Detail == forAnyone && !h.members.congested() {
			h.members.events <- link.TurnedAway{Peer: m.from(), Name: string(m.body)}
		}
	} else {
		h.signaler.reply(m, h.hubs.addresses(), via)
	}
}

// readRefusal takes the refusal of a query or of an offer.
func (h *handshake) readRefusal(m message) {
	if c := h.peers.all[m.from()].offered(m.Echo); c != nil {
		c.close()
	} else if !h.tokens.fresh(m.Echo) {
		return
	}
	h.join.refuse(refusal(m.Detail).err())
}

func (h *handshake) readReply(m message, via link.ID) {
	if !h.tokens.fresh(m.Echo) {
		return
	}
	p := h.peers.record(m.from())
	if p == nil || !h.tokens.spend(m.Echo, tokenUse{peer: p.id, kind: replyMessage}) {
		return
	}
	h.join.reach(link.Found)
	r := responder{p.id, m.Nonce, m.body}
	if via == byHub {
		h.search.add(r)
		if p.active == nil { // Otherwise the next tick sees first whether the old connection is back.
			h.callNextResponder()
		}
	} else if h.wants(p) {
		h.call(p, r, via)
	}
}

func (h *handshake) readOffer(m message, via link.ID) {
	by := transport(m.Detail)
	if by >= transports || !h.join.member || len(m.body) <= addressSize || !h.tokens.fresh(m.Echo) {
		return
	}
	p := h.peers.record(m.from())
	if p == nil {
		return
	}
	pending := p.pending[by]
	switch {
	case pending != nil && pending.name == m.Nonce:
		pending.pipe.Hear(string(m.body)) // the same offer, perhaps with more candidates
		return
	case pending != nil && pending.unanswered() && h.peers.self.Compare(p.id) < 0:
		return // Offers have crossed, and that of the lower id stands.
	case !h.tokens.spend(m.Echo, tokenUse{p.id, offerMessage, by}):
		return
	}
	if why := h.admission.refusalOf(p.id); why != admitted {
		h.signaler.refuse(m, why, via)
		return
	}
	c := &connection{peer: p, transport: by, via: via, name: m.Nonce, incoming: true}
	if by == viaServer {
		if c.server = h.hubs.routeTo(m.body[:addressSize]); c.server == nil {
			return
		}
		m.body = m.body[addressSize:]
	}
	h.start(c, string(m.body))
	if via == byHub {
		h.peers.announce() // Reserve the seat, before another member gives it away.
	}
}

func (h *handshake) readAnswer(m message) {
	c := h.peers.all[m.from()].offered(m.Nonce)
	if c == nil {
		return
	}
	if c.unanswered() {
		h.tokens.cancelOffers(c.peer.id, c.transport) // An offer that crossed ours may still be on its way.
		h.join.reach(link.Connecting)
	}
	c.answer(string(m.body))
}

// describe sends a connection's offer or answer.
func (h *handshake) describe(c *connection, description string) {
	m := message{header{Kind: answerMessage, Nonce: c.name}, fields{To: c.peer.id}, []byte(description)}
	if !c.incoming {
		m.Kind, m.Echo, m.Detail = offerMessage, c.token, uint8(c.transport)
		if c.transport == viaServer {
			m.body = slices.Concat(c.server.From[:], m.body)
		}
	}
	h.signaler.send(m, c.via)
}

// call offers a direct connection. If there is none in use, it also offers a
// tunnel through a server that both share, which opens sooner and needs no UDP.
func (h *handshake) call(p *peer, r responder, via link.ID) {
	h.offer(&connection{peer: p, transport: direct, via: via, token: r.token})
	if p.reachable() {
		return
	}
	p.called(r.token)
	if route := h.hubs.routeTo(r.addresses); route != nil && p.pending[viaServer] == nil {
		h.offer(&connection{peer: p, transport: viaServer, via: via, token: r.token, server: route})
	}
}

func (h *handshake) offer(c *connection) {
	rand.Read(c.name[:])
	h.start(c, "")
}

// wants reports whether to call a peer directly. Of a pair in a tunnel, the lower id keeps trying.
func (h *handshake) wants(p *peer) bool {
	unconnected := !p.reachable() || p.active.transport != direct && h.peers.self.Compare(p.id) < 0
	return unconnected && p.pending[direct] == nil && !p.ignored() && h.admission.admits(p.id)
}

// callNextResponder calls the next member that replied by the hub, if that is due.
func (h *handshake) callNextResponder() {
	for r, due := h.search.next(); due; r, due = h.search.next() {
		if p := h.peers.all[r.id]; p != nil && !p.reachable() && h.wants(p) {
			h.call(p, r, byHub)
			h.search.called()
		}
	}
}

// pursue works toward a direct connection with a player whom we or a neighbour
// can reach, and settles meanwhile for a forwarded one.
func (h *handshake) pursue(p *peer) {
	if p.reachable() && p.active.transport == direct {
		return
	}
	carrier := h.peers.carrierTo(p.id)
	if p.reachable() && p.active.transport == viaServer {
		carrier = p.active
	}
	if carrier == nil {
		return
	}
	p.keep()
	if h.wants(p) && p.retry.try() {
		h.signaler.query(p.id, carrier.peer.id, nil)
	}
	wait := forwardAfter
	if carrier.transport == viaServer && p.pending[viaServer] == nil { // We may have no direct route to anybody.
		wait = 0
	}
	if token, due := p.takeFallback(wait); due {
		h.offer(&connection{peer: p, transport: forwarded, via: carrier.peer.id, token: token})
	}
}
