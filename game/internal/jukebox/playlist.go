package jukebox

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"shoal/game/internal/wire"
	"shoal/sound/song/playlist"
)

// BuiltinEnding follows the name of a built-in song in a playlist, as if it were a file.
const BuiltinEnding = ".shoal"

// builtinNamed returns the built-in song that a playlist's entry means, or no track.
func builtinNamed(entry string) wire.Track {
	name, marked := strings.CutSuffix(entry, BuiltinEnding)
	if b, ok := builtins()[name]; ok && marked {
		return wire.Track{Builtin: b.Name, Title: b.Title, Length: b.Chart.Length}
	}
	return wire.Track{}
}

// entries reads a source that is a playlist.
func (s Source) entries() ([]playlist.Entry, error) {
	file, closer, err := s.open()
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	return playlist.Read(file)
}

// resolve returns the file that an entry of this playlist means. If there is
// none, the source that it returns serves only to name the entry.
//
// A file that is not where the playlist says is looked for beside the playlist,
// as when both were copied from another machine, and among the sources that
// came with it, as when both were picked in a browser.
func (s Source) resolve(entry playlist.Entry, companions []Source) (Source, error) {
	list, name := wire.Clean(s.Name, wire.MaxTitle), path.Base(entry.Path)
	if entry.Web {
		return Source{Name: entry.Path}, fmt.Errorf("%q names a web address, which Shoal never fetches: download the song, and add that", list)
	}
	var places []Source
	if system := s.systemPath(); system != "" {
		folder, stated := filepath.Dir(system), filepath.FromSlash(entry.Path)
		if !entry.Absolute {
			stated = filepath.Join(folder, stated)
		}
		places = []Source{File(stated), File(filepath.Join(folder, name))}
	} else {
		folder := path.Dir(s.Path)
		places = []Source{{name, s.FS, path.Join(folder, entry.Path)}, {name, s.FS, path.Join(folder, name)}}
	}
	if i := slices.IndexFunc(companions, func(c Source) bool { return c.Name == name }); i >= 0 {
		places = append(places, companions[i])
	}
	for _, place := range places {
		if _, err := fs.Stat(place.FS, place.Path); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrInvalid) {
			return place, nil
		}
	}
	return Source{Name: name}, fmt.Errorf("it is not where %q says: add the song itself", list)
}

// unlisted returns sources that came together, without the songs that a playlist
// among them is going to queue.
func unlisted(sources []Source) []Source {
	listed := map[string]bool{}
	for _, s := range sources {
		if playlist.Is(s.Name) {
			entries, _ := s.entries() // reading it in its turn says what is wrong
			for _, entry := range entries {
				listed[path.Base(entry.Path)] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(sources), func(s Source) bool { return listed[s.Name] && !playlist.Is(s.Name) })
}
