// Package window opens an Ebitengine window, places it, paces its frames, and ties the widgets to it.
package window

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/input"
	"shoal/game/internal/platform"
	"shoal/game/internal/ui"
)

// A Canvas ties the widgets to a window: its pixels, its devices and its cursor.
type Canvas struct {
	Presenter

	UI       *ui.Context
	Renderer *ui.Renderer
	Devices  input.Devices

	Width, Height int // in the display's own pixels
	density       float64
	Resized       bool // since the caller last cleared this
	last          time.Time
	cursorHidden  bool
}

// NewCanvas returns a canvas that has no size until its first frame.
func NewCanvas(board ui.Clipboard) (Canvas, error) {
	context, err := ui.New(board)
	return Canvas{UI: context, Renderer: new(ui.Renderer)}, err
}

// Layout is never called, since there is LayoutF.
func (c *Canvas) Layout(width, height int) (int, int) { return width, height }

// LayoutF asks for one pixel for each of the display's, which keeps everything sharp.
func (c *Canvas) LayoutF(width, height float64) (float64, float64) {
	c.density = platform.Density()
	if !platform.InBrowser { // where Ebitengine is given the size in pixels: see watchScreen in tab.js
		width, height = width*c.density, height*c.density
	}
	w, h := max(1, int(math.Round(width))), max(1, int(math.Round(height)))
	if w != c.Width || h != c.Height {
		c.Width, c.Height, c.Resized = w, h, true
	}
	return float64(w), float64(h)
}

// read returns what the player did since the last frame.
func (c *Canvas) read(now time.Time, inMenu bool) ui.Input {
	const longest = 250 * time.Millisecond // After a stall, a notice is still there to be read.
	in := c.Devices.Read(now, inMenu)
	in.Elapsed, c.last = min(now.Sub(c.last), longest), now
	return in
}

// Begin starts a frame of the widgets, at the scale that the player has chosen.
func (c *Canvas) Begin(now time.Time, scale float64, mouseIsFinger, inMenu bool) ui.Input {
	in := c.read(now, inMenu)
	if platform.InBrowser { // The mouse is still in CSS pixels.
		in.Pointer = in.Pointer.Scale(c.density)
	}
	in.Insets, in.Density = platform.Insets(c.density), c.density
	c.Devices.ReadFingers(&in, c.density, mouseIsFinger)
	c.UI.Begin(in, c.Width, c.Height, ui.ScaleFor(c.Width, c.Height, c.density, scale, in.Touchscreen))
	return in
}

// End passes on to the desktop what the frame asks of it.
func (c *Canvas) End() {
	c.Devices.FollowField(c.UI)
	ebiten.SetCursorShape([...]ebiten.CursorShapeType{
		ui.Arrow: ebiten.CursorShapeDefault, ui.Hand: ebiten.CursorShapePointer, ui.Beam: ebiten.CursorShapeText,
	}[c.UI.Cursor()])
}

// HideCursor hides or shows the mouse pointer.
func (c *Canvas) HideCursor(hide bool) {
	if hide == c.cursorHidden {
		return
	}
	mode := ebiten.CursorModeVisible
	if c.cursorHidden = hide; hide {
		mode = ebiten.CursorModeHidden
	}
	ebiten.SetCursorMode(mode)
}
