package mesh

import (
	"crypto/ed25519"

	"golang.org/x/time/rate"

	"shoal/net/internal/recent"
	"shoal/net/internal/signal"
	"shoal/net/link"
)

const (
	// Replies to queries are limited to what a whole room that arrives at once needs.
	replyRate  = 50 // a second
	replyBurst = 200
	// A query echoes no token, so only remembering the latest keeps a replayed
	// one from drawing a reply each time.
	queriesKept = 2048
)

// byHub, in place of the id of a player who carries a message, means the signaling hub.
var byHub link.ID

// A signaler signs the handshake's messages and sends them, by the hub or through a neighbour.
type signaler struct {
	key     ed25519.PrivateKey
	peers   *peers
	publish func(data []byte) // by the hub
	tokens  *tokens
	queries recent.Set[nonce]
	replies *rate.Limiter
}

func newSignaler(key ed25519.PrivateKey, peers *peers, publish func([]byte)) *signaler {
	return &signaler{
		key: key, peers: peers, publish: publish, tokens: newTokens(),
		queries: recent.Set[nonce]{Keep: queriesKept}, replies: rate.NewLimiter(replyRate, replyBurst),
	}
}

func (s *signaler) send(m message, via link.ID) {
	switch carrier := s.peers.neighbour(via); {
	case via == byHub:
		s.publish(m.sign(s.key))
	case carrier == nil:
	case via == m.To: // The two are connected already, and want a better route.
		carrier.forward(link.Reliable, frame{kind: carriedFrame, peer: s.peers.self, body: m.sign(s.key)})
	default:
		carrier.forward(link.Reliable, frame{kind: carryFrame, peer: m.To, body: m.sign(s.key)})
	}
}

// query asks for a token. Through a neighbour it asks one player. By the hub it
// asks those who are sought.
func (s *signaler) query(to, via link.ID, sought []byte) {
	s.send(message{header{Kind: queryMessage, Nonce: s.tokens.issue()}, fields{To: to}, sought}, via)
}

// queryAnyone asks any member, by the hub. It names the player, for the leader of a locked room.
func (s *signaler) queryAnyone(name string) {
	s.send(message{header{Kind: queryMessage, Nonce: s.tokens.issue()}, fields{Detail: forAnyone}, []byte(name)}, byHub)
}

// mayReply reports whether a query is new, and not one too many.
func (s *signaler) mayReply(query header) bool {
	return s.queries.Add(query.Nonce) && s.replies.Allow()
}

// reply answers a query with a token, and our address at each server.
func (s *signaler) reply(query message, addresses []signal.Address, via link.ID) {
	m := message{header{Kind: replyMessage, Nonce: s.tokens.issue()}, fields{To: query.from(), Echo: query.Nonce}, nil}
	for _, address := range addresses {
		m.body = append(m.body, address[:]...)
	}
	s.send(m, via)
}

// refuse answers a query or an offer with the reason why not.
func (s *signaler) refuse(m message, why refusal, via link.ID) {
	s.send(message{header{Kind: refusalMessage}, fields{To: m.from(), Echo: m.Nonce, Detail: uint8(why)}, nil}, via)
}

// mismatch answers a query of another version.
func (s *signaler) mismatch(query header) {
	s.publish(encode(header{link.Protocol, mismatchMessage, query.Nonce}))
}
