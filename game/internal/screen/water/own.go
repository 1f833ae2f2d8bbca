package water

import (
	"math"
	"strconv"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// drawOwnTag draws the one solid tag in the water, by which a player finds their fish.
// Where the name would lie on another fish, only its arrow is left.
func drawOwnTag(d *hud.Display, f *view.Fish, t *tag) {
	c, body := d.UI, body(d, f)
	style, most := ui.Body.Sized(13.5).In(ui.Deep).Strong().Centred(), 170.0
	if d.Compact() {
		style.Size, most = 12.5, 104
	}
	// A fish can swim along beyond the pond's edge. Its tag stays in the pond, and points to it.
	corner, opposite := d.Place(pond.Vec{}), d.Place(pond.Vec{X: pond.Width, Y: pond.Height})
	water := ui.Rect{X: corner.X, Y: corner.Y, W: opposite.X - corner.X, H: opposite.Y - corner.Y}.Intersect(c.Safe())
	side := 1.0
	if body.Bottom()+tagHeight+10 > water.Bottom() {
		side = -1
	}
	r := beside(d, body, min(c.Width(f.Name, style), most)+20, tagHeight+2, c.Ease("own tag side", side)).Within(water.Inset(4, 8))
	if !openWater(d, f, r.Inset(-4, -4)) {
		t.shownAt = c.Now() + hiddenFor
	}
	covered, named := !d.Clear(r), c.Lit("own name", c.Now() >= t.shownAt)
	if !openWater(d, f, r) {
		named = 0
	}
	d.Taken = append(d.Taken, r, body)
	c.Faded(f.Opacity*c.Lit("own tag", f.Starved == 0 && !covered && !d.SheetInFront()), func() {
		drawTip(d, r.Shift(0, 6*side*(1-named)), body, math.Round(30-16*named), ui.Foam)
		c.Faded(named, func() {
			c.Glow(r, r.H/2, 6, ui.Deep.Fade(0.45))
			c.Fill(r, r.H/2, hud.TagColour(f.Look))
			c.Outline(r, r.H/2, 1.5, ui.Foam)
			c.Text(r.Inset(10, 0), f.Name, style)
		})
		drawStatus(d, r.Middle(max(24, r.W*named), r.H))
	})
}

// drawStatus says beside the player's own tag that they are on a streak, or starving.
func drawStatus(d *hud.Display, tag ui.Rect) {
	c, me := d.UI, d.View.Me
	text, style := lang.T("hungry!"), ui.Body.Sized(14).In(ui.Coral).Strong().Shadowed()
	if me.Streak >= 2 {
		text, style = "×"+strconv.Itoa(me.Streak), style.Sized(20).In(ui.Gold)
		style.Swell = 0.6 * hud.Settling(sinceGulp(d), 350*time.Millisecond)
	} else if !hud.Hungry(d) {
		return
	}
	box := ui.Rect{X: tag.Right() + 6, Y: tag.Y, W: c.Width(text, style), H: tag.H}
	if box.Right() > c.Safe().Right() {
		box.X = tag.X - 6 - box.W
	}
	d.Taken = append(d.Taken, c.Text(box, text, style))
}

// sinceGulp returns how long ago the player's fish last ate.
func sinceGulp(d *hud.Display) time.Duration {
	since := view.HappeningFor
	for _, h := range d.Frame.Happenings {
		if h.Fish == d.View.Self && (h.Kind == view.Gulp || h.Kind == view.GoldenGulp) {
			since = min(since, h.Age)
		}
	}
	return since
}
