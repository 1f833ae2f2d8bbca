package mesh

import (
	"crypto/ed25519"
	"encoding/binary"
	"slices"

	"shoal/net/internal/signal"
	"shoal/net/link"
)

// A messageKind is a step of the handshake.
type messageKind uint8

const (
	queryMessage    messageKind = iota // in every version
	mismatchMessage                    // in every version
	replyMessage
	refusalMessage
	offerMessage
	answerMessage
)

// A header begins a message. Its layout never changes, so that any two versions
// can tell each other that they differ: a mismatch is a bare header, which
// echoes the nonce of the query.
type header struct {
	Version uint16
	Kind    messageKind
	Nonce   nonce // a token in a query and a reply; the connection's name in an offer and an answer
}

// fields follow the header in this version.
type fields struct {
	Key    [ed25519.PublicKeySize]byte // the sender's
	To     link.ID                     // zero for anyone
	Echo   nonce                       // a token of the receiver's
	Detail uint8                       // a refusal's reason; an offer's transport
}

// A message is one signed step of the handshake.
type message struct {
	header
	fields
	body []byte // the ids that a query seeks; a reply's addresses; an offer's or an answer's description
}

// addressSize is that of an address at a server. One begins the body of an offer through that server.
const addressSize = len(signal.Address{})

// signatureContext keeps a message's signature from meaning anything else.
const signatureContext = "shoal handshake"

func (m message) from() link.ID { return link.IDOf(m.Key[:]) }

// sign returns the message's bytes, as sent by the holder of key.
func (m message) sign(key ed25519.PrivateKey) []byte {
	m.Version = link.Protocol
	copy(m.Key[:], key.Public().(ed25519.PublicKey))
	text := slices.Concat(encode(m.header), encode(m.fields), m.body)
	return append(text, ed25519.Sign(key, append([]byte(signatureContext), text...))...)
}

func encode[T header | fields](part T) []byte {
	b, _ := binary.Append(nil, binary.BigEndian, part) // Both have a fixed size, so it cannot fail.
	return b
}

func parseHeader(data []byte) (h header, ok bool) {
	_, err := binary.Decode(data, binary.BigEndian, &h)
	return h, err == nil
}

// parseMessage returns a message of this version that is for receiver or for
// anyone, if its signature holds.
func parseMessage(data []byte, receiver link.ID) (m message, ok bool) {
	end := len(data) - ed25519.SignatureSize
	if m.header, ok = parseHeader(data[:max(end, 0)]); !ok || m.Version != link.Protocol {
		return message{}, false
	}
	rest := data[binary.Size(m.header):end]
	n, err := binary.Decode(rest, binary.BigEndian, &m.fields)
	if err != nil || m.To != receiver && (m.To != link.ID{} || m.Kind != queryMessage) {
		return message{}, false
	}
	m.body = rest[n:]
	return m, ed25519.Verify(m.Key[:], append([]byte(signatureContext), data[:end]...), data[end:])
}

// forAnyone is the Detail of a query whose body is its sender's name.
const forAnyone = 1

// seeks reports whether a query wants a reply from id.
func (m message) seeks(id link.ID) bool {
	for sought := range slices.Chunk(m.body, len(id)) {
		if string(sought) == string(id[:]) {
			return true
		}
	}
	return len(m.body) == 0 || m.Detail == forAnyone
}
