package mesh

import (
	"crypto/ed25519"

	"golang.org/x/time/rate"

	"shoal/net/internal/recent"
	"shoal/net/link"
)

const (
	// Replies to knocks are limited to what a whole room that arrives at once needs.
	replyRate  = 50 // a second
	replyBurst = 200
	// A knock echoes no ticket, so only remembering the latest keeps a replayed
	// one from drawing a reply each time.
	knocksKept = 2048
)

// byHub, in place of the id of a player who carries a letter, means the signaling hub.
var byHub link.ID

// mail signs letters and sends them, by the hub or by way of a neighbour.
type mail struct {
	key     ed25519.PrivateKey
	peers   *peers
	publish func(letter []byte) // by the hub
	tickets *tickets
	knocks  recent.Set[nonce]
	replies *rate.Limiter
}

func newMail(key ed25519.PrivateKey, peers *peers, publish func([]byte)) *mail {
	return &mail{
		key: key, peers: peers, publish: publish, tickets: newTickets(),
		knocks: recent.Set[nonce]{Keep: knocksKept}, replies: rate.NewLimiter(replyRate, replyBurst),
	}
}

func (m *mail) post(l letter, via link.ID) {
	if via == byHub {
		m.publish(l.sign(m.key))
	} else if carrier := m.peers.neighbour(via); carrier != nil {
		carrier.pass(link.Reliable, frame{kind: carryFrame, peer: l.To, body: l.sign(m.key)})
	}
}

// knock asks for a ticket: of one player, by way of a neighbour, or by the hub
// of those sought, or if none is, of anyone.
func (m *mail) knock(to, via link.ID, sought []byte) {
	m.post(letter{header{Kind: knockLetter, Nonce: m.tickets.issue()}, heading{To: to}, sought}, via)
}

// mayReply reports whether a knock is new, and not one too many.
func (m *mail) mayReply(knock header) bool { return m.knocks.Add(knock.Nonce) && m.replies.Allow() }

// welcome answers a knock with a ticket.
func (m *mail) welcome(knock letter, via link.ID) {
	m.post(letter{header{Kind: hereLetter, Nonce: m.tickets.issue()}, heading{To: knock.from(), Echo: knock.Nonce}, nil}, via)
}

// refuse answers a knock or an offer with the reason why not.
func (m *mail) refuse(l letter, why refusal, via link.ID) {
	m.post(letter{header{Kind: refusalLetter}, heading{To: l.from(), Echo: l.Nonce, Note: uint8(why)}, nil}, via)
}

// mismatch answers a knock of another version.
func (m *mail) mismatch(knock header) {
	m.publish(encode(header{link.Protocol, mismatchLetter, knock.Nonce}))
}
