package localstore

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"sync"
)

// Storage is localStorage itself.
type Storage interface {
	Items
	Names() []string
}

const (
	version         = 2
	encryptedPrefix = "encrypted-" // and a number: a browser may be a different player to each friend
	leaseName       = "lease"      // the loader's note of which tab is using a player
)

// A record is the JSON of an encrypted item.
type record struct {
	Version int      `json:"version"`
	Keys    [][]byte `json:"keys"`  // the key of Files, encrypted under each secret that unlocks it
	Files   []byte   `json:"files"` // a JSON object of names and texts, encrypted
}

// Encrypted is one player's files at a plain HTTP address. Until it has a secret
// it keeps them only in memory. Any goroutine may use it.
type Encrypted struct {
	storage Storage
	player  string // the folder of the files' names, such as "shoal/player-1"

	mu    sync.Mutex
	item  string // empty until the first save
	key   Secret
	keys  [][]byte
	files map[string]string
}

// Unlock returns the earliest of a player's items that the secret opens, or nil.
func Unlock(storage Storage, player string, secret Secret) *Encrypted {
	for _, item := range items(storage, player) {
		text, _ := storage.Get(item)
		var r record
		if json.Unmarshal([]byte(text), &r) != nil || r.Version != version {
			continue // It is left as it is, for the release that can read it.
		}
		key, ok := keyFor(secret, r.Keys, player)
		if !ok {
			continue
		}
		e := &Encrypted{storage: storage, player: player, item: item, key: key, keys: r.Keys}
		if plain, ok := key.decrypt(r.Files, player); ok && json.Unmarshal(plain, &e.files) == nil {
			return e
		}
	}
	return nil
}

// New starts with whatever version 1 left unencrypted for that player, which is usually nothing.
func New(storage Storage, player string) *Encrypted {
	e := &Encrypted{storage: storage, player: player, files: unencrypted(storage, player)}
	rand.Read(e.key[:])
	return e
}

// Allow lets a secret unlock these files from now on, and saves them. It also
// encrypts under that secret all that version 1 left, of every player at this address.
func (e *Encrypted) Allow(secret Secret) error {
	err := e.allow(secret)
	for _, name := range e.storage.Names() {
		if _, left := e.storage.Get(name); err == nil && left && isVersion1(name) {
			err = New(e.storage, path.Dir(name)).allow(secret)
		}
	}
	return err
}

func (e *Encrypted) allow(secret Secret) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if _, known := keyFor(secret, e.keys, e.player); !known {
		e.keys = append(e.keys, secret.encrypt(e.key[:], e.player))
	}
	return e.save()
}

// Saved reports whether the files are in the storage, and not only in memory.
func (e *Encrypted) Saved() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.item != ""
}

// Get returns a file's text.
func (e *Encrypted) Get(name string) (string, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	text, ok := e.files[name]
	return text, ok
}

// Set writes a file.
func (e *Encrypted) Set(name, text string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.files[name] = text
	return e.save()
}

// Remove deletes a file.
func (e *Encrypted) Remove(name string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.files, name)
	_ = e.save() // The next Set saves it, or reports why not.
}

func (e *Encrypted) save() error {
	if len(e.keys) == 0 {
		return nil
	}
	plain, _ := json.Marshal(e.files) // Strings and bytes cannot fail.
	text, _ := json.Marshal(record{version, e.keys, e.key.encrypt(plain, e.player)})
	if e.item != "" {
		return e.storage.Set(e.item, string(text))
	}
	item := itemName(e.player, len(items(e.storage, e.player)))
	if err := e.storage.Set(item, string(text)); err != nil {
		return err
	}
	e.item = item
	for name := range unencrypted(e.storage, e.player) { // only now that they are safe in the new item
		e.storage.Remove(name)
	}
	return nil
}

func keyFor(secret Secret, keys [][]byte, player string) (Secret, bool) {
	for _, encrypted := range keys {
		if key, ok := secret.decryptSecret(encrypted, player); ok {
			return key, true
		}
	}
	return Secret{}, false
}

func itemName(player string, index int) string {
	return fmt.Sprintf("%s/%s%d", player, encryptedPrefix, index+1)
}

// items returns the names of a player's encrypted items, the earliest first.
func items(storage Storage, player string) (names []string) {
	for {
		name := itemName(player, len(names))
		if _, ok := storage.Get(name); !ok {
			return names
		}
		names = append(names, name)
	}
}

func isVersion1(name string) bool {
	folder, file := path.Split(name)
	return strings.HasPrefix(folder, "shoal/player-") && file != leaseName && !strings.HasPrefix(file, encryptedPrefix)
}

func unencrypted(storage Storage, player string) map[string]string {
	files := map[string]string{}
	for _, name := range storage.Names() {
		if isVersion1(name) && path.Dir(name) == player {
			files[name], _ = storage.Get(name)
		}
	}
	return files
}
