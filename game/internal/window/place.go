package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/profile"
)

// A Place is a window's size, and its corner on whichever monitor it is on. A
// window opens on the monitor that has the pointer, so never on one that is gone.
type Place struct {
	size      image.Point
	corner    image.Point // zero for the middle
	maximised bool
}

// bar is the room that is left for a title bar above, and for a task bar below.
const bar = 40

// SavedPlace returns where the window was last left.
func SavedPlace(s profile.Settings) Place {
	return Place{size: image.Pt(s.WindowWidth, s.WindowHeight), corner: image.Pt(s.WindowX, s.WindowY)}
}

// within returns the nearest place at which all of the window, and its title bar, is in reach.
func (p Place) within(monitor image.Point) Place {
	if monitor.X <= 0 || monitor.Y <= 0 {
		return p
	}
	p.size = image.Pt(min(p.size.X, monitor.X), min(p.size.Y, monitor.Y))
	spare := monitor.Sub(p.size)
	switch {
	case spare.Y < 2*bar: // Only the desktop knows what its bars leave of a small monitor.
		p.corner, p.maximised = image.Point{}, true
	case p.corner != image.Point{}:
		p.corner = image.Pt(max(0, min(p.corner.X, spare.X)), max(bar, min(p.corner.Y, spare.Y-bar)))
	}
	return p
}

// apply comes before the window opens.
func (p Place) apply() {
	p = p.within(image.Pt(ebiten.Monitor().Size()))
	ebiten.SetWindowSize(p.size.X, p.size.Y)
	if p.corner != (image.Point{}) {
		ebiten.SetWindowPosition(p.corner.X, p.corner.Y)
	}
	if p.maximised && !ebiten.IsFullscreen() && ebiten.WindowResizingMode() == ebiten.WindowResizingModeEnabled {
		ebiten.MaximizeWindow()
	}
}
