package songs

import (
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

const (
	// enoughTaps in a row give a beat. A row ends when the player has stopped for tapPause.
	enoughTaps = 8
	tapPause   = 1600 * time.Millisecond
)

// A tapButton is for tapping a beat on.
type tapButton struct {
	held bool // in the last frame
	last time.Duration
}

// draw shows how many taps have been counted. It reports a tap when the finger
// lands, since that is what the player times, and not when it lifts.
func (b *tapButton) draw(d *hud.Display, r ui.Rect, counted int) (tapped bool) {
	c := d.UI
	t := c.Press("Tap", r, r.H/2)
	if tapped = t.Held && !b.held || t.Clicked && !t.Held || c.Take(ui.Space); tapped {
		b.last = c.Now()
	}
	b.held = t.Held
	label, lit := d.ByDevice(lang.T("Tap the beat here, or on Space"), lang.T("Tap the beat here")), 0.0
	if counted > 0 {
		label = lang.T("Keep tapping: %d of %d", counted, enoughTaps)
	}
	if b.last > 0 {
		lit = hud.Settling(c.Now()-b.last, 300*time.Millisecond)
	}
	c.Fill(r, r.H/2, ui.Foam.Fade(0.09+0.08*t.Hover).Mix(ui.Mint.Fade(0.5), lit))
	c.Text(r, label, ui.Body.Centred())
	return tapped
}

// stopped reports whether the row of taps has ended.
func (b *tapButton) stopped(d *hud.Display) bool { return d.UI.Now()-b.last > tapPause }
