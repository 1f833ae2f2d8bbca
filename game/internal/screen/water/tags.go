package water

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/typeset"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// Tags are the names beside the fish. A name that has no room on any side of its fish gives
// way to its initials, on the fish itself, and stays away for a while, so that a crowd does not flicker.
type Tags map[link.ID]*tag

type tag struct {
	side    int // in sides
	opacity float64
	shownAt time.Duration // since when it has had room; in the future while it stays hidden
}

const (
	tagHeight     = 20
	neighbourhood = 220 // pond units from the player's fish
	hiddenFor     = 400 * time.Millisecond
	crowd         = 12 // with more fish than this, names are cut shorter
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
	now, panels := d.UI.Now(), slices.Clone(d.Taken)
	var own *view.Fish
	var others []*view.Fish
	for i := range d.Frame.Fish {
		f := &d.Frame.Fish[i]
		if ts[f.ID] == nil {
			ts[f.ID] = &tag{shownAt: now}
		}
		if f.Mine {
			own = f
		} else {
			others = append(others, f)
		}
	}
	maps.DeleteFunc(ts, func(id link.ID, _ *tag) bool { return d.Frame.FishOf(id) == nil })
	if own != nil {
		drawOwnTag(d, own, ts[own.ID])
	}
	drawBeacons(d)
	drawCrowns(d)
	drawBubbles(d)
	drawPoints(d, panels)
	// The player's neighbours are named first. Otherwise whoever has held a place longest keeps it.
	turn := func(f *view.Fish) time.Duration {
		if own != nil && f.Place.Dist(own.Place) < neighbourhood {
			return ts[f.ID].shownAt - time.Hour
		}
		return ts[f.ID].shownAt
	}
	slices.SortStableFunc(others, func(a, b *view.Fish) int { return cmp.Compare(turn(a), turn(b)) })
	for _, f := range others {
		drawTag(d, f, ts[f.ID])
	}
	if own != nil { // Initials may lie on the player's fish, or a huddle would have none.
		d.Taken = slices.DeleteFunc(d.Taken, func(r ui.Rect) bool { return r == body(d, own) })
	}
	for _, f := range others {
		drawInitials(d, f, ts[f.ID])
	}
}

// sides are where a name may go, from the middle of its fish, the best first.
var sides = [...]ui.Point{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}}

// tagStyle returns a name's text and ground. A big screen has solid colours, as each player's controller does.
func tagStyle(d *hud.Display, f *view.Fish) (ui.Style, ui.Colour) {
	style := ui.Body.Sized(13.5 * math.Sqrt(hud.Zoom(d))).Centred()
	if len(d.Frame.Fish) > crowd || d.Compact() {
		style.Size--
	}
	switch {
	case f.Wild:
		return style.In(ui.Mist), ui.Deep.Fade(0.68)
	case d.View.Me.Screen:
		return style.In(ui.Deep).Strong(), hud.TagColour(f.Look)
	}
	return style.In(hud.InkOf(f.Look)), ui.Deep.Fade(0.85)
}

func drawTag(d *hud.Display, f *view.Fish, t *tag) {
	const rim = 7
	c, body, most := d.UI, body(d, f), 190.0
	if len(d.Frame.Fish) > crowd || d.Compact() {
		most = 104
	}
	style, ground := tagStyle(d, f)
	width := min(c.Width(f.Name, style), most) + 2*rim
	on := func(side ui.Point) ui.Rect {
		return beside(d, body.Shift(side.X*(body.W+width+8)/2, 0), width, tagHeight, side.Y)
	}
	// A name needs more room to appear than to stay, and starts to fade before a fish is under it.
	unseen := t.opacity < 0.05
	if unseen && c.Now() >= t.shownAt {
		t.shownAt, t.side = c.Now(), slices.IndexFunc(sides[:], func(side ui.Point) bool {
			wide := on(side).Inset(-8, -6)
			return openWater(d, f, wide) && d.Clear(wide) && !on(side).Contains(body.Centre())
		})
	}
	r, target, lag := on(sides[max(0, t.side)]), 0.0, 40*time.Millisecond
	switch {
	case c.Now() < t.shownAt:
	case t.side >= 0 && f.Starved == 0 && !d.SheetInFront() && inSight(d, body) && openWater(d, f, r) && d.Reserve(r):
		target, lag = 1, 80*time.Millisecond
	case !unseen:
		t.shownAt = c.Now() + hiddenFor
	}
	if t.opacity = c.Approach(t.opacity, target, lag); !openWater(d, f, r.Inset(3, 3)) || target == 0 && !d.Clear(r) {
		t.opacity = 0
	}
	c.Faded(t.opacity*f.Opacity, func() {
		drawTip(d, r, body, 11, hud.InkOf(f.Look))
		drawGround(d, r, ground)
		c.Text(r.Inset(rim, 0), f.Name, style)
	})
}

