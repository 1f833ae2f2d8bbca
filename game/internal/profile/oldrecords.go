package profile

import (
	"encoding/hex"
	"maps"
	"strings"

	"shoal/game/internal/wire"
)

// Releases before 0.2 named a song by a hash of its file and of what they had
// heard in it, which cannot be worked out again. Such a record moves to the hash
// of the song's sound when the cache shows which that is, or else by its title.

// oldHashLength is in hexadecimal digits.
const oldHashLength = 32

// oldHash returns the old hash that has records under the track's title. It
// returns "" if there is none, or if several songs share that title.
func (s *Settings) oldHash(t wire.Track) (found string) {
	for key, title := range s.Titles {
		hash, _, _ := strings.Cut(key, "@")
		if title != t.Title || t.Builtin != "" || len(hash) != oldHashLength || hash == found {
			continue
		}
		if found != "" {
			return ""
		}
		found = hash
	}
	return found
}

// renameSong moves the records of every mode and every part of a song.
func (s *Settings) renameSong(old string, now [32]byte) {
	name := songKey(wire.Track{Hash: now})
	for key, points := range s.Best {
		if rest, ok := strings.CutPrefix(key, old); ok {
			s.Best[name+rest] = max(s.Best[name+rest], points)
			delete(s.Best, key)
		}
	}
	for key, title := range s.Titles {
		if rest, ok := strings.CutPrefix(key, old); ok {
			s.Titles = maps.Clone(s.Titles) // a copy may be on its way to the disk
			s.Titles[name+rest] = title
			delete(s.Titles, key)
		}
	}
}

// RenameSong moves any records that an earlier release kept under the old hash.
func (p *Profile) RenameSong(old, now [32]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	hash := hex.EncodeToString(old[:oldHashLength/2])
	for key := range p.settings.Best {
		if strings.HasPrefix(key, hash) {
			p.renamed[hash] = now
			_ = p.save(p.settings) // the next Save tries again, and says what is wrong
			return
		}
	}
}
