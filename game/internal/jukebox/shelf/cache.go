package shelf

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"shoal/game/internal/wire"
)

// A cached song is a file named for its hash. It holds the length of the
// sleeve in four bytes, big-endian, then the sleeve, then the song's own file.
const (
	extension  = ".song1" // the 1 is the version of that layout
	lengthSize = 4
)

// A Cache is a folder of songs that others brought. Its Find, and its records'
// Put and Close, are for one goroutine at a time.
type Cache struct {
	folder string
	limit  int64
	open   map[string]bool
}

// NewCache returns a cache of at most limit bytes. It does not touch the folder yet.
func NewCache(folder string, limit int64) *Cache {
	return &Cache{folder: folder, limit: limit, open: map[string]bool{}}
}

// InMemory returns an empty record that will not use the disk.
func InMemory() *Record { return &Record{memory: map[int][]byte{}} }

// Find returns a song's record, with its sleeve and the pieces that are intact.
// If the sleeve is nil there are none.
func (c *Cache) Find(ctx context.Context, hash [32]byte) (r *Record, sleeve *wire.Sleeve, pieces []int) {
	r = InMemory()
	r.cache, r.name = c, hex.EncodeToString(hash[:])+extension
	c.open[r.name] = true
	path := filepath.Join(c.folder, r.name)
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return r, nil, nil
	}
	head := make([]byte, lengthSize+wire.MaxSleeve)
	_, _ = file.ReadAt(head, 0) // the hash is the judge
	data := head[lengthSize:][:min(binary.BigEndian.Uint32(head), wire.MaxSleeve)]
	if r.sleeve, err = wire.DecodeSleeve(data); err != nil || sha256.Sum256(data) != hash {
		_ = file.Close()
		return r, nil, nil
	}
	r.memory[0], r.file, r.disk, r.start = data, file, file, int64(lengthSize+len(data))
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is dropped sooner

	pieces = []int{0}
	buffer := make([]byte, r.sleeve.PieceSize())
	for piece := 1; piece <= len(r.sleeve.Hashes) && ctx.Err() == nil; piece++ {
		if _, err := r.get(piece, buffer); err == nil {
			pieces = append(pieces, piece)
		}
	}
	return r, r.sleeve, pieces
}

// create gives the record a file in its cache, if the disk allows.
func (r *Record) create(sleeve []byte) {
	head := append(binary.BigEndian.AppendUint32(nil, uint32(len(sleeve))), sleeve...)
	size := int64(len(head) + r.sleeve.Size)
	if r.cache == nil || os.MkdirAll(r.cache.folder, 0o700) != nil || !r.cache.makeRoom(r.name, size) {
		return
	}
	file, err := os.OpenFile(filepath.Join(r.cache.folder, r.name), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	r.file, r.start = file, int64(len(head))
	// At its full size from the start, it is counted in full by makeRoom.
	if _, err := file.WriteAt(head, 0); err == nil && file.Truncate(size) == nil {
		r.disk = file
	}
}

// makeRoom drops the songs that have gone longest unused until one of that name
// and size fits. It touches only songs, of any version, that are not in use here.
func (c *Cache) makeRoom(name string, size int64) bool {
	entries, err := os.ReadDir(c.folder)
	if err != nil {
		return false
	}
	var songs []fs.FileInfo
	for _, entry := range entries {
		isSong, _ := filepath.Match("*.song[0-9]", entry.Name()) // the pattern is sound
		if info, err := entry.Info(); err == nil && isSong && entry.Name() != name {
			songs = append(songs, info)
			size += info.Size()
		}
	}
	slices.SortFunc(songs, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, old := range songs {
		if size > c.limit && !c.open[old.Name()] && os.Remove(filepath.Join(c.folder, old.Name())) == nil {
			size -= old.Size()
		}
	}
	return size <= c.limit
}
