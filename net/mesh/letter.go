package mesh

import (
	"crypto/ed25519"
	"encoding/binary"
	"slices"

	"shoal/net/link"
)

// A letterKind is a step of the handshake.
type letterKind uint8

const (
	knockLetter    letterKind = iota // in every version
	mismatchLetter                   // in every version
	hereLetter
	refusalLetter
	offerLetter
	answerLetter
)

// A header begins a letter. Its layout never changes, so that any two versions
// can tell each other that they differ: a mismatch is a bare header, which
// echoes the nonce of the knock.
type header struct {
	Version uint16
	Kind    letterKind
	Nonce   nonce // a ticket in a knock and a here; the call's name in an offer and an answer
}

// A heading follows the header in this version.
type heading struct {
	Key  [ed25519.PublicKeySize]byte // the writer's
	To   link.ID                     // zero for anyone
	Echo nonce                       // a ticket of the reader's
	Note uint8                       // a refusal's reason; an offer's way
}

// A letter is one signed message of the handshake.
type letter struct {
	header
	heading
	body []byte // the ids that a knock seeks; an offer's or an answer's description
}

// signatureContext keeps a letter's signature from meaning anything else.
const signatureContext = "shoal letter"

func (l letter) from() link.ID { return link.IDOf(l.Key[:]) }

// sign returns the letter's bytes, as written by the holder of key.
func (l letter) sign(key ed25519.PrivateKey) []byte {
	l.Version = link.Protocol
	copy(l.Key[:], key.Public().(ed25519.PublicKey))
	text := slices.Concat(encode(l.header), encode(l.heading), l.body)
	return append(text, ed25519.Sign(key, append([]byte(signatureContext), text...))...)
}

func encode[T header | heading](fields T) []byte {
	b, _ := binary.Append(nil, binary.BigEndian, fields) // Both have a fixed size, so it cannot fail.
	return b
}

func parseHeader(message []byte) (h header, ok bool) {
	_, err := binary.Decode(message, binary.BigEndian, &h)
	return h, err == nil
}

// parseLetter returns a letter of this version that is for reader or for
// anyone, if its signature holds.
func parseLetter(message []byte, reader link.ID) (l letter, ok bool) {
	end := len(message) - ed25519.SignatureSize
	if l.header, ok = parseHeader(message[:max(end, 0)]); !ok || l.Version != link.Protocol {
		return letter{}, false
	}
	rest := message[binary.Size(l.header):end]
	n, err := binary.Decode(rest, binary.BigEndian, &l.heading)
	if err != nil || l.To != reader && (l.To != link.ID{} || l.Kind != knockLetter) {
		return letter{}, false
	}
	l.body = rest[n:]
	return l, ed25519.Verify(l.Key[:], append([]byte(signatureContext), message[:end]...), message[end:])
}

// seeks reports whether a knock wants an answer from id.
func (l letter) seeks(id link.ID) bool {
	for sought := range slices.Chunk(l.body, len(id)) {
		if string(sought) == string(id[:]) {
			return true
		}
	}
	return len(l.body) == 0
}
