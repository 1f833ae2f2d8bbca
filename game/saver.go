package game

import (
	"maps"
	"reflect"
	"sync"
	"time"

	"shoal/game/internal/profile"
)

// A saver saves the settings when they have changed, away from the frame, since
// a save waits for the disk.
type saver struct {
	saved   profile.Settings
	next    time.Time
	changes chan profile.Settings
	failure chan error
	saving  sync.WaitGroup
}

const saveEvery = time.Second // at most, while a slider is dragged

func newSaver(save func(profile.Settings) error, saved profile.Settings) *saver {
	k := &saver{saved: snapshot(saved), changes: make(chan profile.Settings, 1), failure: make(chan error, 1)}
	k.saving.Go(func() {
		told := false
		for s := range k.changes {
			if err := save(s); err != nil && !told {
				k.failure <- err
				told = true
			}
		}
	})
	return k
}

func snapshot(s profile.Settings) profile.Settings {
	s.Best = maps.Clone(s.Best)
	return s
}

// offer has s saved soon if it is new. It returns the first save's failure, once.
func (k *saver) offer(s profile.Settings, now time.Time) error {
	if now.After(k.next) && len(k.changes) == 0 {
		k.next = now.Add(saveEvery)
		k.send(s)
	}
	select {
	case err := <-k.failure:
		return err
	default:
		return nil
	}
}

func (k *saver) send(s profile.Settings) {
	if !reflect.DeepEqual(s, k.saved) {
		k.saved = snapshot(s)
		k.changes <- k.saved
	}
}

// close saves s if it is new, and waits for that.
func (k *saver) close(s profile.Settings) {
	k.send(s)
	close(k.changes)
	k.saving.Wait()
}
