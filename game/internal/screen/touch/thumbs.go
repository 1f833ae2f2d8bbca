// Package touch steers and dashes on a touch screen.
package touch

import (
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
)

// Thumbs steer by touch. A stick appears wherever the first finger lands, so the
// hand can stay clear of the fish. Any other finger dashes, as do a tap and the button.
type Thumbs struct {
	steering   bool
	finger     int
	centre, at ui.Point
	landedAt   time.Duration
	slid       bool

	button   ui.Rect // where it was last drawn
	dashedAt time.Duration
}

// The width of the dash button, over the pond and on a controller.
const (
	DashButton    = 68
	PadDashButton = 124
)

const (
	stickReach = 40 // a thumb that slides further drags the stick along, so that turning back is as quick
	stickSlack = 6  // within which it steers nowhere
	longestTap = 250 * time.Millisecond
)

// Read returns the direction to swim in, which is zero for none, and whether to dash.
func (t *Thumbs) Read(c *ui.Context) (direction ui.Point, dash bool) {
	held := false
	for _, f := range c.Fingers() {
		onButton := !t.button.Empty() && t.button.Inset(-ui.Reach, -ui.Reach).Contains(f.At)
		if !t.steering && !onButton {
			t.steering, t.finger, t.centre, t.landedAt, t.slid = true, f.ID, f.At, c.Now(), !f.Landed
		}
		if !t.steering || f.ID != t.finger {
			dash = dash || f.Landed
			continue
		}
		t.at, held = f.At, !f.Lifted
		t.slid = t.slid || t.at.Dist(t.centre) > ui.Slop
		dash = dash || f.Lifted && !t.slid && c.Now()-t.landedAt <= longestTap
	}
	if t.steering = held; dash {
		t.dashedAt = c.Now()
	}
	lean := t.at.Sub(t.centre)
	if !held || lean.Len() < stickSlack {
		return ui.Point{}, dash
	}
	if lean.Len() > stickReach {
		t.centre = t.at.Sub(lean.Unit().Scale(stickReach))
	}
	return lean.Unit(), dash
}

// Draw draws the stick while it is held, and the button in r, unless that is empty.
func (t *Thumbs) Draw(d *hud.Display, r ui.Rect) {
	c := d.UI
	c.Reveal("stick", t.steering, func(float64) {
		const radius = stickReach + 8
		c.Dot(t.centre, radius, ui.Deep.Fade(0.2))
		c.Outline(ui.Around(t.centre, 2*radius, 2*radius), radius, 1.5, ui.Foam.Fade(0.35))
		c.Dot(t.at, 20, ui.Foam.Fade(0.3))
	})
	if t.button = r; r.Empty() {
		return
	}
	d.Taken = append(d.Taken, r)
	pressed := hud.Settling(c.Now()-t.dashedAt, 400*time.Millisecond)
	c.Faded(0.6+0.4*c.Lit("can dash", d.View.Me.CanDash), func() {
		c.Pane(r, r.H/2)
		c.Fill(r, r.H/2, ui.Foam.Fade(0.3*pressed))
		c.Outline(r, r.H/2, 2, ui.Foam.Fade(0.45).Mix(ui.Gold, d.Beat()))
		c.Icon(ui.Dart, r.Centre(), 0.44*r.H, ui.Foam)
	})
}
