package signal

import (
	"bytes"
	"crypto/cipher"
	"crypto/rand"
	"slices"

	"golang.org/x/crypto/chacha20poly1305"
)

// An envelope is magic, topic, nonce, then the sealed message. It is the same
// in every version of Shoal, or two versions could not tell each other apart.
const (
	magic      = "SHL1"
	headerSize = len(magic) + 16
	nonceSize  = chacha20poly1305.NonceSizeX

	// MaxEnvelope is the size of a sealed MaxMessage.
	MaxEnvelope = headerSize + nonceSize + MaxMessage + chacha20poly1305.Overhead
)

// A nonce names one envelope.
type nonce [nonceSize]byte

type sealer struct {
	aead   cipher.AEAD
	header []byte
	mark   [8]byte // starts each of our nonces, so that an echo is known however late it comes
}

func newSealer(topic [16]byte, key [32]byte) *sealer {
	aead, _ := chacha20poly1305.NewX(key[:]) // It fails only on a key of another size.
	s := &sealer{aead: aead, header: append([]byte(magic), topic[:]...)}
	rand.Read(s.mark[:])
	return s
}

func (s *sealer) seal(plain []byte) []byte {
	var n nonce
	rand.Read(n[:])
	copy(n[:], s.mark[:])
	return s.aead.Seal(slices.Concat(s.header, n[:]), n[:], plain, s.header)
}

// open returns the message in an envelope that somebody else sealed with our key.
func (s *sealer) open(envelope []byte) (plain []byte, n nonce, ok bool) {
	rest, ours := bytes.CutPrefix(envelope, s.header)
	if !ours || len(rest) < nonceSize || len(envelope) > MaxEnvelope || bytes.HasPrefix(rest, s.mark[:]) {
		return nil, n, false
	}
	n = nonce(rest)
	plain, err := s.aead.Open(nil, n[:], rest[nonceSize:], s.header)
	return plain, n, err == nil
}
