// Package store keeps the pieces of songs: in a cache on disk, in memory when
// the disk will not have them, or in the file that a player brought.
//
// Nothing read back is believed until it matches its hash. So the cache needs
// no lock and no index: two copies of the game that fetch one song write the
// same bytes to the same places, and a file that a crash or anything else has
// damaged is only a file with some pieces missing.
//
// Everything here may wait on the disk, unless it says otherwise.
package store

import (
	"io"
	"os"
	"sync"

	"shoal/sound/song"
)

// A Song is those pieces of a friend's song that have come. Piece 0 is its manifest.
type Song struct {
	mu       sync.Mutex
	manifest *song.Manifest
	arrived  [1 + song.MaxPieces]bool
	memory   map[int]held // the pieces that are not in the file
	file     *os.File     // may be nil
	start    int64        // where in it the first piece begins

	cache *Cache // nil unless pieces may be written
	hash  [32]byte
	disk  io.WriterAt // file, for as long as it takes what it is given
}

// NewSong returns an empty song, and does not wait. With no cache, it will not use the disk.
func NewSong(cache *Cache, hash [32]byte) *Song {
	return &Song{cache: cache, hash: hash, memory: map[int]held{}}
}

// Put keeps a piece that has been checked, and reports whether it is on disk.
// The first must be the manifest.
func (s *Song) Put(piece int, data []byte) (saved bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.arrived[piece] = true; piece == 0 {
		s.manifest, _ = song.DecodeManifest(data) // it has been checked
		s.create(data)
		return s.disk != nil
	}
	if s.disk != nil {
		if _, err := s.disk.WriteAt(data, s.start+int64(s.manifest.Offset(piece))); err == nil {
			return true
		}
	}
	s.disk, s.memory[piece] = nil, hold(data)
	return false
}

// Piece returns one, from 1, which must not be changed. It fails with song.ErrNotArrived or song.ErrChanged.
func (s *Song) Piece(piece int) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.arrived[piece] {
		return nil, song.ErrNotArrived
	}
	if held, ok := s.memory[piece]; ok {
		return held.read()
	}
	return s.readFile(piece)
}

func (s *Song) readFile(piece int) ([]byte, error) {
	data := make([]byte, s.manifest.PieceSize(piece))
	if s.file != nil {
		_, _ = s.file.ReadAt(data, s.start+int64(s.manifest.Offset(piece))) // the hash is the judge
	}
	if !s.manifest.Matches(piece, data) {
		return nil, song.ErrChanged
	}
	return data, nil
}

// Reader returns the pieces for a stream, which may close them and leave the song open. It does not wait.
func (s *Song) Reader() song.Pieces { return reader{s} }

type reader struct{ *Song }

func (reader) Close() {}

// Close lets go of the pieces. Those in the cache stay there.
func (s *Song) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file != nil {
		_ = s.file.Close() // whatever did not reach the disk will be fetched again
	}
	if s.cache != nil {
		delete(s.cache.open, s.path())
		if s.file != nil && s.disk == nil { // a full disk has better uses for the space
			_ = os.Remove(s.path())
		}
	}
	s.file, s.disk, s.memory = nil, nil, nil
}

// Drop frees the memory of those pieces, which must then be put again before they are read.
func (s *Song) Drop(pieces []int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, piece := range pieces {
		s.arrived[piece] = false
		delete(s.memory, piece)
	}
}
