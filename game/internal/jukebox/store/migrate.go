package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"shoal/sound/song"
)

// Version 1 of the cache had the same head as today's, and then a friend's whole
// file. Its manifest, of version 1 or 2, ends with FileHashes of that file.
const oldExtension = ".song1"

// Migrate replaces each whole song of version 1 with its sound, and tells renamed
// of its old hash and its new one. A song that had come only in part has no new
// hash: it stays until its room is needed.
func Migrate(ctx context.Context, folder string, renamed func(old, now [32]byte)) {
	entries, _ := os.ReadDir(folder) // there may be no cache yet
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), oldExtension) && ctx.Err() == nil {
			migrate(ctx, filepath.Join(folder, entry.Name()), info, renamed)
		}
	}
}

func migrate(ctx context.Context, path string, info os.FileInfo, renamed func(old, now [32]byte)) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	manifest, start := readHead(file)
	content := io.NewSectionReader(file, start, max(info.Size()-start, 0))
	if hashes, err := FileHashes(ctx, content); err != nil || !bytes.HasSuffix(manifest, hashes) {
		return
	}
	sound, err := song.Scan(ctx, content, "")
	if err != nil {
		return
	}
	extractor := sound.Extractor(func() (*io.SectionReader, io.Closer, error) { return content, io.NopCloser(nil), nil })
	defer extractor.Close()
	s := NewSong(NewCache(filepath.Dir(path), math.MaxInt64), sound.Manifest.Hash())
	defer s.Close()
	saved := s.Put(0, sound.Manifest.Encode())
	for piece := 1; saved && piece <= sound.Manifest.Pieces(); piece++ {
		data, err := extractor.Piece(piece)
		saved = err == nil && ctx.Err() == nil && s.Put(piece, data)
	}
	if saved {
		renamed(sha256.Sum256(manifest), s.hash)
		_ = os.Chtimes(s.path(), time.Time{}, info.ModTime()) // it keeps its turn to be dropped
		_ = file.Close()                                      // Windows deletes no file that is open
		_ = os.Remove(path)
	}
}

// FileHashes returns the SHA-256 of each piece of a file, as releases before 0.2
// cut it: into at most 1,023, of the smallest power of two from 32 KiB.
func FileHashes(ctx context.Context, file *io.SectionReader) (hashes []byte, err error) {
	size := int64(32 << 10)
	for file.Size() > size*1023 {
		size *= 2
	}
	piece := make([]byte, size)
	for at := int64(0); at < file.Size(); at += size {
		n, _ := file.ReadAt(piece, at)
		if int64(n) < min(size, file.Size()-at) || ctx.Err() != nil {
			return nil, song.ErrChanged
		}
		hash := sha256.Sum256(piece[:n])
		hashes = append(hashes, hash[:]...)
	}
	return hashes, nil
}
