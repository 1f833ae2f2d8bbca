package profile

import (
	"maps"
	"reflect"
	"sync"
)

// A Saver saves the settings when they have changed, away from the frame, since
// a save waits for the disk. It is for one goroutine.
type Saver struct {
	save  func(Settings) error
	saved Settings

	saving  sync.Mutex // held until a save is over
	failure error      // of the last save
}

// NewSaver starts with the settings that are already saved.
func NewSaver(save func(Settings) error, saved Settings) *Saver {
	saved.Best = maps.Clone(saved.Best)
	return &Saver{save: save, saved: saved}
}

// Offer begins to save s if it is new, unless a save is under way. It returns the last save's failure.
func (v *Saver) Offer(s Settings) error {
	if !v.saving.TryLock() {
		return nil
	}
	failure := v.failure
	s.Best = maps.Clone(s.Best)
	go v.saveIfNew(s)
	return failure
}

// Close saves s if it is new, and waits for that.
func (v *Saver) Close(s Settings) {
	v.saving.Lock()
	v.saveIfNew(s)
}

func (v *Saver) saveIfNew(s Settings) {
	defer v.saving.Unlock()
	if !reflect.DeepEqual(s, v.saved) {
		v.saved, v.failure = s, v.save(s)
	}
}
