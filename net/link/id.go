package link

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
)

// ID names a player: the first 96 bits of the SHA-256 of an Ed25519 public
// key. The zero ID is nobody.
type ID [12]byte

// IDOf returns the ID that only the holder of key's private half can claim.
func IDOf(key ed25519.PublicKey) ID {
	sum := sha256.Sum256(key)
	return ID(sum[:len(ID{})])
}

// String returns the ID in lower-case hexadecimal.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// Compare orders IDs by their bytes, as cmp.Compare does numbers.
func (id ID) Compare(other ID) int { return bytes.Compare(id[:], other[:]) }
