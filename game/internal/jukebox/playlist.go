package jukebox

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/sound"
	"shoal/sound/song/playlist"
)

// BuiltinEnding follows the name of a built-in song in a playlist, as if it were a file.
const BuiltinEnding = ".shoal"

// builtinNamed returns the built-in song that a playlist's entry means, or no track.
func builtinNamed(entry string) wire.Track {
	name, marked := strings.CutSuffix(entry, BuiltinEnding)
	if !marked {
		return wire.Track{}
	}
	if b, ok := sound.BuiltinNamed(name); ok {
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

// A finder finds the files that one playlist's entries mean.
type finder struct {
	list       Source
	companions []Source                       // which came with it
	folders    map[string]map[string][]string // the names in each folder that has been listed, by their folded forms
}

// folded is the same for names that differ only in letter case or in Unicode's
// normal form, which Windows and macOS take for one name.
func folded(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

// fileName leaves out an entry's folders, unless that would make a song of a line that is commented out.
func fileName(entry playlist.Entry) string {
	if entry.Optional {
		return entry.Path
	}
	return path.Base(entry.Path)
}

// find returns an entry's file. If there is none, the source that it returns
// serves only to name the entry.
//
// A file that is not where the playlist says is looked for beside the playlist,
// as when both were copied from another machine, and among the sources that
// came with it, as when both were picked in a browser.
func (f *finder) find(entry playlist.Entry) (Source, error) {
	list, name := wire.Clean(f.list.Name, wire.MaxTitle), fileName(entry)
	if entry.Web {
		return Source{Name: entry.Path}, lang.Errorf("%q names a web address, which Shoal never fetches: download the song, and add that", list)
	}
	files, folder := f.list.FS, path.Dir(f.list.Path)
	if system := f.list.systemPath(); system != "" {
		files, folder = systemFolder(""), filepath.ToSlash(filepath.Dir(system))
	}
	places := []string{entry.Path, path.Join(folder, name)}
	if !entry.Absolute {
		places[0] = filepath.ToSlash(filepath.Join(folder, entry.Path))
	}
	for _, place := range places {
		if place, ok := f.respell(files, place); ok {
			return Source{path.Base(place), files, place}, nil
		}
	}
	if i := slices.IndexFunc(f.companions, func(c Source) bool { return folded(c.Name) == folded(name) }); i >= 0 {
		return f.companions[i], nil
	}
	return Source{Name: name}, lang.Errorf("it is not where %q says: add the song itself", list)
}

// respell returns a path as the disk spells it, if there is such a file.
func (f *finder) respell(files fs.FS, name string) (string, bool) {
	if _, err := fs.Stat(files, name); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrInvalid) {
		return name, true
	}
	if path.Dir(name) == name {
		return "", false
	}
	folder, ok := f.respell(files, path.Dir(name))
	if !ok {
		return "", false
	}
	if f.folders[folder] == nil {
		f.folders[folder] = map[string][]string{}
		entries, _ := fs.ReadDir(files, folder) // what cannot be listed is not found
		for _, e := range entries {
			f.folders[folder][folded(e.Name())] = append(f.folders[folder][folded(e.Name())], e.Name())
		}
	}
	base := path.Base(name)
	alike := f.folders[folder][folded(base)]
	for _, spelling := range alike {
		if len(alike) == 1 || norm.NFC.String(spelling) == norm.NFC.String(base) {
			return path.Join(folder, spelling), true
		}
	}
	return "", false
}

// unlisted returns sources that came together, without the songs that a playlist
// among them is going to queue.
func unlisted(sources []Source) []Source {
	listed := map[string]bool{}
	for _, s := range sources {
		if playlist.Is(s.Name) {
			entries, _ := s.entries() // reading it in its turn says what is wrong
			for _, entry := range entries {
				listed[folded(fileName(entry))] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(sources), func(s Source) bool { return listed[folded(s.Name)] && !playlist.Is(s.Name) })
}
