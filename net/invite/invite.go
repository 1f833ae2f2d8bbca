// Package invite makes and reads room codes. A code is four words that are easy
// to say over a call, and it is the room's only secret: the topic on which
// players meet and the key that seals what they say there both come from it.
package invite

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"strings"

	"golang.org/x/crypto/argon2"
)

// length is how many words make a code: 40 bits, at ten to the word.
const length = 4

// A Code names a room, and may name the server at which to find it. Codes are
// comparable, and the zero Code is no code.
type Code struct {
	words  string // lower case, joined by hyphens
	server string
}

// New returns a random code. The server may be empty.
func New(server string) Code {
	var dice [2 * length]byte
	rand.Read(dice[:])
	var picked [length]string
	for i := range picked {
		picked[i] = words[int(binary.BigEndian.Uint16(dice[2*i:]))%len(words)]
	}
	return Code{strings.Join(picked[:], "-"), server}
}

// String returns "word-word-word-word", then "@server" if there is one.
func (c Code) String() string {
	if c.server == "" {
		return c.words
	}
	return c.words + "@" + c.server
}

// Words returns the four words, joined by hyphens.
func (c Code) Words() string { return c.words }

// Server returns the address after the "@", or "".
func (c Code) Server() string { return c.server }

// At returns the code for the same room at another server.
func (c Code) At(server string) Code { return Code{c.words, server} }

// Keys returns the topic on which the room's players meet and the key that
// seals their signaling. The server is no part of either.
//
// It takes 64 MiB and about a tenth of a second, on purpose: whoever sees a
// topic must pay that for each of 2^40 guesses. It never changes between
// versions, or two versions could not tell each other that they differ.
func (c Code) Keys() (topic [16]byte, key [32]byte) {
	both, err := hkdf.Key(sha256.New, c.stretch(), nil, "shoal topic and key", len(topic)+len(key))
	if err != nil {
		panic(err) // only a length beyond 8,160 bytes is refused
	}
	return [16]byte(both), [32]byte(both[len(topic):])
}

func (c Code) hash() []byte {
	const passes, kibibytes, lanes, size = 3, 64 << 10, 4, 32
	return argon2.IDKey([]byte(c.words), []byte("shoal room code"), passes, kibibytes, lanes, size)
}
