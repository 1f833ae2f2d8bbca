//go:build !js

// Package occlusion tells when none of the game's window can be seen, so that
// it need not be drawn.
//
// Ebitengine says whether the window is minimised, but not whether other windows
// cover it, so each system has a desktop that is asked. Any doubt or failure
// counts as not covered: the window is then drawn, as it always would be.
package occlusion

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Watcher is for the goroutine that runs the game. Its zero value is ready.
type Watcher struct {
	desktop desktop
	due     time.Time // the next check of a window that is in view; zero before the first frame
}

// checkEvery spares most frames the calls to the system.
const checkEvery = 250 * time.Millisecond

// Hidden reports whether the window is minimised, covered or on another
// workspace. Call it in every Update.
func (w *Watcher) Hidden(now time.Time) bool {
	switch {
	case w.due.IsZero(): // Ebitengine shows the window only after its first frame.
		w.desktop.open()
	case now.Before(w.due):
		return false
	case ebiten.IsWindowMinimized() || !ebiten.IsWindowVisible() || w.desktop.covers():
		return true
	}
	w.due = now.Add(checkEvery)
	return false
}

// Close stops watching.
func (w *Watcher) Close() { w.desktop.close() }
