// Package redirect tells a member who calls at a room's former code what its
// current code is. Everyone who ever had the former code can listen, a removed
// player included, so the answer is sealed to the member who asked:
//
//	caller                                          player in the room
//	  │ ── any other signaling ──────────────────────▶ │
//	  │ ◀─ notice   the room has moved ─────────────── │
//	  │ ── request  a new X25519 key, signed ────────▶ │  is the signer a member?
//	  │ ◀─ reply    the code, signed, then sealed ──── │  if not, a refusal
//
// The package does no I/O. docs/dev/removal.md gives the bytes.
package redirect

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"slices"

	"golang.org/x/crypto/nacl/box"
	"golang.org/x/time/rate"

	"shoal/net/link"
)

// prefix begins each message. The handshake's messages begin with a version, which is never zero.
const prefix = "\x00\x00R"

// The kinds of message, in the byte after the prefix.
const (
	notice byte = iota
	request
	reply
	refusal
)

const boxKeySize = 32

// Is reports whether a signaling message is one of this package's.
func Is(message []byte) bool {
	return len(message) > len(prefix) && bytes.HasPrefix(message, []byte(prefix))
}

func encode(kind byte, parts ...[]byte) []byte {
	return append(append([]byte(prefix), kind), slices.Concat(parts...)...)
}

func decode(message []byte) (kind byte, body []byte) {
	return message[len(prefix)], message[len(prefix)+1:]
}

// sign returns a public key, a signature and then text. The signature also covers
// the message's kind and the former code, so that it is of no use in another room.
func sign(key ed25519.PrivateKey, kind byte, former string, text []byte) []byte {
	return slices.Concat(key.Public().(ed25519.PublicKey), ed25519.Sign(key, signedBytes(kind, former, text)), text)
}

func verify(signed []byte, kind byte, former string) (signer link.ID, text []byte, ok bool) {
	const head = ed25519.PublicKeySize + ed25519.SignatureSize
	if len(signed) < head {
		return link.ID{}, nil, false
	}
	key, signature, text := signed[:ed25519.PublicKeySize], signed[ed25519.PublicKeySize:head], signed[head:]
	return link.IDOf(key), text, ed25519.Verify(key, signedBytes(kind, former, text), signature)
}

func signedBytes(kind byte, former string, text []byte) []byte {
	return slices.Concat([]byte("shoal redirect"), []byte{kind}, []byte(former), []byte{0}, text)
}

// A Caller is a player who takes a code to be current.
type Caller struct {
	key             ed25519.PrivateKey
	code            string
	public, private *[boxKeySize]byte
	requests        *rate.Limiter
}

// NewCaller returns the caller at a code's four words.
func NewCaller(key ed25519.PrivateKey, code string) *Caller {
	public, private, _ := box.GenerateKey(rand.Reader) // The system's random source does not fail.
	return &Caller{key, code, public, private, rate.NewLimiter(1, 1)}
}

// An Outcome is what a Caller makes of a message. At most one field is set.
type Outcome struct {
	Send       []byte
	Redirected *link.Redirected
	Refused    bool // anybody with the code can say so
}

// Hear takes a message for which [Is] holds.
func (c *Caller) Hear(message []byte) Outcome {
	switch kind, body := decode(message); kind {
	case notice:
		if c.requests.Allow() {
			return Outcome{Send: encode(request, sign(c.key, request, c.code, c.public[:]))}
		}
	case reply:
		signed, _ := box.OpenAnonymous(nil, body, c.public, c.private)
		signer, text, ok := verify(signed, reply, c.code)
		if code, forUs := bytes.CutPrefix(text, c.public[:]); ok && forUs {
			return Outcome{Redirected: &link.Redirected{By: signer, Code: string(code)}}
		}
	case refusal:
		return Outcome{Refused: bytes.Equal(body, c.public[:])}
	}
	return Outcome{}
}

// An Answerer is a player in the room who listens at one of its former codes.
type Answerer struct {
	key                        ed25519.PrivateKey
	former                     string
	notices, refusals, replies *rate.Limiter
}

// NewAnswerer returns the answerer at a former code's four words.
func NewAnswerer(key ed25519.PrivateKey, former string) *Answerer {
	// Replies are limited to what a full room that returns at once needs.
	return &Answerer{key, former, rate.NewLimiter(1, 2), rate.NewLimiter(1, 2), rate.NewLimiter(4, link.MaxPlayers)}
}

// Notice returns the message that says that the room has moved, or nil if one has just gone.
func (a *Answerer) Notice() []byte {
	if !a.notices.Allow() {
		return nil
	}
	return encode(notice)
}

// Answer returns what to send in answer to any message at the former code, or nil.
func (a *Answerer) Answer(message []byte, codes link.Codes) []byte {
	if !Is(message) {
		return a.Notice()
	}
	kind, body := decode(message)
	if kind != request {
		return nil
	}
	caller, boxKey, ok := verify(body, request, a.former)
	switch {
	case !ok || len(boxKey) != boxKeySize:
		return nil
	case !slices.Contains(codes.Members, caller):
		if !a.refusals.Allow() { // Strangers must not use up the replies.
			return nil
		}
		return encode(refusal, boxKey)
	case !a.replies.Allow():
		return nil
	}
	signed := sign(a.key, reply, a.former, slices.Concat(boxKey, []byte(codes.Current)))
	sealed, _ := box.SealAnonymous(nil, signed, (*[boxKeySize]byte)(boxKey), rand.Reader)
	return encode(reply, sealed)
}
