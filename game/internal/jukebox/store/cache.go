package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"shoal/sound/song"
)

// A cached song is a file named for its hash. It holds the length of the
// manifest in four bytes, big-endian, then the manifest, then the pieces.
const (
	extension  = ".song2" // the 2 is the version of that layout
	lengthSize = 4
)

// A Cache is a folder of songs that others brought. Its songs' Find, Put and
// Close are for one goroutine at a time.
type Cache struct {
	folder string
	limit  int64
	open   map[string]bool
}

// NewCache returns a cache of at most limit bytes. It does not touch the folder yet.
func NewCache(folder string, limit int64) *Cache {
	return &Cache{folder: folder, limit: limit, open: map[string]bool{}}
}

func (s *Song) path() string {
	return filepath.Join(s.cache.folder, hex.EncodeToString(s.hash[:])+extension)
}

// readHead returns a cached song's manifest, unchecked, and where what follows it begins.
func readHead(file io.ReaderAt) (manifest []byte, end int64) {
	const largest = 56 << 10 // of any version
	head := make([]byte, lengthSize+largest)
	_, _ = file.ReadAt(head, 0) // the hash is the judge
	manifest = head[lengthSize:][:min(binary.BigEndian.Uint32(head), largest)]
	return manifest, int64(lengthSize + len(manifest))
}

// Find takes up what the cache has of an empty song, and returns its manifest
// and the pieces that are intact. If the manifest is nil there are none.
func (s *Song) Find(ctx context.Context) (manifest *song.Manifest, pieces []int) {
	if s.cache == nil {
		return nil, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cache.open[s.path()] = true
	file, err := os.OpenFile(s.path(), os.O_RDWR, 0)
	if err != nil {
		return nil, nil
	}
	data, start := readHead(file)
	if manifest, err = song.DecodeManifest(data); err != nil || sha256.Sum256(data) != s.hash {
		_ = file.Close()
		return nil, nil
	}
	s.manifest, s.file, s.disk, s.start = manifest, file, file, start
	_ = os.Chtimes(s.path(), time.Time{}, time.Now()) // at worst it is dropped sooner

	pieces = []int{0}
	for piece := 1; piece <= manifest.Pieces() && ctx.Err() == nil; piece++ {
		if _, err := s.readFile(piece); err == nil {
			pieces, s.arrived[piece] = append(pieces, piece), true
		}
	}
	return manifest, pieces
}

// create gives the song a file in its cache, if the disk allows.
func (s *Song) create(manifest []byte) {
	head := append(binary.BigEndian.AppendUint32(nil, uint32(len(manifest))), manifest...)
	size := int64(len(head) + s.manifest.Size())
	if s.cache == nil || os.MkdirAll(s.cache.folder, 0o700) != nil || !s.cache.makeRoom(s.path(), size) {
		return
	}
	file, err := os.OpenFile(s.path(), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	if s.file != nil { // Find opened it, and Windows deletes no file that is left open.
		_ = s.file.Close()
	}
	s.file, s.disk, s.start = file, nil, int64(len(head))
	// At its full size from the start, it is counted in full by makeRoom.
	if _, err := file.WriteAt(head, 0); err == nil && file.Truncate(size) == nil {
		s.disk = file
	}
}

// makeRoom drops the songs that have gone longest unused until one at that path
// and size fits. It touches only songs, of any version, that are not in use here.
func (c *Cache) makeRoom(path string, size int64) bool {
	entries, err := os.ReadDir(c.folder)
	if err != nil {
		return false
	}
	var songs []fs.FileInfo
	for _, entry := range entries {
		isSong, _ := filepath.Match("*.song[0-9]", entry.Name()) // the pattern is sound
		if info, err := entry.Info(); err == nil && isSong && entry.Name() != filepath.Base(path) {
			songs = append(songs, info)
			size += info.Size()
		}
	}
	slices.SortFunc(songs, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, old := range songs {
		if path := filepath.Join(c.folder, old.Name()); size > c.limit && !c.open[path] && os.Remove(path) == nil {
			size -= old.Size()
		}
	}
	return size <= c.limit
}
