package jukebox

import (
	"errors"
	"time"

	"shoal/game/internal/jukebox/store"
	"shoal/game/internal/jukebox/swarm"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// maxDiskJobs keeps a slow disk from piling up pieces in memory.
const maxDiskJobs = 128

// A songFile is one song's sound, on this machine or on its way. It is that song's swarm.Store.
type songFile struct {
	disk   *tasks
	own    *original   // if this player brought it
	stored *store.Song // otherwise
	served song.Pieces // from one of those; for the disk's worker only
	pieces *swarm.Song // nil until the cache has been searched

	manifest  *song.Manifest // nil until it has come, and has been stored
	since     time.Time      // when it was first planned for, after that
	unwritten int            // pieces that the disk has yet to take
	inMemory  bool           // the disk has refused one
	changed   bool           // it no longer holds what it did
	lost      bool           // it takes the place of one that changed
	news      bool           // one of those has changed, in a way that calls for a new plan
}

// ownFile returns a song that is read from the player's file.
func ownFile(disk *tasks, o *original, recent *store.Recent) *songFile {
	f := &songFile{disk: disk, own: o, served: recent.Original(o.extractor()), manifest: o.Manifest}
	f.pieces = swarm.Brought(f, o.Manifest)
	return f
}

// open returns the song's pieces, for one stream.
func (f *songFile) open() song.Pieces {
	if f.own != nil {
		return f.own.extractor()
	}
	return f.stored.Reader()
}

func (f *songFile) close() { f.disk.run(f.served.Close) }

// whole reports whether every piece can be read back.
func (f *songFile) whole() bool {
	return f.manifest != nil && f.pieces.Progress(nil) == 1 && f.unwritten == 0
}

// contradicts reports whether the manifest has come, and is not what the track promised.
func (f *songFile) contradicts(t wire.Track) bool {
	return f.pieces.Err() != nil || f.manifest != nil && (t.Size != f.manifest.Size() || t.Whole() != f.manifest.Length())
}

func (f *songFile) Put(piece int, data []byte) {
	f.unwritten++
	f.disk.run(func() {
		saved := f.stored.Put(piece, data)
		f.disk.post(func() {
			f.unwritten--
			f.news = f.news || piece == 0 || f.whole() || !saved && !f.inMemory
			f.manifest, f.inMemory = f.pieces.Manifest(), !saved
		})
	})
}

func (f *songFile) Drop(pieces []int) {
	f.disk.run(func() { f.stored.Drop(pieces) })
}

func (f *songFile) Load(piece int, loaded func([]byte)) {
	f.disk.run(func() {
		if data, err := f.served.Piece(piece); errors.Is(err, song.ErrChanged) {
			f.disk.post(func() { f.changed = true })
		} else {
			f.disk.post(func() { loaded(data) })
		}
	})
}

func (f *songFile) Busy() bool { return f.disk.backlog() >= maxDiskJobs }
