package jukebox

import (
	"context"
	"errors"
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

// imported is the news of one file.
type imported struct {
	song     *original
	builtin  wire.Track // instead of a song, from a playlist
	err      error
	left     int     // files after this one in its folder or playlist
	finished int     // sources of which there is no more to say
	share    float64 // if above zero, the only news: the file has been read this far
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
		r := reader{im.ctx, im.profile, im.added, func(news imported) { im.worker.post(func() { im.hear(news) }) }}
		im.added = nil
		im.worker.run(func() func() {
			r.readAll()
			return nil
		})
	}
	im.worker.finish()
	songs, im.songs = im.songs, nil
	return songs
}

func (im *importer) hear(news imported) {
	if im.share = news.share; news.share > 0 {
		return
	}
	im.files, im.sources = news.left, im.sources-news.finished
	switch {
	case news.err != nil:
		im.complain(news.err)
	case news.builtin.Builtin != "":
		im.brought = append(im.brought, Brought{Track: news.builtin})
	case news.song != nil:
		im.brought, im.songs = append(im.brought, Brought{Track: news.song.track}), append(im.songs, news.song)
	}
}

// take returns what has been read since it was last called, in order.
func (im *importer) take() []Brought {
	brought := im.brought
	im.brought = nil
	return brought
}

// pending returns how many files take has yet to tell of.
func (im *importer) pending() int { return im.sources + im.files + len(im.brought) }

// A reader is the importer's worker.
type reader struct {
	ctx     context.Context
	profile Profile
	sources []Source // which were added at one time
	report  func(imported)
}

// readAll keeps the order of sources that were named one by one.
// Those that were dropped or picked together came in
// no order of the player's, so they are put in an album's.
func (r reader) readAll() {
	sources := r.sources
	if len(sources) > 1 && !slices.ContainsFunc(sources, Source.named) {
		sources = slices.Collect(inAlbumOrder(unlisted(sources)))
		r.report(imported{finished: len(r.sources) - len(sources)})
	}
	for _, source := range sources {
		news := imported{finished: 1}
		switch {
		case source.isFolder():
			news.err = r.readFolder(source)
		case playlist.Is(source.Name):
			news.err = r.readPlaylist(source)
		default:
			news.song, news.err = r.readSong(source)
		}
		news.err = source.explain(news.err)
		r.report(news)
	}
}

func (r reader) readSong(file Source) (*original, error) {
	return readOriginal(r.ctx, file, r.profile, func(share float64) { r.report(imported{share: share}) })
}

var (
	errNoSongs   = lang.Errorf("there are no songs in it: %v", song.Supported)
	errTooMany   = lang.Errorf("the queue holds %d songs, so the rest were left out: add them later", wire.MaxQueue)
	errNoEntries = lang.Errorf("this playlist names no songs: add the songs themselves")
)

// readFolder passes over covers, playlists and the like in silence.
func (r reader) readFolder(folder Source) error {
	files, err := folder.files(r.ctx)
	left, songs, complaints := len(files), 0, 0
	for file := range inAlbumOrder(files) {
		if songs == wire.MaxQueue {
			return errTooMany
		}
		left--
		news := imported{left: left}
		switch o, err := r.readSong(file); {
		case err == nil:
			songs, news.song = songs+1, o
		case !errors.Is(err, song.ErrNotSound) && complaints < maxComplaints:
			complaints, news.err = complaints+1, file.explain(err)
		}
		r.report(news)
	}
	if err == nil && songs+complaints == 0 {
		return errNoSongs
	}
	return err
}

// readPlaylist names the first few entries that cannot be played, and counts the rest.
func (r reader) readPlaylist(list Source) error {
	entries, err := list.entries()
	if err != nil {
		return err
	}
	songs, faults, f := 0, 0, finder{list, r.sources, map[string]map[string][]string{}}
	for i, entry := range entries {
		if songs == wire.MaxQueue {
			return errTooMany
		}
		news := imported{left: len(entries) - i - 1, builtin: builtinNamed(entry.Path)}
		if news.builtin.Builtin != "" {
			songs++
			r.report(news)
			continue
		}
		file, err := f.find(entry)
		if err != nil && entry.Optional {
			continue
		}
		if err == nil {
			news.song, err = r.readSong(file)
		}
		if err == nil {
			songs++
		} else if faults++; faults <= maxComplaints {
			news.err = file.explain(err)
		}
		r.report(news)
	}
	if songs+faults == 0 {
		return errNoEntries
	}
	if faults > maxComplaints {
		return lang.Errorf("%d more of its entries were left out too: check that the songs are where it says", faults-maxComplaints)
	}
	return nil
}
