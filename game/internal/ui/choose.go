package ui

import "math"

// Switch draws a label and a switch that fills r, and flips on when it is
// pressed. One that is not free only shows how it stands.
func Switch(c *Context, r Rect, label string, on *bool, free bool) {
	var t Response
	style := Body.In(Mist)
	if free {
		t, style = c.Press(label, r.Inset(-4, 0), Gap), Body
	}
	drawSwitch(c, label, r.CutRight(switchWidth), on, t, style.Colour)
	c.Text(r, label, style)
}

// Toggle is a Switch whose label is drawn by the caller.
func Toggle(c *Context, id string, r Rect, on *bool) {
	drawSwitch(c, id, r, on, c.Press(id, r.Middle(switchWidth+10, Row), Row/2), Foam)
}

const switchWidth, switchHeight = 38, 22

func drawSwitch(c *Context, id string, r Rect, on *bool, t Response, knob Colour) {
	const radius = switchHeight / 2
	*on = *on != t.Clicked
	at, track := c.Lit(id+" switch", *on), r.Middle(switchWidth, switchHeight)
	c.Fill(track, radius, Foam.Fade(0.16+0.1*t.Hover).Mix(Mint.Fade(0.85), at))
	c.Dot(Point{X: track.X + radius + (switchWidth-switchHeight)*at, Y: track.Centre().Y}, radius-3, knob.Mix(Deep, at))
}

// A Range is the values that a slider can have.
type Range struct{ Least, Most, Step float64 }

// Slider draws a slider, and returns its value after this frame's input. The
// track is lit from zero, so that a slider which can go negative is lit from its middle.
func Slider(c *Context, id string, r Rect, value float64, within Range) float64 {
	const knob = 8
	t := c.Control(id, r)
	c.ring(t, r.Inset(0, 5), Gap)
	track, span := r.Middle(r.W-2*knob, 4), within.Most-within.Least
	wish := value + within.Step*float64(nudge(c, t))
	// A finger that lands on a slider may be about to scroll what the slider is in.
	if t.Held && (!c.in.Touchscreen || c.drag.sideways || t.Clicked) {
		wish = within.Least + span*(c.in.Pointer.X-track.X)/track.W
	}
	if wish != value {
		value = max(within.Least, min(math.Round(wish/within.Step)*within.Step, within.Most))
	}
	place := func(v float64) float64 { return track.X + track.W*max(0, min((v-within.Least)/span, 1)) }
	zero, at := place(0), place(c.Ease(id+" knob", value))
	c.Fill(track, 2, Foam.Fade(0.16))
	c.Fill(Rect{min(zero, at), track.Y, math.Abs(at - zero), track.H}, 2, Mint)
	centre := Point{X: at, Y: track.Centre().Y}
	c.Dot(centre, knob+5, Foam.Fade(0.16*t.Hover))
	c.Dot(centre, knob, Foam)
	return value
}

// nudge returns how many steps to the right the arrow keys ask of a control.
func nudge(c *Context, t Response) (steps int) {
	for t.Focused && c.Take(Right) {
		steps++
	}
	for t.Focused && c.Take(Left) {
		steps--
	}
	return steps
}

// pick makes r a grid of n places, and returns the one chosen after this frame's
// input, and the one that is pointed at, if any.
func pick(c *Context, id string, r Rect, chosen, n, columns int) (choice, pointed int) {
	t := c.Control(id, r)
	c.ring(t, r, r.Cell(0, n, columns).H/2)
	pointed = -1
	for i := range n {
		if c.hot == id && r.Cell(i, n, columns).Contains(c.in.Pointer) {
			pointed = i
		}
	}
	if t.Clicked && pointed >= 0 {
		return pointed, pointed
	}
	if steps := nudge(c, t); steps != 0 {
		chosen = max(0, min(chosen+steps, n-1))
	}
	return chosen, pointed
}

// Choice draws options side by side, and returns the one that is chosen, which may be -1 for none.
func Choice(c *Context, id string, r Rect, chosen int, options ...string) int {
	return Grid(c, id, r, chosen, len(options), options...)
}

// Grid is Choice in rows of that many columns.
func Grid(c *Context, id string, r Rect, chosen, columns int, options ...string) int {
	chosen, pointed := pick(c, id, r, chosen, len(options), columns)
	inner := r.Inset(3, 3)
	place := func(i int) Rect { return inner.Cell(i, len(options), columns) }
	c.Fill(r, place(0).H/2+3, Deep.Fade(0.5))
	if chosen >= 0 {
		thumb := place(chosen).Shift(-r.X, -r.Y)
		thumb.X, thumb.Y = r.X+c.Ease(id+" x", thumb.X), r.Y+c.Ease(id+" y", thumb.Y)
		c.Fill(thumb, thumb.H/2, Foam.Fade(0.17))
	}
	for i, option := range options {
		style := Body.Sized(14).Centred()
		if i != chosen && i != pointed {
			style.Colour = Mist
		}
		c.Text(place(i).Inset(2, 0), option, style)
	}
	return chosen
}

// Swatches draws colours in rows of that many columns, and returns the one that is chosen.
func Swatches(c *Context, id string, r Rect, chosen, columns int, colours []Colour) int {
	chosen, pointed := pick(c, id, r, chosen, len(colours), columns)
	for i, colour := range colours {
		place := r.Cell(i, len(colours), columns)
		radius := min(place.W, place.H)/2 - 4
		if i == pointed {
			c.Dot(place.Centre(), radius+4, colour.Fade(0.3))
		}
		if i == chosen {
			c.Outline(place.Middle(2*radius+8, 2*radius+8), radius+4, 2, Foam)
		}
		c.Dot(place.Centre(), radius, colour)
	}
	return chosen
}
