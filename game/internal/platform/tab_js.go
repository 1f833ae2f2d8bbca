package platform

import (
	"syscall/js"

	"shoal/game/internal/ui"
	"shoal/internal/browser"
)

// InBrowser is true in the page.
const InBrowser = true

// SetFullscreen takes the whole page, where Ebitengine would take the canvas and leave the text input behind.
func SetFullscreen(on bool) { browser.Loader().Call("setFullscreen", on) }

// IsFullscreen reports whether the page fills the screen.
func IsFullscreen() bool { return browser.Document.Get("fullscreenElement").Truthy() }

// WatchHidden tells of a tab's being hidden or shown. A hidden one gets no frame in which to notice.
func WatchHidden(changed func(hidden bool)) (stop func()) {
	tell := func(js.Value) { changed(browser.Document.Get("hidden").Bool()) }
	tell(js.Undefined())
	return browser.On(browser.Document, "visibilitychange", tell)
}

// Insets returns the pixels at each edge that a notch or the system's keyboard covers.
func Insets(density float64) ui.Insets {
	covered := browser.Loader().Get("insets")
	edge := func(name string) float64 { return covered.Get(name).Float() * density }
	return ui.Insets{Top: edge("top"), Right: edge("right"), Bottom: edge("bottom"), Left: edge("left")}
}

// Reveal lifts the loader's cover from the first frame.
func Reveal() { browser.Loader().Call("lift") }
