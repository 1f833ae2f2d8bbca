//go:build !js

package store

// MostHeld is how much of one song is kept when the disk will not have it.
const MostHeld = 12 << 20

// A held piece is one that is not on the disk.
type held []byte

func hold(data []byte) held { return data }

// read returns the piece, which must not be changed.
func (h held) read() ([]byte, error) { return h, nil }
