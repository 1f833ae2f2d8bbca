package jukebox

import (
	"cmp"
	"context"
	"slices"

	"shoal/game/internal/jukebox/store"
	"shoal/game/internal/jukebox/swarm"
	"shoal/game/internal/wire"
)

const (
	cacheLimit = 1 << 30
	// How many bytes of the queue are fetched ahead. The songs on the decks are
	// fetched whatever their size.
	aheadOnDisk   = cacheLimit / 2
	aheadInMemory = 24 << 20
)

// A library has the sound of the queue's songs, or as much of each as has come.
// It stands between the swarm, which moves pieces, and the store, which keeps them.
type library struct {
	ctx      context.Context
	disk     tasks
	cache    *store.Cache // nil if there is none
	recent   store.Recent
	diskless bool // a piece could not be saved, and no whole song has been since
	files    map[[32]byte]*songFile
}

func newLibrary(ctx context.Context, cache string) *library {
	l := &library{ctx: ctx, diskless: cache == ""}
	if cache != "" {
		l.cache = store.NewCache(cache, cacheLimit)
	}
	return l
}

// file returns nil for a song that is built in, or is not being fetched.
func (l *library) file(t wire.Track) *songFile {
	if t.Builtin != "" {
		return nil
	}
	return l.files[t.Hash]
}

// keep opens as much of the queue as may be fetched, closes the rest, and
// returns what the swarm is to share.
func (l *library) keep(queue []wire.Track, mine originals) (shared []*swarm.Song) {
	budget := aheadOnDisk
	if l.diskless {
		budget = aheadInMemory
	}
	kept := map[[32]byte]*songFile{}
	for i, t := range queue {
		if t.Builtin != "" {
			continue
		}
		f, own := cmp.Or(kept[t.Hash], l.files[t.Hash]), mine.find(t.Hash)
		if own == nil && kept[t.Hash] == nil {
			if budget -= t.Size; budget < 0 && i >= deckCount {
				continue
			}
		}
		switch {
		case own != nil && (f == nil || f.own == nil && !f.whole()):
			f = ownFile(&l.disk, own, &l.recent)
		case f == nil:
			f = l.fetch(t.Hash, l.cache)
		}
		if kept[t.Hash] = f; f.pieces != nil && !f.contradicts(t) && !slices.Contains(shared, f.pieces) {
			shared = append(shared, f.pieces)
		}
	}
	for hash, f := range l.files {
		if kept[hash] != f {
			f.close()
		}
	}
	l.files = kept
	return shared
}

// fetch returns a song that is to come from the cache, if there is one, and from peers.
func (l *library) fetch(hash [32]byte, cache *store.Cache) *songFile {
	stored := store.NewSong(cache, hash)
	f := &songFile{disk: &l.disk, stored: stored, served: stored}
	l.disk.run(func() {
		manifest, intact := stored.Find(l.ctx)
		l.disk.post(func() { f.pieces, f.manifest, f.news = swarm.Fetched(hash, f, manifest, intact), manifest, true })
	})
	return f
}

// step takes in what the disk has done, and reports whether keep is due again. A song
// whose file has changed is fetched from the peers instead, and is among those that it returns.
func (l *library) step() (due bool, changed [][32]byte) {
	l.disk.finish()
	for hash, f := range l.files {
		if f.news && f.own == nil && !f.lost {
			l.diskless = f.inMemory || l.diskless && !f.whole()
		}
		if due, f.news = due || f.news || f.changed, false; f.changed {
			f.close()
			l.files[hash], changed = l.fetch(hash, nil), append(changed, hash)
			l.files[hash].lost = true
		}
	}
	return due, changed
}
