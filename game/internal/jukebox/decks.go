package jukebox

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"shoal/game/internal/wire"
	"shoal/sound"
	"shoal/sound/song"
)

// deckCount is how many songs are being decoded: the one that is playing, and the next.
const deckCount = 2

// decks holds the streams of the first songs.
type decks struct {
	loaded []*deck
	closer tasks // since closing a stream waits for its decoder
}

// A deck plays one track.
type deck struct {
	track  wire.Track
	file   *songFile // nil for a built-in song
	gain   atomic.Pointer[float32]
	stream *song.Stream
	ready  bool
	err    error
}

// sameSound reports whether two tracks begin with the same sound.
func sameSound(a, b wire.Track) bool {
	return a.Builtin == b.Builtin && a.Hash == b.Hash && a.From == b.From
}

func (ds *decks) find(t wire.Track) *deck {
	for _, d := range ds.loaded {
		if sameSound(d.track, t) {
			return d
		}
	}
	return nil
}

// unload empties each deck for which gone is true.
func (ds *decks) unload(gone func(*deck) bool) {
	ds.loaded = slices.DeleteFunc(ds.loaded, func(d *deck) bool {
		if !gone(d) {
			return false
		}
		ds.closer.run(d.stream.Close)
		return true
	})
}

// load puts a track on a deck, to begin at that place in the song. A built-in one has no file or gain.
func (ds *decks) load(t wire.Track, at time.Duration, f *songFile, gain float32) {
	d := &deck{track: t, file: f}
	if d.gain.Store(&gain); f == nil {
		b, _ := sound.BuiltinNamed(t.Builtin)
		d.stream = b.Open()
	} else {
		d.stream = song.Open(f.manifest, f.open(), func() float32 { return *d.gain.Load() })
	}
	d.stream.Cue(at)
	ds.loaded = append(ds.loaded, d)
}

// step sees how the streams are doing, and marks the files that turned out to have changed.
func (ds *decks) step() {
	for _, d := range ds.loaded {
		if d.ready, d.err = d.ready || d.stream.Ready(), d.stream.Err(); errors.Is(d.err, song.ErrChanged) {
			d.file.changed = true
		}
	}
}
