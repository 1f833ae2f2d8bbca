package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"shoal/sound/song"
)

const songSize = 100_000

// sample returns a song's hash and its pieces, manifest first.
func sample(seed byte) (hash [32]byte, pieces [][]byte) {
	manifest := []byte{3}
	pieces = slices.Collect(slices.Chunk(bytes.Repeat([]byte{seed, 1, 2, 3, 4}, songSize/5), 30_000))
	for _, piece := range pieces {
		hash := sha256.Sum256(piece)
		manifest = slices.Concat(binary.BigEndian.AppendUint32(manifest, uint32(len(piece))), []byte{0, 0, 0, 1, 1}, hash[:])
	}
	return sha256.Sum256(manifest), slices.Insert(pieces, 0, manifest)
}

func store(t *testing.T, c *Cache, seed byte) *Song {
	hash, pieces := sample(seed)
	s := NewSong(c, hash)
	s.Find(t.Context())
	t.Cleanup(s.Close)
	for i, piece := range pieces {
		s.Put(i, piece)
	}
	return s
}

func holds(t *testing.T, c *Cache, seed byte) bool {
	hash, pieces := sample(seed)
	s := NewSong(c, hash)
	defer s.Close()
	_, intact := s.Find(t.Context())
	return len(intact) == len(pieces)
}

func TestAFullCacheDropsTheSongLongestUnusedAndNothingElse(t *testing.T) {
	c := NewCache(t.TempDir(), 3*songSize+songSize/2)
	stranger := filepath.Join(c.folder, "notes.txt")
	if err := os.WriteFile(stranger, make([]byte, songSize), 0o600); err != nil {
		t.Fatal(err)
	}
	for seed := range byte(3) {
		s := store(t, c, seed)
		if seed > 0 { // the oldest stays in use
			s.Close()
		}
		if err := os.Chtimes(s.path(), time.Time{}, time.Unix(1e9+int64(seed)*60, 0)); err != nil {
			t.Fatal(err)
		}
	}
	store(t, c, 3).Close()

	for seed, want := range []bool{true, false, true, true} {
		if holds(t, c, byte(seed)) != want {
			t.Errorf("song %d is kept: %v", seed, !want)
		}
	}
	if _, err := os.Stat(stranger); err != nil {
		t.Error(err)
	}
}

type fullDisk struct{}

func (fullDisk) WriteAt([]byte, int64) (int, error) { return 0, errors.New("no space left") }

func TestASongIsWholeThoughTheDiskFillsHalfwayThrough(t *testing.T) {
	hash, pieces := sample(1)
	s := NewSong(NewCache(t.TempDir(), 2*songSize), hash)
	defer s.Close()
	for i, piece := range pieces {
		if i == 2 {
			s.disk = fullDisk{}
		}
		if saved := s.Put(i, piece); saved != (i < 2) {
			t.Errorf("piece %d was saved: %v", i, saved)
		}
	}
	for i := 1; i < len(pieces); i++ {
		if got, err := s.Piece(i); err != nil || !bytes.Equal(got, pieces[i]) {
			t.Errorf("piece %d came back as %d bytes, with %v", i, len(got), err)
		}
	}
	s.Drop([]int{3})
	if _, err := s.Piece(3); !errors.Is(err, song.ErrNotArrived) || len(s.memory) != 2 {
		t.Errorf("a piece that was dropped gave %v, and %d are held", err, len(s.memory))
	}
	s.Close()
	if left, _ := os.ReadDir(s.cache.folder); len(left) > 0 {
		t.Error("half a song is left on the full disk")
	}
}

func FuzzWhateverIsInTheCacheASongCanBeStored(f *testing.F) {
	_, pieces := sample(1)
	f.Add([]byte("\xff\xff\xff\xff"))
	f.Add(slices.Concat([]byte{0, 0, 0, byte(len(pieces[0]))}, pieces[0], []byte("noise")))
	f.Fuzz(func(t *testing.T, content []byte) {
		c := NewCache(t.TempDir(), 2*songSize)
		s := store(t, c, 1)
		s.Close()
		if err := os.WriteFile(s.path(), content, 0o600); err != nil {
			t.Fatal(err)
		}
		if holds(t, c, 1) {
			t.Error("the damage was not noticed")
		}
		if store(t, c, 1).Close(); !holds(t, c, 1) {
			t.Error("the song was not stored again")
		}
	})
}
