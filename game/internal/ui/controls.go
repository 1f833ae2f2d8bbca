package ui

import (
	"math"
	"slices"
)

// A Control is something that the pointer can reach. One with no ID only covers the water.
type Control struct {
	ID   string
	Box  Rect
	Clip Rect
}

// controls follows which control the pointer is over, which it holds, and which has the keyboard.
type controls struct {
	frame  *frame
	easing *easing
	sketch *sketch

	placed, before   []Control // this frame's and the last one's, from back to front
	hot, held, focus string
	entrance         int
	field            string // the last field that had the focus
	covered          bool   // the pointer is over a panel or a control
	focusedAt        int    // the frame in which Focus was last called
	ringed           bool   // the keyboard placed the focus, so it is shown
	cursor           Cursor
}

func (c *controls) begin() {
	c.placed, c.before, c.entrance, c.cursor = c.before[:0], c.placed, 0, Arrow
	c.aim()
}

// Covered reports whether the pointer is over the interface, and not the water.
func (c *controls) Covered() bool { return c.covered }

// Cursor returns the shape that the pointer should have.
func (c *controls) Cursor() Cursor { return c.cursor }

// Controls returns this frame's controls, in the order that Tab visits them.
func (c *controls) Controls() []Control {
	return slices.DeleteFunc(slices.Clone(c.placed), func(k Control) bool { return k.ID == "" })
}

// Focus gives a control the keyboard. With an empty id, nothing has it.
func (c *controls) Focus(id string) { c.focus, c.focusedAt = id, c.frame.number }

// Focused returns the control that has the keyboard, or "".
func (c *controls) Focused() string { return c.focus }

// Entrance makes the next control the one at which the keyboard enters.
func (c *controls) Entrance() {
	if !c.frame.layer.inert {
		c.entrance = len(c.Controls())
	}
}

// typing reports whether the focus is in a field.
func (c *controls) typing() bool { return c.focus != "" && c.focus == c.field }

// CatchTyping gives a field the focus as soon as a letter or a digit is struck,
// so that the key is typed there and is no shortcut. It comes before the field is drawn.
func (c *controls) CatchTyping(field string) {
	in := &c.frame.in
	letter := slices.ContainsFunc(in.Keys, func(s Stroke) bool { return s.Key > 0 && !s.Command })
	if !c.frame.layer.inert && (letter || in.Typed != "" && in.Typed != " ") {
		c.Focus(field)
	}
}

// letGo ends the pointer's hold, so that its release clicks nothing.
func (c *controls) letGo() { c.held = "" }

// Cover keeps the pointer from whatever is behind r.
func (c *controls) Cover(r Rect) { c.Control("", r) }

// A Response is how the player stands with a control.
type Response struct {
	Hover   float64 // eased, from 0 to 1
	Held    bool    // the button went down on it, and was down in this frame
	Focused bool
	Clicked bool
}

// Control makes r a control.
func (c *controls) Control(id string, r Rect) Response {
	if c.frame.layer.inert {
		return Response{}
	}
	c.placed = append(c.placed, Control{id, r, c.frame.layer.clip})
	if id == "" {
		return Response{}
	}
	hot := c.hot == id
	if hot {
		c.cursor = Hand
	}
	t := Response{Held: c.held == id, Focused: c.focus == id}
	t.Hover = c.easing.Lit(id, hot || t.Focused && c.ringed)
	t.Clicked = t.Held && hot && c.frame.in.Released
	return t
}

// Press is Control for a control that Enter and Space also click, with corners of that radius.
func (c *controls) Press(id string, r Rect, radius float64) Response {
	t := c.Control(id, r)
	c.ring(t, r, radius)
	t.Clicked = t.Clicked || t.Focused && (c.frame.Take(Enter) || c.frame.Take(Space))
	return t
}

// textControl is Control for a field, which takes the focus when it is pressed.
func (c *controls) textControl(id string, r Rect) Response {
	t := c.Control(id, r)
	if c.hot == id {
		c.cursor = Beam
	}
	if t.Held {
		c.Focus(id)
		t.Focused = true
	}
	if t.Focused {
		c.field = id
	}
	return t
}

func (c *controls) ring(t Response, r Rect, radius float64) {
	if t.Focused && c.ringed {
		c.sketch.Outline(r.Inset(-3, -3), radius+3, 2, Foam)
	}
}

// aim finds what the pointer is over, among the controls that the player saw last.
func (c *controls) aim() {
	c.hot, c.covered = "", false
	for _, k := range slices.Backward(c.before) {
		if k.Box.Intersect(k.Clip).Contains(c.frame.in.Pointer) {
			c.hot, c.covered = k.ID, true
			break
		}
	}
	if c.frame.in.Pressed {
		c.held, c.ringed = c.hot, false
		if c.focus != c.hot {
			c.focus = ""
		}
	}
}

var directions = map[Key]Point{Left: {X: -1}, Right: {X: 1}, Up: {Y: -1}, Down: {Y: 1}}

func (c *controls) navigate(menu bool) {
	if c.focusedAt != c.frame.number && !slices.ContainsFunc(c.placed, func(k Control) bool { return k.ID == c.focus }) {
		c.focus = ""
	}
	for _, s := range c.frame.in.Keys {
		direction, arrow := directions[s.Key]
		if s.Key != Tab && (!arrow || c.focus == "" && !menu) {
			continue
		}
		controls := c.Controls()
		n := len(controls)
		if n == 0 {
			return
		}
		at := slices.IndexFunc(controls, func(k Control) bool { return k.ID == c.focus })
		switch {
		case arrow && at >= 0:
			at = nearest(controls, at, direction)
		case at < 0 && !s.Shift:
			at = c.entrance % n
		case s.Shift:
			at = (max(at, 0) + n - 1) % n
		default:
			at = (at + 1) % n
		}
		c.focus, c.ringed = controls[at].ID, true
	}
}

// nearest returns the control that lies next in a direction, or from if none does.
func nearest(controls []Control, from int, direction Point) int {
	here, best, least := controls[from], from, math.Inf(1)
	for i, k := range controls {
		shared := here.Box.Intersect(k.Box)
		ahead, aside := -shared.W, -shared.H
		if direction.Y != 0 {
			ahead, aside = aside, ahead
		}
		to := k.Box.Centre().Sub(here.Box.Centre())
		if ahead < -1 || to.Dot(direction) <= 0 {
			continue
		}
		cost := ahead + 3*max(0, aside) + to.Len()/100
		if k.Clip.H > here.Clip.H {
			cost += DeskHeight // a list is gone through before it is left, and entered freely
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best
}
