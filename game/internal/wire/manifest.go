package wire

import (
	"crypto/sha256"
	"time"
)

// A Manifest describes a song's file. A Track's Hash is the SHA-256 of its
// bytes, so whoever passes it on can change nothing.
//
// Version 1 holds the song's beats, and version 2 a Guide.
type Manifest struct {
	Size   int
	Length time.Duration
	Hashes [][32]byte // the SHA-256 of each piece of the file

	Chart Chart  // version 1 only
	Guide []byte // version 2 only: see song.Guide
}

// The versions of a manifest.
const (
	withBeats = 1 + iota
	withGuide
)

const (
	// MaxManifest is more than the size of the largest manifest.
	MaxManifest = 56 << 10

	maxGuide = 16 << 10

	minPiece = 32 << 10
	maxPiece = 1 << 20
)

// Newer reports whether the manifest is of version 2.
func (m *Manifest) Newer() bool { return len(m.Guide) > 0 }

// Describes reports whether the manifest is of a song like the track.
func (m *Manifest) Describes(t Track) bool { return t.Size == m.Size && t.Whole() == m.Length }

// PieceSize returns the size of every piece of the file but the last.
func (m *Manifest) PieceSize() int {
	size := minPiece
	for m.Size > size*(MaxPieces-1) {
		size *= 2
	}
	return size
}

// PieceAt returns the piece that holds that byte of the file.
func (m *Manifest) PieceAt(offset int) int { return 1 + offset/m.PieceSize() }

// Span returns where in the file a piece, counted from 1, begins, and its size.
func (m *Manifest) Span(piece int) (offset, size int) {
	offset = (piece - 1) * m.PieceSize()
	return offset, min(m.PieceSize(), m.Size-offset)
}

// Matches reports whether data is that piece of the file.
func (m *Manifest) Matches(piece int, data []byte) bool {
	if piece < 1 || piece > len(m.Hashes) {
		return false
	}
	_, size := m.Span(piece)
	return len(data) == size && sha256.Sum256(data) == m.Hashes[piece-1]
}

func (m *Manifest) code(c *coder) {
	version := withBeats
	if m.Newer() {
		version = withGuide
	}
	count(c, &version, withGuide)
	count(c, &m.Size, MaxSongSize)
	count(c, &m.Length, MaxSongLength)
	if version == withBeats {
		m.Chart.code(c, m.Length, false)
	} else {
		c.bytes(&m.Guide, maxGuide)
		c.require(version == withGuide && m.Newer() && m.Length > 0)
	}
	list(c, &m.Hashes, MaxPieces-1, func(hash *[32]byte, c *coder) { c.raw(hash[:]) })
	c.require(m.Size > 0 && len(m.Hashes) == (m.Size+m.PieceSize()-1)/m.PieceSize())
}

// Encode returns the manifest's bytes.
func (m *Manifest) Encode() []byte {
	var c coder
	m.code(&c)
	return c.buf
}

// DecodeManifest is the inverse of Encode.
func DecodeManifest(data []byte) (*Manifest, error) {
	if len(data) >= MaxManifest {
		return nil, errImpossible
	}
	m := new(Manifest)
	if err := readWhole(data, m.code); err != nil {
		return nil, err
	}
	return m, nil
}
