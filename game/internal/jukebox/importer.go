package jukebox

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/sound/song"
	"shoal/sound/song/playlist"
)

const (
	// maxReading bounds the files that wait to be read.
	maxReading = 1000
	// maxComplaints is how many of a folder's or a playlist's files are named as unplayable.
	maxComplaints = 3
)

// Brought is a song that has been read and can be queued, or why it cannot.
type Brought struct {
	Track wire.Track
	Err   error // names the file, the cause and the next step
}

// An importer turns this player's files, folders and playlists into tracks.
type importer struct {
	ctx     context.Context
	profile Profile
	worker  tasks
	added   []Source // since the last step
	sources int      // not yet finished, those included
	files   int      // still to come from the folder or playlist that is being read
	share   float64  // of the file that is being read
	brought []Brought
	songs   []*original // among those, since the last step
}

func (im *importer) add(source Source) {
	if im.sources >= maxReading {
		im.complain(source.explain(lang.Errorf("too many files are still being read: wait, then add it again")))
		return
	}
	im.added, im.sources = append(im.added, source), im.sources+1
}

func (im *importer) complain(err error) { im.brought = append(im.brought, Brought{Err: err}) }

// step gives the worker what was added, takes in its news, and returns the songs among that.
func (im *importer) step() (songs []*original) {
	if len(im.added) > 0 {
		im.worker.run(reader{im, im.added}.readAll)
		im.added = nil
	}
	im.worker.finish()
	songs, im.songs = im.songs, nil
	return songs
}

// A reader is the importer's work on the sources that were added at one time. It changes the importer only through post.
type reader struct {
	im      *importer
	sources []Source
}

func (r reader) post(then func()) { r.im.worker.post(then) }

// readAll keeps the order of sources that were named one by one.
// Those that were dropped or picked together came in
// no order of the player's, so they are put in an album's.
func (r reader) readAll() {
	sources := r.sources
	if len(sources) > 1 && !slices.ContainsFunc(sources, Source.named) {
		sources = slices.Collect(inAlbumOrder(unlisted(sources)))
		r.post(func() { r.im.sources -= len(r.sources) - len(sources) })
	}
	for _, source := range sources {
		read := r.readSong
		switch {
		case source.isFolder():
			read = r.readFolder
		case playlist.Is(source.Name):
			read = r.readPlaylist
		}
		r.complain(source, read(source))
		r.post(func() { r.im.sources, r.im.files = r.im.sources-1, 0 })
	}
}

// complain does nothing if there is no error.
func (r reader) complain(source Source, err error) {
	if err != nil {
		r.post(func() { r.im.complain(source.explain(err)) })
	}
}

func (r reader) readSong(file Source) error {
	defer r.post(func() { r.im.share = 0 })
	o, err := readOriginal(r.im.ctx, file, r.im.profile, func(share float64) { r.post(func() { r.im.share = share }) })
	if err == nil {
		r.post(func() {
			r.im.brought, r.im.songs = append(r.im.brought, Brought{Track: o.track}), append(r.im.songs, o)
		})
	}
	return err
}

var (
	errNoSongs   = lang.Errorf("there are no songs in it: %v", song.Supported)
	errTooMany   = lang.Errorf("the queue holds %d songs, so the rest were left out: add them later", wire.MaxQueue)
	errNoEntries = lang.Errorf("this playlist names no songs: add the songs themselves")

	errPassedOver = errors.New("not meant as a song")
)

// readEach reads a list of that many items until the queue would be full. It names
// the first few that cannot be played, and returns how many could and could not.
func readEach[T any](r reader, items iter.Seq[T], left int, read func(T) (Source, error)) (songs, faults int, err error) {
	for item := range items {
		if songs == wire.MaxQueue {
			return songs, faults, errTooMany
		}
		left--
		files := left // which changes again before the importer's next step
		r.post(func() { r.im.files = files })
		switch file, err := read(item); {
		case err == nil:
			songs++
		case !errors.Is(err, errPassedOver):
			if faults++; faults <= maxComplaints {
				r.complain(file, err)
			}
		}
	}
	return songs, faults, nil
}

// readFolder passes over covers, playlists and the like in silence, unless one is named as a song.
func (r reader) readFolder(folder Source) error {
	files, listErr := folder.files(r.im.ctx)
	songs, faults, err := readEach(r, inAlbumOrder(files), len(files), func(file Source) (Source, error) {
		err := r.readSong(file)
		if errors.Is(err, song.ErrNotSound) && !song.IsSongName(file.Name) {
			err = errPassedOver
		}
		return file, err
	})
	if listErr == nil && songs+faults == 0 {
		return errNoSongs
	}
	return cmp.Or(err, listErr)
}

func (r reader) readPlaylist(list Source) error {
	entries, err := list.entries()
	if err != nil {
		return err
	}
	f := finder{list, r.sources, map[string]map[string][]string{}}
	songs, faults, err := readEach(r, slices.Values(entries), len(entries), func(entry playlist.Entry) (Source, error) {
		if builtin := builtinNamed(entry.Path); builtin.Builtin != "" {
			r.post(func() { r.im.brought = append(r.im.brought, Brought{Track: builtin}) })
			return Source{}, nil
		}
		file, err := f.find(entry)
		switch {
		case err == nil:
			err = r.readSong(file)
		case entry.Optional:
			err = errPassedOver
		}
		return file, err
	})
	switch {
	case songs+faults == 0:
		return errNoEntries
	case err == nil && faults > maxComplaints:
		return lang.Errorf("%d more of its entries were left out too: check that the songs are where it says", faults-maxComplaints)
	}
	return err
}
