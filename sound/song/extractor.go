package song

import (
	"io"
	"iter"
	"slices"

	"shoal/internal/lang"
	"shoal/sound/song/internal/container"
	"shoal/sound/song/internal/media"
)

// ErrChanged says that a piece is no longer where it was put or found.
var ErrChanged = lang.Errorf("the file has changed or gone")

// An Opener opens a song's file afresh.
type Opener func() (*io.SectionReader, io.Closer, error)

// An Extractor makes pieces from a song's file, and is for one goroutine at a
// time. It is quick to go forward. To go back, it reads the file from the start.
type Extractor struct {
	original *Original
	open     Opener

	cursor cursor
	next   func() (filePacket, bool) // nil while the file is closed
	close  func()
}

// Extractor returns Pieces of the song. It opens the file when one is first wanted.
func (o *Original) Extractor(open Opener) *Extractor { return &Extractor{original: o, open: open} }

// Piece fails with ErrChanged only if the file has lost that sound. New tags make no difference.
func (e *Extractor) Piece(piece int) ([]byte, error) {
	r, manifest := e.original.recipes[piece], e.original.Manifest
	if r.start.read < e.cursor.read {
		e.Close()
	}
	for range 2 { // the file may have been written again since it was opened
		if e.next == nil && !e.start() {
			break
		}
		data := append(slices.Grow([]byte(nil), manifest.PieceSize(piece)), r.header...)
		e.cursor = r.start
		for range r.packets {
			p, _ := e.next()
			data = appendPacket(data, p.packet)
		}
		intact := manifest.Matches(piece, data)
		if !intact || piece == manifest.Pieces() {
			e.Close()
		}
		if intact {
			return data, nil
		}
	}
	return nil, ErrChanged
}

func (e *Extractor) start() bool {
	file, closer, err := e.open()
	if err != nil {
		return false
	}
	track, err := container.Open(media.NewFile(file))
	if err != nil {
		_ = closer.Close()
		return false
	}
	next, stop := iter.Pull(e.cursor.packets(track))
	e.next, e.close = next, func() {
		stop()
		_ = closer.Close()
	}
	return true
}

// Close closes the file, until another piece is wanted.
func (e *Extractor) Close() {
	if e.next != nil {
		e.close()
		e.next, e.close = nil, nil
	}
}
