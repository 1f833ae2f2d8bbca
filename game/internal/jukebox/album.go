package jukebox

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"shoal/game/internal/natural"
	"shoal/sound/song"
)

// inAlbumOrder yields files a folder at a time, in order of name, except that a
// folder which is one album goes by its track numbers. It reads a folder's tags
// only on coming to it, so that the first song does not wait for them all.
func inAlbumOrder(files []Source) iter.Seq[Source] {
	type placed struct {
		Source
		folder, name string
		tags         song.Tags
	}
	all := make([]placed, len(files))
	for i, file := range files {
		// A slash sorts first, so that a folder's subfolders follow it at once.
		all[i] = placed{Source: file, folder: strings.ReplaceAll(natural.Key(path.Dir(file.Path)), "/", "\x00"), name: natural.Key(file.Name)}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.folder, b.folder), cmp.Compare(a.name, b.name)) })

	return func(yield func(Source) bool) {
		for rest := all; len(rest) > 0; {
			n, albums := 0, map[string]bool{}
			for ; n < len(rest) && rest[n].folder == rest[0].folder; n++ {
				if rest[n].tags = rest[n].readTags(); rest[n].tags.Track > 0 {
					albums[rest[n].tags.Album] = true
				}
			}
			if len(albums) == 1 {
				slices.SortStableFunc(rest[:n], func(a, b placed) int { return byTrack(a.tags, b.tags) })
			}
			for _, file := range rest[:n] {
				if !yield(file.Source) {
					return
				}
			}
			rest = rest[n:]
		}
	}
}

// byTrack puts files with no number last.
func byTrack(a, b song.Tags) int {
	if a.Track == 0 || b.Track == 0 {
		return cmp.Compare(b.Track, a.Track)
	}
	return cmp.Or(cmp.Compare(max(a.Disc, 1), max(b.Disc, 1)), cmp.Compare(a.Track, b.Track))
}

// readTags returns none for a file that cannot be read. Reading it as a song says why.
func (s Source) readTags() song.Tags {
	file, closer, err := s.open()
	if err != nil {
		return song.Tags{}
	}
	defer closer.Close()
	return song.ReadTags(file, s.Name)
}
