package localstore

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"

	"golang.org/x/crypto/chacha20poly1305"
)

// A Secret unlocks a player's files.
type Secret [32]byte

// KeyHeader is the HTTP header in which a friend's game sends [GuestSecret]'s result, in base64.
const KeyHeader = "Shoal-Storage-Key"

// GuestSecret is what a friend's game answers to a browser that sends its salt. The
// secret is the same on every evening, and is encrypted under the key of this evening's
// room: so a server that has stolen the salt gains nothing by asking without the code.
func GuestSecret(friend ed25519.PrivateKey, salt string, roomKey [32]byte) []byte {
	secret := derive(friend.Seed(), "guest "+salt)
	return derive(roomKey[:], "answer").encrypt(secret[:], salt)
}

// OpenGuestSecret reads an answer of GuestSecret, if it was made for that salt and room.
func OpenGuestSecret(answer []byte, salt string, roomKey [32]byte) (Secret, bool) {
	return derive(roomKey[:], "answer").decryptSecret(answer, salt)
}

// RoomSecret is for a site that is no friend's game, where the room's code is the only secret there is.
func RoomSecret(roomKey [32]byte) Secret { return derive(roomKey[:], "room") }

func derive(key []byte, purpose string) Secret {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte("shoal storage " + purpose))
	return Secret(mac.Sum(nil))
}

// encrypt returns a random nonce and the ciphertext, which opens only with the same label.
func (s Secret) encrypt(plain []byte, label string) []byte {
	aead, _ := chacha20poly1305.NewX(s[:]) // It fails only on a key of another size.
	nonce := make([]byte, aead.NonceSize())
	rand.Read(nonce)
	return aead.Seal(nonce, nonce, plain, []byte(label))
}

func (s Secret) decrypt(sealed []byte, label string) ([]byte, bool) {
	aead, _ := chacha20poly1305.NewX(s[:])
	if len(sealed) < aead.NonceSize() {
		return nil, false
	}
	plain, err := aead.Open(nil, sealed[:aead.NonceSize()], sealed[aead.NonceSize():], []byte(label))
	return plain, err == nil
}

func (s Secret) decryptSecret(sealed []byte, label string) (Secret, bool) {
	plain, ok := s.decrypt(sealed, label)
	if !ok || len(plain) != len(s) {
		return Secret{}, false
	}
	return Secret(plain), true
}
