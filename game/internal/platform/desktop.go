//go:build !js

// Package platform is what differs between a desktop's window and a browser's tab.
package platform

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
)

// InBrowser is true in the page.
const InBrowser = false

// SetFullscreen enters or leaves full screen.
func SetFullscreen(on bool) { ebiten.SetFullscreen(on) }

// IsFullscreen reports whether the game fills the screen.
func IsFullscreen() bool { return ebiten.IsFullscreen() }

// SongPicker returns nil: the game lists a desktop's folders itself.
func SongPicker(func(intent.Bring)) func() { return nil }

// WatchHidden does nothing: a minimised window still gets frames, and can check for itself.
func WatchHidden(func(hidden bool)) {}

// Insets returns zero: nothing covers the edges of a window.
func Insets(float64) ui.Insets { return ui.Insets{} }

// Reveal does nothing: a window has no loading screen.
func Reveal() {}

// Density returns the display's pixels to each of the window's units.
func Density() float64 {
	if m := ebiten.Monitor(); m != nil {
		return m.DeviceScaleFactor()
	}
	return 1
}

// NeedsTap is false: a desktop's sound starts by itself.
func NeedsTap() bool { return false }

// WentBack is false: a desktop has no Back gesture.
func WentBack() bool { return false }

// Buzz does nothing on a desktop.
func Buzz(time.Duration) {}