// drawInitials marks a fish whose name is not shown, at the first free place along its body.
func drawInitials(d *hud.Display, f *view.Fish, t *tag) {
	if t.opacity > 0.5 || f.Wild || f.Starved > 0 || d.SheetInFront() || !inSight(d, body(d, f)) {
		return
	}
	c, text := d.UI, shortName(f, d.Frame.Fish)
	style, ground := tagStyle(d, f)
	for _, back := range [...]float64{0.62, 0.3, 0.9, 0} { // in its own lengths; a team's sign is at 0.3
		at := d.Place(f.Place.Sub(pond.Polar(f.Heading, back*f.Length)))
		if r := ui.Around(at, c.Width(text, style)+8, tagHeight-4).Within(c.Safe()); d.Clear(r) {
			d.Taken = append(d.Taken, r)
			c.Faded(f.Opacity*(1-t.opacity), func() {
				drawGround(d, r, ground)
				c.Text(r, text, style)
			})
			return
		}
	}
}

// drawGround draws what a name lies on. A big screen's has a dark edge, or without colour it would merge with the fish.
func drawGround(d *hud.Display, r ui.Rect, colour ui.Colour) {
	if d.View.Me.Screen {
		d.UI.Fill(r.Inset(-1.5, -1.5), r.H/2+1.5, ui.Deep)
	}
	d.UI.Fill(r, r.H/2, colour)
}

// shortName returns a fish's initials or, if another has the same, as much more of its name as tells the two apart.
func shortName(f *view.Fish, all []view.Fish) string {
	const most = 5
	short, letter := initials(f.Name), first(f.Name, 1)
	text, n := short, 2
	for i := range all {
		if other := all[i].Name; other != f.Name && strings.HasPrefix(other, letter) && initials(other) == short {
			for n < most && first(other, n) == first(f.Name, n) {
				n++
			}
			text = first(f.Name, n)
		}
	}
	return text
}

// first returns a text's first n characters.
func first(text string, n int) string {
	stops := append([]int{0}, typeset.Stops(text)...)
	return text[:stops[min(n, len(stops)-1)]]
}

// initials returns the first characters of a name's first and last words, or the first two of its only one.
func initials(name string) string {
	if words := strings.Fields(name); len(words) > 1 {
		return first(words[0], 1) + first(words[len(words)-1], 1)
	}
	return first(name, 2)
}

// drawTip points from a tag to the body that it names, so that no sense of colour is needed to pair them.
func drawTip(d *hud.Display, tag, body ui.Rect, size float64, colour ui.Colour) {
	at, tip := ui.Point{X: max(tag.X+10, min(body.Centre().X, tag.Right()-10)), Y: tag.Y + 0.5}, ui.TailUp
	switch to := body.Centre(); {
	case to.Y >= tag.Bottom():
		at.Y, tip = tag.Bottom()-0.5, ui.TailDown
	case to.Y <= tag.Y:
	case to.X < tag.X:
		at, tip = ui.Point{X: tag.X + 0.5, Y: tag.Centre().Y}, ui.TailLeft
	case to.X > tag.Right():
		at, tip = ui.Point{X: tag.Right() - 0.5, Y: tag.Centre().Y}, ui.TailRight
	default:
		return
	}
	d.UI.Icon(tip, at, size+6, ui.Deep.Fade(0.6))
	d.UI.Icon(tip, at, size, colour)
}

// openWater reports whether r covers no other fish than f, fins aside.
func openWater(d *hud.Display, f *view.Fish, r ui.Rect) bool {
	for i := range d.Frame.Fish {
		other := &d.Frame.Fish[i]
		if core := body(d, other); other != f && core.Inset(0.16*core.W, 0.16*core.H).Overlaps(r) {
			return false
		}
	}
	return true
}
