//go:build !js

package profile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"shoal/internal/folder"
	"shoal/internal/lang"
)

// mostPlayers ends the search for a free player. It is several full rooms.
const mostPlayers = 256

const dyingFor = 300 * time.Millisecond

var howToKeep = lang.M("Make that folder writable, or choose another with --home.")

// lockPlayer takes the first free player's folder. The system frees the lock if the process dies.
func lockPlayer(home string) (dir string, unlock func(), err error) {
	if home, err = folder.Home(home); err != nil {
		return "", nil, err
	}
	if dir, unlock, err = lockFirstFree(home); err != nil || filepath.Base(dir) == "player-1" {
		return dir, unlock, err
	}
	// A game that was killed a moment ago holds its lock until the system has torn it down.
	unlock()
	time.Sleep(dyingFor)
	return lockFirstFree(home)
}

func lockFirstFree(home string) (dir string, unlock func(), err error) {
	for n := 1; n <= mostPlayers; n++ {
		dir := filepath.Join(home, fmt.Sprintf("player-%d", n))
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return "", nil, err
		}
		lock := flock.New(filepath.Join(dir, "lock"))
		switch free, err := lock.TryLock(); {
		case err != nil:
			return "", nil, err
		case free:
			return dir, func() { _ = lock.Unlock() }, nil
		}
	}
	return "", nil, lang.Errorf("%d copies are already using %s", mostPlayers, home)
}

func openFile(path string) (io.ReadCloser, error) { return os.Open(path) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func rename(from, to string) error { return os.Rename(from, to) }

// replace leaves either the old file or the new one, whenever the power fails.
// The player's lock keeps other processes from the draft.
func replace(path string, text []byte) error {
	draft := path + ".new"
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(text)
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}
