package occlusion

import "time"

// A Watcher has nothing to do in a page: a browser gives a hidden tab no frames.
type Watcher struct{}

// Hidden is false.
func (*Watcher) Hidden(time.Time) bool { return false }

// Close does nothing.
func (*Watcher) Close() {}
