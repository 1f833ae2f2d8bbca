// Package ui is Shoal's few widgets. A screen describes itself afresh in every
// frame, by calling a Context, which answers what was pressed and writes down
// marks: boxes, icons and text. Only the Renderer needs a display, so a test can
// press a screen's buttons and read what it shows.
package ui

import "slices"

// A Context is the interface's memory from one frame to the next. It draws,
// measures, eases and answers through its parts. A widget is a function of one.
type Context struct {
	frame
	easing
	sketch
	controls

	Clipboard Clipboard

	// What the widgets leave for each other, or for the end of the frame.
	dragged   *List
	scrolling *List // of the Scroll that is being drawn
	caret     Rect
	tip       tip
}

// New returns a Context with its typeface loaded.
func New(clipboard Clipboard) (*Context, error) {
	font, err := loadTypeface()
	c := &Context{Clipboard: clipboard}
	c.easing = easing{frame: &c.frame, values: map[string]*eased{}}
	c.sketch = sketch{frame: &c.frame, typeface: font}
	c.controls = controls{frame: &c.frame, easing: &c.easing, sketch: &c.sketch}
	return c, err
}

// Begin starts a frame in a window of that many pixels.
func (c *Context) Begin(in Input, width, height int, scale float64) {
	c.frame.begin(in, width, height, scale, c.placed)
	c.controls.begin()
	c.marks, c.caret, c.tip = c.marks[:0], Rect{}, tip{}
}

// End finishes the frame. Keys that nobody took move the focus: Tab always, and
// the arrows once something has it or if a menu is open.
func (c *Context) End(menu bool) {
	c.tip.draw(c)
	c.navigate(menu)
	if c.in.Released {
		c.letGo()
		c.dragged, c.drag = nil, drag{}
	}
	c.forget()
}

// WaterPressed reports whether the player clicked on the water, or touched it.
func (c *Context) WaterPressed() bool {
	landed := slices.ContainsFunc(c.fingers.water, func(f Finger) bool { return f.Landed })
	return (landed || c.in.Pressed && !c.covered) && !c.layer.inert
}

// Caret returns where typing would go, if a field has the focus.
func (c *Context) Caret() (Rect, bool) { return c.caret, !c.caret.Empty() }

// Reveal fades something in while it is on, and out afterwards, when it no longer
// answers to the player. draw is told how far it should be from its place, from 1 to 0.
func (c *Context) Reveal(id string, on bool, draw func(away float64)) {
	shown := c.Lit(id, on)
	if shown < 0.01 && !on {
		return
	}
	away := 1 - shown
	if c.ReducedMotion {
		away = 0
	}
	c.within(layer{c.layer.opacity * shown, c.layer.inert || !on, c.layer.clip}, func() { draw(away) })
}

// Panel draws a nearly opaque box, with a shadow, that the pointer does not pass through.
func (c *Context) Panel(r Rect) {
	c.Cover(r)
	c.Glow(r.Shift(0, 8), Corner, 22, Deep.Fade(0.4))
	c.Gradient(r, Corner, Glass.Mix(Shallows, 0.22).Fade(0.96), Glass.Fade(0.96))
	c.Outline(r, Corner, 1, Foam.Fade(0.16))
}
