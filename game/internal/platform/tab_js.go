package platform

import (
	"syscall/js"
	"time"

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
func WatchHidden(changed func(hidden bool)) {
	tell := func(js.Value) { changed(browser.Document.Get("hidden").Bool()) }
	tell(js.Undefined())
	browser.On(browser.Document, "visibilitychange", tell)
}

// Insets returns the pixels at each edge that a notch or the system's keyboard covers.
func Insets(density float64) ui.Insets {
	covered := browser.Loader().Get("display")
	edge := func(name string) float64 { return covered.Get(name).Float() * density }
	return ui.Insets{Top: edge("top"), Right: edge("right"), Bottom: edge("bottom"), Left: edge("left")}
}

// Reveal lifts the loader's cover from the first frame.
func Reveal() { browser.Loader().Call("lift") }

// Density returns the pixels to a CSS pixel, which a zoom changes.
func Density() float64 { return browser.Loader().Get("display").Get("density").Float() }

// NeedsTap reports whether the browser is holding back the sound until a gesture.
func NeedsTap() bool { return browser.Loader().Get("sound").Get("needsTap").Bool() }

// WentBack reports whether the player has used the browser's Back since the last call.
func WentBack() bool { return browser.Loader().Get("address").Call("takeBack").Bool() }

// Buzz makes a phone vibrate. An iPhone offers a page no way to.
func Buzz(length time.Duration) {
	if navigator := js.Global().Get("navigator"); navigator.Get("vibrate").Truthy() {
		navigator.Call("vibrate", length.Milliseconds())
	}
}
