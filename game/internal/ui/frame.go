package ui

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A frame is what the widgets are given each time that they are drawn: the
// player's input, the time, the window, and the layer that they are in.
type frame struct {
	// ReducedMotion asks that things fade in place, and do not slide or swell.
	ReducedMotion bool
	// Keymap says where the shortcuts are.
	Keymap Keymap

	number int
	in     Input
	now    time.Duration
	scale  float64
	bounds Rect
	safe   Rect
	layer  layer

	fingers  fingers
	drag     drag
	hadInput bool
}

// A layer is what everything drawn within a call has in common.
type layer struct {
	opacity float64
	inert   bool
	clip    Rect
}

// begin takes the input, which was aimed at those controls.
func (f *frame) begin(in Input, width, height int, scale float64, seen []Control) {
	in.Pointer = in.Pointer.Scale(1 / scale)
	f.fingers.sort(&in, scale, seen)
	f.drag.follow(&in)
	f.hadInput = f.drag.step != Point{} || in.Pressed || len(in.Keys)+len(in.Fingers) > 0
	f.in, f.scale, f.now = in, scale, f.now+in.Elapsed
	f.bounds = Rect{W: float64(width) / scale, H: float64(height) / scale}
	f.safe = f.bounds
	f.safe.CutTop(in.Insets.Top / scale)
	f.safe.CutRight(in.Insets.Right / scale)
	f.safe.CutBottom(in.Insets.Bottom / scale)
	f.safe.CutLeft(in.Insets.Left / scale)
	f.layer = layer{opacity: 1, clip: f.bounds}
	f.number++
}

// Bounds returns the whole window.
func (f *frame) Bounds() Rect { return f.bounds }

// Safe returns the part of the window that nothing of the system's covers.
func (f *frame) Safe() Rect { return f.safe }

// Touchscreen reports whether the player is using fingers, and so has no hover and no keys.
func (f *frame) Touchscreen() bool { return f.in.Touchscreen }

// Fingers returns those that landed on the water, and not on the interface.
func (f *frame) Fingers() []Finger { return f.fingers.water }

// Scale returns how many pixels make a unit.
func (f *frame) Scale() float64 { return f.scale }

// ScaleAt returns the Scale that this window would have at another setting of the interface's size.
func (f *frame) ScaleAt(size float64) float64 {
	return ScaleFor(int(f.bounds.W*f.scale+0.5), int(f.bounds.H*f.scale+0.5), cmp.Or(f.in.Density, 1), size, f.in.Touchscreen)
}

// Now returns the time since the first frame.
func (f *frame) Now() time.Duration { return f.now }

// Elapsed returns the time since the frame before.
func (f *frame) Elapsed() time.Duration { return f.in.Elapsed }

// HadInput reports whether the player did anything at all in this frame.
func (f *frame) HadInput() bool { return f.hadInput }

// Take reports whether a key was struck, and hides it from whoever asks next.
func (f *frame) Take(key Key) bool { return f.takeKey(key, false) }

// TakeCommand is Take for a key struck with Control, or Command on a Mac.
func (f *frame) TakeCommand(key Key) bool { return f.takeKey(key, true) }

func (f *frame) take(wanted func(Stroke) bool) (Stroke, bool) {
	i := slices.IndexFunc(f.in.Keys, wanted)
	if i < 0 || f.layer.inert {
		return Stroke{}, false
	}
	s := f.in.Keys[i]
	f.in.Keys = slices.Delete(f.in.Keys, i, i+1)
	return s, true
}

func (f *frame) takeKey(key Key, command bool) bool {
	_, ok := f.take(func(s Stroke) bool { return s.Key == key && s.Command == command })
	return ok
}

// Faded draws at a share of the opacity.
func (f *frame) Faded(opacity float64, draw func()) {
	f.within(layer{f.layer.opacity * opacity, f.layer.inert, f.layer.clip}, draw)
}

// Inert draws what, if on, is dimmed and does not answer to the player.
func (f *frame) Inert(on bool, draw func()) {
	l := f.layer
	if on {
		l.opacity, l.inert = 0.6*l.opacity, true
	}
	f.within(l, draw)
}

// Clipped draws only inside r.
func (f *frame) Clipped(r Rect, draw func()) {
	f.within(layer{f.layer.opacity, f.layer.inert, f.layer.clip.Intersect(r)}, draw)
}

func (f *frame) within(l layer, draw func()) {
	outer := f.layer
	f.layer = l
	draw()
	f.layer = outer
}

// Approach moves a value toward a target by this frame's share, so that it
// takes as long at any frame rate: about three times lag.
func (f *frame) Approach(value, target float64, lag time.Duration) float64 {
	if math.Abs(target-value) < 1e-3 {
		return target
	}
	return target + (value-target)*math.Exp(-float64(f.in.Elapsed)/float64(lag))
}
