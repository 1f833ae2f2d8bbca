package jukebox

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/sound/song"
)

// A Source is a file, a folder or a playlist of this player's.
type Source struct {
	Name string // for messages, and the title of a song that has no tags
	FS   fs.FS  // whose files can be read at any offset, as those of package os can
	Path string
}

// File returns the source at a path of the operating system.
func File(path string) Source {
	folder, name := filepath.Split(filepath.Clean(path))
	if name == "" || name == ".." { // not names that an fs.FS takes
		return Source{Name: path, FS: systemFolder(path), Path: "."}
	}
	return Source{Name: name, FS: systemFolder(folder), Path: name}
}

// A systemFolder is os.DirFS without its refusal of names that are not UTF-8,
// which old collections of music on Linux are full of.
type systemFolder string

func (f systemFolder) Open(name string) (fs.File, error) {
	return os.Open(filepath.Join(string(f), name))
}

func (f systemFolder) Stat(name string) (fs.FileInfo, error) {
	return os.Stat(filepath.Join(string(f), name))
}

// named reports whether the player gave the source by its path.
func (s Source) named() bool {
	_, ok := s.FS.(systemFolder)
	return ok
}

// systemPath returns a file's absolute path, or "" if it has none, as in a browser.
func (s Source) systemPath() string {
	if folder, ok := s.FS.(systemFolder); ok {
		path, _ := filepath.Abs(filepath.Join(string(folder), s.Path))
		return path
	}
	_, file, err := s.open()
	if err != nil {
		return ""
	}
	defer file.Close()
	if dropped, ok := file.(interface{ AbsPath() string }); ok { // ebiten.AbsPather
		return dropped.AbsPath()
	}
	return ""
}

// explain names the source in an error.
func (s Source) explain(err error) error {
	name := wire.Clean(s.Name, wire.MaxTitle)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return lang.Errorf("%q cannot be read (%w): check its name and its permissions", name, pathErr.Err)
	}
	return lang.Errorf("%q: %w", name, err)
}

func (s Source) isFolder() bool {
	info, err := fs.Stat(s.FS, s.Path)
	return err == nil && info.IsDir()
}

var errNotAFile = lang.Errorf("this is not an ordinary file: save the song as one, and add that")

// open is a song.Opener.
func (s Source) open() (*io.SectionReader, io.Closer, error) {
	info, err := fs.Stat(s.FS, s.Path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, nil, errNotAFile
	}
	opened, err := s.FS.Open(s.Path)
	if err != nil {
		return nil, nil, err
	}
	file, ok := opened.(io.ReaderAt)
	if !ok {
		_ = opened.Close()
		return nil, nil, errNotAFile
	}
	return io.NewSectionReader(file, 0, info.Size()), opened, nil
}

// files lists a folder and those inside it, leaving out what
// is hidden or empty. Somebody's whole disk is cut short, with an error.
func (s Source) files(ctx context.Context) ([]Source, error) {
	const mostEntries = 2000
	var files []Source
	entries := 0
	err := fs.WalkDir(s.FS, s.Path, func(path string, entry fs.DirEntry, err error) error {
		if path == s.Path {
			return err
		}
		if entries++; entries > mostEntries || ctx.Err() != nil {
			return lang.Errorf("only its first %d files were looked at: add a smaller folder", mostEntries)
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || err != nil) {
			return fs.SkipDir
		}
		if info, err := fs.Stat(s.FS, path); err == nil && !hidden && info.Mode().IsRegular() && (info.Size() > 0 || song.IsSongName(path)) {
			files = append(files, Source{Name: entry.Name(), FS: s.FS, Path: path})
		}
		return nil
	})
	return files, err
}
