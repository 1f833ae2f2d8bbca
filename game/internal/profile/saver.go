package profile

import (
	"maps"
	"reflect"
	"sync"
	"time"
)

// A Saver saves the settings when they have changed, away from the frame, since
// a save waits for the disk.
type Saver struct {
	saved   Settings
	next    time.Time
	changes chan Settings
	failure chan error
	saving  sync.WaitGroup
}

const saveEvery = time.Second // at most, while a slider is dragged

// NewSaver starts with the settings that are already saved.
func NewSaver(save func(Settings) error, saved Settings) *Saver {
	v := &Saver{saved: snapshot(saved), changes: make(chan Settings, 1), failure: make(chan error, 1)}
	v.saving.Go(func() {
		told := false
		for s := range v.changes {
			if err := save(s); err != nil && !told {
				v.failure <- err
				told = true
			}
		}
	})
	return v
}

func snapshot(s Settings) Settings {
	s.Best = maps.Clone(s.Best)
	return s
}

// Offer has s saved soon if it is new. It returns the first save's failure, once.
func (v *Saver) Offer(s Settings, now time.Time) error {
	if now.After(v.next) && len(v.changes) == 0 {
		v.next = now.Add(saveEvery)
		v.send(s)
	}
	select {
	case err := <-v.failure:
		return err
	default:
		return nil
	}
}

func (v *Saver) send(s Settings) {
	if !reflect.DeepEqual(s, v.saved) {
		v.saved = snapshot(s)
		v.changes <- v.saved
	}
}

// Close saves s if it is new, and waits for that.
func (v *Saver) Close(s Settings) {
	v.send(s)
	close(v.changes)
	v.saving.Wait()
}
