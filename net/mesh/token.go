package mesh

import (
	"crypto/rand"
	"encoding/binary"
	"maps"
	"time"

	"shoal/net/link"
)

// tokenLife outlasts a whole join, and a hub's repeating of what it could not send.
const tokenLife = 20 * time.Second

// A nonce is a token, or the random name of a connection.
type nonce [16]byte

// tokens proves messages fresh: one that echoes a token was sent after the token
// was issued. A token is this node's random prefix, then a serial, which is the
// time of issue by this node's own clock. So nothing is stored for each one.
type tokens struct {
	prefix [8]byte
	began  time.Time
	last   time.Duration
	spent  map[tokenUse]time.Duration // the highest serial
}

// A tokenUse is what a token can be spent on, once: one peer's reply, or its offer by one transport.
type tokenUse struct {
	peer      link.ID
	kind      messageKind
	transport transport
}

func newTokens() *tokens {
	t := &tokens{began: time.Now(), spent: map[tokenUse]time.Duration{}}
	rand.Read(t.prefix[:])
	return t
}

func (t *tokens) issue() nonce {
	t.last = max(t.last+1, time.Since(t.began))
	return nonce(binary.BigEndian.AppendUint64(t.prefix[:], uint64(t.last)))
}

func (t *tokens) fresh(token nonce) bool { return t.serial(token) != 0 }

// serial returns a token's serial, or zero unless it is ours and still fresh.
func (t *tokens) serial(token nonce) time.Duration {
	serial := time.Duration(binary.BigEndian.Uint64(token[len(t.prefix):]))
	if [8]byte(token[:]) != t.prefix || serial <= 0 || serial > t.last || t.expired(serial) {
		return 0
	}
	return serial
}

func (t *tokens) expired(serial time.Duration) bool { return time.Since(t.began)-serial > tokenLife }

// spend reports whether a token is fresh and unspent, and spends it and every earlier one.
func (t *tokens) spend(token nonce, use tokenUse) bool {
	serial := t.serial(token)
	if serial <= t.spent[use] {
		return false
	}
	t.spent[use] = serial
	return true
}

// cancelOffers makes every token so far worthless in a peer's offers by a transport.
func (t *tokens) cancelOffers(peer link.ID, by transport) {
	t.spent[tokenUse{peer, offerMessage, by}] = t.last
}

func (t *tokens) forgetExpired() {
	maps.DeleteFunc(t.spent, func(_ tokenUse, serial time.Duration) bool { return t.expired(serial) })
}
