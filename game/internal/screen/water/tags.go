package water

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
	"shoal/net/link"
)

// Tags are the names beside the fish. One that has no room on either side of its
// fish is hidden, and stays hidden for a while, so that a crowd does not flicker.
type Tags map[link.ID]*tag

type tag struct {
	below   bool
	opacity float64
	shownAt time.Duration // since when it has had room; in the future while it stays hidden
	seenAt  time.Duration
}

const (
	tagHeight = 20
	hiddenFor = 600 * time.Millisecond
	crowd     = 12 // with more fish than this, names are cut shorter
)

// body returns the box that a fish takes up on the screen.
func body(d *hud.Display, f *view.Fish) ui.Rect {
	sin, cos := math.Sincos(f.Heading)
	length := f.Length * d.Fit.Scale / d.UI.Scale()
	centre := d.Place(f.Place).Sub(ui.Point{X: cos, Y: sin}.Scale(0.36 * length))
	return ui.Around(centre, length*(0.5+0.55*cos*cos), length*(0.5+0.55*sin*sin))
}

// inSight reports whether a body is in the pond, and not on its way round an edge.
func inSight(d *hud.Display, body ui.Rect) bool {
	return d.UI.Bounds().Contains(body.Centre()) && ui.Rect{W: pond.Width, H: pond.Height}.Contains(d.Fit.ToPond(body.Centre().Scale(d.UI.Scale())))
}

// beside returns a box above (-1) or below (1) a body, inside the window.
func beside(d *hud.Display, body ui.Rect, w, h, side float64) ui.Rect {
	return ui.Around(body.Centre(), w, h).Shift(0, side*(body.H+h+6)/2).Within(d.UI.Safe().Inset(4, 4))
}

// Draw draws the names, and with them the crowns, speech bubbles and points.
func (ts Tags) Draw(d *hud.Display) {
	now := d.UI.Now()
	var own *view.Fish
	var others []*view.Fish
	for i := range d.Frame.Fish {
		f := &d.Frame.Fish[i]
		if ts[f.ID] == nil {
			ts[f.ID] = &tag{below: true, shownAt: now}
		}
		if ts[f.ID].seenAt = now; f.Mine {
			own = f
		} else {
			others = append(others, f)
		}
	}
	for id, t := range ts {
		if t.seenAt != now {
			delete(ts, id)
		}
	}
	if own != nil {
		drawOwnTag(d, own, ts[own.ID])
	}
	drawBeacons(d)
	drawCrowns(d)
	drawBubbles(d)
	drawPoints(d)
	// Whoever has held a place longest keeps it.
	slices.SortStableFunc(others, func(a, b *view.Fish) int { return cmp.Compare(ts[a.ID].shownAt, ts[b.ID].shownAt) })
	for _, f := range others {
		drawTag(d, f, ts[f.ID])
	}
}

func drawTag(d *hud.Display, f *view.Fish, t *tag) {
	const rim = 7
	c, body := d.UI, body(d, f)
	style, most := ui.Body.Sized(13.5*math.Sqrt(hud.Zoom(d))).In(hud.InkOf(f.Look)).Centred(), 190.0
	if len(d.Frame.Fish) > crowd || d.Compact() {
		style.Size, most = style.Size-1, 104
	}
	if f.Wild {
		style.Colour = ui.Mist
	}
	side, target, lag := -1.0, 0.0, 40*time.Millisecond
	if t.below {
		side = 1
	}
	r := beside(d, body, min(c.Width(f.Name, style), most)+2*rim, tagHeight, side)
	// A name needs more room to appear than to stay, and starts to fade before a fish is under it.
	unseen, room := t.opacity < 0.05, 0.0
	if unseen {
		room = 5
	}
	switch {
	case c.Now() < t.shownAt:
	case f.Starved == 0 && !d.SheetInFront() && inSight(d, body) && openWater(d, f, r.Inset(-room, -room)) && d.Reserve(r):
		target, lag = 1, 120*time.Millisecond
	case unseen:
		t.below, t.shownAt = !t.below, c.Now()
	default:
		t.shownAt = c.Now() + hiddenFor
	}
	if t.opacity = c.Approach(t.opacity, target, lag); !openWater(d, f, r.Inset(3, 3)) {
		t.opacity = 0
	}
	c.Faded(t.opacity*f.Opacity, func() {
		c.Fill(r, r.H/2, ui.Deep.Fade(0.68))
		drawTip(d, r, body, 11, style.Colour)
		c.Text(r.Inset(rim, 0), f.Name, style)
	})
}

// drawTip points from a tag to the body that it names.
func drawTip(d *hud.Display, tag, body ui.Rect, size float64, colour ui.Colour) {
	at, tip := ui.Point{X: max(tag.X+10, min(body.Centre().X, tag.Right()-10)), Y: tag.Y + 0.5}, ui.TailUp
	if body.Centre().Y > tag.Centre().Y {
		at.Y, tip = tag.Bottom()-0.5, ui.TailDown
	}
	d.UI.Icon(tip, at, size, colour)
}

// openWater reports whether no fish but f is behind r.
func openWater(d *hud.Display, f *view.Fish, r ui.Rect) bool {
	for i := range d.Frame.Fish {
		if other := &d.Frame.Fish[i]; other != f && body(d, other).Inset(6, 6).Overlaps(r) {
			return false
		}
	}
	return true
}

// drawOwnTag draws the one solid tag in the water, by which a player finds their fish.
// Where the name would lie on another fish, only its arrow is left.
func drawOwnTag(d *hud.Display, f *view.Fish, t *tag) {
	c, body := d.UI, body(d, f)
	style, most := ui.Body.Sized(13.5).In(ui.Deep).Strong().Centred(), 170.0
	if d.Compact() {
		style.Size, most = 12.5, 104
	}
	side := 1.0
	if body.Bottom()+tagHeight+10 > c.Safe().Bottom() {
		side = -1
	}
	r := beside(d, body, min(c.Width(f.Name, style), most)+20, tagHeight+2, c.Ease("own tag side", side))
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

// drawCrowns sets a crown over each fish that is winning, where each plays for itself.
func drawCrowns(d *hud.Display) {
	if !d.InRound || modes.Of(d.View.Round.Mode).Score != nil {
		return
	}
	players := hud.Ranked(d)
	for _, p := range players {
		f := d.Fish(p.ID)
		if p.Points <= 0 || p.Points < players[0].Points || f == nil {
			continue
		}
		size := math.Round(22 * math.Sqrt(hud.Zoom(d)))
		r := ui.Around(d.Place(f.Place), size, size).Shift(0, -0.2*f.Length*d.Fit.Scale/d.UI.Scale()-size/2)
		d.Taken = append(d.Taken, r)
		d.UI.Glow(r.Inset(3, 3), size/2, 6, ui.Deep.Fade(0.5*f.Opacity))
		d.UI.Icon(ui.Crown, r.Centre(), size, ui.Gold.Fade(f.Opacity))
	}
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
