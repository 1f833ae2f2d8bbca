// Package shelf keeps the pieces of songs: in the file that a player brought,
// in a cache on disk, or in memory when the disk will not have them.
//
// Nothing read back is believed until it matches its hash. So the cache needs
// no lock and no index: two copies of the game that fetch one song write the
// same bytes to the same places, and a file that a crash or anything else has
// damaged is only a file with some pieces missing.
//
// Everything here may wait on the disk.
package shelf

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"

	"shoal/game/internal/wire"
)

// ErrChanged says that a piece is no longer where it was put or found.
var ErrChanged = errors.New("the file has changed or gone")

// A File is an open file that can be read anywhere.
type File interface {
	io.ReaderAt
	io.Closer
}

// A Record is one song's pieces, numbered as in package wire.
type Record struct {
	mu     sync.Mutex
	sleeve *wire.Sleeve
	memory map[int][]byte // the sleeve's bytes, and any piece that is not in the file
	file   File           // may be nil
	start  int64          // where in it the song's file begins

	cache *Cache // nil unless pieces may be written
	name  string
	disk  io.WriterAt // file, for as long as it takes what it is given
}

// Original returns the record of a song that is in a player's own file, and
// takes over the file.
func Original(file File, sleeve *wire.Sleeve) *Record {
	return &Record{sleeve: sleeve, memory: map[int][]byte{0: sleeve.Encode()}, file: file}
}

// Put keeps a piece that has been checked, and reports whether it is on disk.
// The first must be the sleeve.
func (r *Record) Put(piece int, data []byte) (saved bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if piece == 0 {
		r.sleeve, _ = wire.DecodeSleeve(data) // it has been checked
		r.memory[0] = data
		r.create(data)
		return r.disk != nil
	}
	if r.disk != nil {
		offset, _ := r.sleeve.Span(piece)
		if _, err := r.disk.WriteAt(data, r.start+int64(offset)); err == nil {
			return true
		}
	}
	r.disk, r.memory[piece] = nil, data
	return false
}

// Get returns a piece, which must not be changed.
func (r *Record) Get(piece int) ([]byte, error) { return r.get(piece, nil) }

// get reads into buffer if it can.
func (r *Record) get(piece int, buffer []byte) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if data := r.memory[piece]; data != nil {
		return data, nil
	}
	if r.file == nil {
		return nil, ErrChanged
	}
	offset, size := r.sleeve.Span(piece)
	if len(buffer) < size {
		buffer = make([]byte, size)
	}
	n, _ := r.file.ReadAt(buffer[:size], r.start+int64(offset)) // the hash is the judge
	if !r.sleeve.Matches(piece, buffer[:n]) {
		return nil, ErrChanged
	}
	return buffer[:n], nil
}

// Reader returns the song's file, for one goroutine, once every piece is in.
func (r *Record) Reader() *io.SectionReader {
	r.mu.Lock()
	defer r.mu.Unlock()
	size := r.sleeve.PieceSize()
	return io.NewSectionReader(&reader{record: r, buffer: make([]byte, size)}, 0, int64(r.sleeve.Size))
}

type reader struct {
	record *Record
	buffer []byte // one piece long
	piece  int
	data   []byte
}

// ReadAt relies on its SectionReader to keep it within the file.
func (r *reader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := int(offset) + n
		if piece := 1 + at/len(r.buffer); piece != r.piece {
			r.piece = 0
			if r.data, err = r.record.get(piece, r.buffer); err != nil {
				return n, err
			}
			r.piece = piece
		}
		n += copy(p[n:], r.data[at%len(r.buffer):])
	}
	return n, nil
}

// Close lets go of the pieces. Those in the cache stay there.
func (r *Record) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.file != nil {
		_ = r.file.Close() // whatever did not reach the disk will be fetched again
	}
	if r.cache != nil {
		delete(r.cache.open, r.name)
		if r.file != nil && r.disk == nil { // a full disk has better uses for the space
			_ = os.Remove(filepath.Join(r.cache.folder, r.name))
		}
	}
	r.file, r.disk, r.memory = nil, nil, nil
}
