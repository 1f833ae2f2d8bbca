// Package profile keeps who a player is and what they have chosen.
//
// A home folder holds numbered players, and a process takes the lowest that it
// can lock. So a second copy of the game is a second player, with settings of
// its own, and a restart is the same one. Nothing here can stop the game: what
// cannot be read or written becomes a notice.
//
// In a browser the files are those of package localstore, and a tab is a process.
package profile

import (
	"crypto/ed25519"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"shoal/internal/folder"
	"shoal/internal/lang"
)

// A Profile is one player's identity and settings. Any goroutine may use it.
type Profile struct {
	Key       ed25519.PrivateKey
	SongCache string         // a folder, which may not exist yet; empty if the system has no place for one
	Notices   []lang.Message // what went wrong in Open, as sentences for the player

	mu       sync.Mutex
	unlock   func()
	file     *document // nil when settings last only as long as the process
	settings Settings
	renamed  map[string][32]byte // songs, by their old hashes; a copy of the settings may not know
}

// Open takes the first free player in home, or, if that is empty, in the
// system's usual folders.
func Open(home string) *Profile {
	p := &Profile{SongCache: folder.Songs(home), renamed: map[string][32]byte{}}
	dir, unlock, err := lockPlayer(home)
	if err == nil {
		p.unlock = unlock
		err = p.load(dir)
	}
	if err != nil {
		p.Notices = append(p.Notices, lang.M("Settings will not be kept (%v). %v", err, howToKeep))
	}
	if p.Key == nil {
		p.become(newIdentity())
	}
	return p
}

// load reads as much of a player as it can, and fails if they cannot be saved.
func (p *Profile) load(dir string) error {
	idFile := &document{path: filepath.Join(dir, "identity.json")}
	id, err := read(p, idFile, parseIdentity, newIdentity(), lang.M("You are a new player to your friends"))
	if err != nil {
		return err
	}
	p.become(id)

	file := &document{path: filepath.Join(dir, "settings.json")}
	parse := func(text []byte) (*Settings, error) { return parseSettings(text, p.settings) }
	saved, err := read(p, file, parse, &p.settings, lang.M("Your settings are back to their defaults"))
	if err != nil {
		return err
	}
	p.settings = *saved

	// Writing even an identity that is unchanged finds a read-only folder now,
	// and not when the player has spent a minute on their koi.
	if err := write(idFile, id); err != nil {
		return err
	}
	p.file = file
	return nil
}

// read returns fresh for a file that is absent, or damaged and now kept aside.
func read[T any](p *Profile, d *document, parse func([]byte) (*T, error), fresh *T, loss lang.Message) (*T, error) {
	text, err := d.read()
	var value *T
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fresh, nil
	case err == nil:
		if value, err = parse(text); err == nil {
			return value, nil
		}
	case !errors.Is(err, errDamaged):
		return nil, err
	}
	kept, err := d.setAside()
	if err != nil {
		return nil, err
	}
	p.Notices = append(p.Notices, lang.M("%v: a damaged file is kept as %s", loss, kept))
	return fresh, nil
}

func (p *Profile) become(id *identity) {
	p.Key = ed25519.NewKeyFromSeed(id.Seed)
	p.settings = defaults(p.Key)
}

// Settings returns a copy of the settings, every one of them within its range.
func (p *Profile) Settings() Settings {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.settings.safe(p.settings)
}

// Save replaces the settings, in memory even if it fails. It does not fail for a
// folder that Notices has already reported.
func (p *Profile) Save(s Settings) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.save(s)
}

func (p *Profile) save(s Settings) error {
	p.settings = s.safe(defaults(p.Key))
	for old, now := range p.renamed {
		p.settings.renameSong(old, now)
	}
	if p.file == nil {
		return nil
	}
	if err := write(p.file, store(p.settings)); err != nil {
		return lang.Errorf("settings were not saved (%w): check that the disk has room", err)
	}
	return nil
}

// Close frees the player for another process.
func (p *Profile) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.file = nil
	if p.unlock != nil {
		p.unlock()
	}
}
