//go:build !js

package turn

import "sync"

var paused sync.RWMutex

// Yield waits while Alone is running. Long work calls it often, with or without a turn.
func Yield() {
	paused.RLock()
	defer paused.RUnlock()
}

// Alone runs brief work that takes much memory. All other long work pauses at
// its next Yield meanwhile, so that their peaks do not add up.
func Alone(work func()) {
	paused.Lock()
	defer paused.Unlock()
	work()
}
