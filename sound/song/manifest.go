package song

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sort"
	"time"

	"shoal/internal/lang"
	"shoal/sound/song/internal/container"
)

const (
	// MaxPieces is the most pieces that a song's sound is cut into.
	MaxPieces = 1023
	// MaxManifest is the size of the largest encoded Manifest, in bytes.
	MaxManifest = 1 + MaxPieces*manifestEntrySize

	manifestVersion   = 3 // 1 and 2 described a whole file
	manifestEntrySize = 41
	maxPieceSize      = 2 * container.MaxPacket
	maxFrames         = Rate * 60 * 60 * 2 // MaxLength
)

// A Manifest lists the pieces of a song's sound, which are numbered from 1. It
// depends on nothing else in the song's file, and never changes.
type Manifest struct {
	entries []manifestEntry // by number: the first stands for the start of the song
}

type manifestEntry struct {
	Size     uint32
	End      uint32 // in frames at Rate, from the start of the song
	HasSetup bool   // it begins a part, and the rest of the part cannot be decoded without it
	Hash     [32]byte
}

// Encode returns the manifest as it is sent and stored.
func (m *Manifest) Encode() []byte {
	data, _ := binary.Append([]byte{manifestVersion}, binary.BigEndian, m.entries[1:]) // fails only for a type of no fixed size
	return data
}

var errBadManifest = lang.Errorf("what came with the song makes no sense: add it again, or update Shoal")

// DecodeManifest reads what Encode wrote. It is safe on any bytes, and a manifest
// that lies about its pieces gives the wrong sound and nothing worse.
func DecodeManifest(data []byte) (*Manifest, error) {
	if len(data) <= manifestEntrySize || len(data) > MaxManifest || data[0] != manifestVersion {
		return nil, errBadManifest
	}
	m := &Manifest{make([]manifestEntry, 1+len(data)/manifestEntrySize)}
	_, err := binary.Decode(data[1:], binary.BigEndian, m.entries[1:])
	valid := err == nil && slices.Equal(m.Encode(), data) && m.entries[1].HasSetup && m.frames() > 0 && m.frames() <= maxFrames
	for i, e := range m.entries[1:] {
		valid = valid && e.Size > 0 && e.Size <= maxPieceSize && e.End >= m.entries[i].End
	}
	if !valid {
		return nil, errBadManifest
	}
	return m, nil
}

// Hash names the song.
func (m *Manifest) Hash() [32]byte { return sha256.Sum256(m.Encode()) }

// Pieces returns how many there are, which is the number of the last.
func (m *Manifest) Pieces() int { return len(m.entries) - 1 }

// PieceSize returns the size of a piece, in bytes.
func (m *Manifest) PieceSize(piece int) int { return int(m.entries[piece].Size) }

// Offset returns the size of all the pieces before that one.
func (m *Manifest) Offset(piece int) (size int) {
	for _, e := range m.entries[:piece] {
		size += int(e.Size)
	}
	return size
}

// Size returns the size of all the pieces.
func (m *Manifest) Size() int { return m.Offset(len(m.entries)) }

// Matches reports whether data is that piece.
func (m *Manifest) Matches(piece int, data []byte) bool {
	return piece >= 1 && piece <= m.Pieces() && len(data) == m.PieceSize(piece) && sha256.Sum256(data) == m.entries[piece].Hash
}

// Length is in whole microseconds.
func (m *Manifest) Length() time.Duration {
	return time.Duration(m.frames()*1e6/Rate) * time.Microsecond
}

func (m *Manifest) frames() int64 { return m.end(m.Pieces()) }

func (m *Manifest) end(piece int) int64 { return int64(m.entries[piece].End) }

// pieceAt returns the piece that holds a frame, or else the last.
func (m *Manifest) pieceAt(frame int64) int {
	return 1 + sort.Search(m.Pieces()-1, func(i int) bool { return m.end(i+1) > frame })
}

// partOf returns the first and the last piece of the part that a piece is in.
func (m *Manifest) partOf(piece int) (first, last int) {
	first, last = piece, piece
	for !m.entries[first].HasSetup {
		first--
	}
	for last < m.Pieces() && !m.entries[last+1].HasSetup {
		last++
	}
	return first, last
}

// Needs returns the pieces that a Stream reads to play a stretch of the song, in order.
func (m *Manifest) Needs(from, to time.Duration) []int {
	pieceAt := func(at time.Duration) int { return m.pieceAt(int64(at.Seconds() * Rate)) }
	first := pieceAt(from - streamBehind - chunkTime)
	setup, _ := m.partOf(first)
	pieces := []int{setup}
	// The piece before leads the codec in, and the resampler looks a little ahead.
	for piece := max(first-1, setup+1); piece <= pieceAt(to+streamReady+chunkTime); piece++ {
		pieces = append(pieces, piece)
	}
	return pieces
}
