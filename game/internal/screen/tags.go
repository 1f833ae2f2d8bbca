package screen

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// tags are the names beside the fish. One that has no room on either side of its
// fish gives way, and stays away for a while, so that a crowd does not flicker.
type tags map[link.ID]*tag

type tag struct {
	below   bool
	opacity float64
	shownAt time.Duration // since when it has had room; in the future while it stays away
	seenAt  time.Duration
}

const (
	tagHeight = 20
	shyFor    = 900 * time.Millisecond
	crowd     = 12 // with more fish than this, names are cut shorter
	starving  = 0.14
)

// body returns the box that a fish takes up on the screen.
func (s *Screen) body(f *view.Fish) ui.Rect {
	sin, cos := math.Sincos(f.Heading)
	length := f.Length * s.Fit.Scale / s.ui.Scale()
	centre := s.place(f.Place).Sub(ui.Point{X: cos, Y: sin}.Scale(0.36 * length))
	return ui.Around(centre, length*(0.5+0.55*cos*cos), length*(0.5+0.55*sin*sin))
}

// inSight reports whether a body is in the pond, and not on its way round an edge.
func (s *Screen) inSight(body ui.Rect) bool {
	return ui.Rect{W: pond.Width, H: pond.Height}.Contains(s.Fit.ToPond(body.Centre().Scale(s.ui.Scale())))
}

// beside returns a box above (-1) or below (1) a body, inside the window.
func (s *Screen) beside(body ui.Rect, w, h, side float64) ui.Rect {
	return ui.Around(body.Centre(), w, h).Shift(0, side*(body.H+h+6)/2).Within(s.ui.Bounds().Inset(4, 4))
}

// claim takes r for something that floats, if nothing has that place already.
func (s *Screen) claim(r ui.Rect) bool {
	if slices.ContainsFunc(s.taken, r.Inset(-8, -6).Overlaps) {
		return false
	}
	s.taken = append(s.taken, r)
	return true
}

func (s *Screen) drawTags() {
	now := s.ui.Now()
	var own *view.Fish
	var others []*view.Fish
	for i := range s.Frame.Fish {
		f := &s.Frame.Fish[i]
		if s.tags[f.ID] == nil {
			s.tags[f.ID] = &tag{below: true, shownAt: now}
		}
		if s.tags[f.ID].seenAt = now; f.Mine {
			own = f
		} else {
			others = append(others, f)
		}
	}
	for id, t := range s.tags {
		if t.seenAt != now {
			delete(s.tags, id)
		}
	}
	if own != nil {
		s.drawOwnTag(own)
	}
	s.drawBubbles()
	s.drawPoints()
	// Whoever has held a place longest keeps it.
	slices.SortStableFunc(others, func(a, b *view.Fish) int { return cmp.Compare(s.tags[a.ID].shownAt, s.tags[b.ID].shownAt) })
	for _, f := range others {
		s.drawTag(f, s.tags[f.ID])
	}
}

func (s *Screen) drawTag(f *view.Fish, t *tag) {
	const rim = 7
	c, body, crowded := s.ui, s.body(f), len(s.Frame.Fish) > crowd
	style, most := ui.Body.Sized(13.5).In(inkOf(f.Look)).Centred(), 190.0
	if crowded {
		style.Size, most = 12.5, 104
	}
	if f.Wild {
		style.Colour = ui.Mist
	}
	side, target, lag := -1.0, 0.0, 40*time.Millisecond
	if t.below {
		side = 1
	}
	r := s.beside(body, min(c.Width(f.Name, style), most)+2*rim, tagHeight, side)
	unseen := t.opacity < 0.05
	switch {
	case c.Now() < t.shownAt:
	case f.Starved == 0 && !s.veiled() && s.inSight(body) && (!unseen || !crowded || s.openWater(r)) && s.claim(r):
		target, lag = 1, 120*time.Millisecond
	case unseen:
		t.below, t.shownAt = !t.below, c.Now()
	default:
		t.shownAt = c.Now() + shyFor
	}
	t.opacity = c.Approach(t.opacity, target, lag)
	c.Faded(t.opacity*f.Opacity, func() {
		c.Fill(r, r.H/2, ui.Deep.Fade(0.55))
		c.Text(r.Inset(rim, 0), f.Name, style)
	})
}

// openWater reports whether there is no fish behind r.
func (s *Screen) openWater(r ui.Rect) bool {
	for i := range s.Frame.Fish {
		if s.body(&s.Frame.Fish[i]).Inset(6, 6).Overlaps(r) {
			return false
		}
	}
	return true
}

// drawOwnTag draws the one solid tag in the water, by which a player finds their fish.
func (s *Screen) drawOwnTag(f *view.Fish) {
	c, body := s.ui, s.body(f)
	style := ui.Body.Sized(13.5).In(ui.Deep).Strong().Centred()
	width, side := min(c.Width(f.Name, style), 170)+20, 1.0
	if body.Bottom()+tagHeight+10 > c.Bounds().H {
		side = -1
	}
	r := s.beside(body, width, tagHeight+2, c.Ease("own tag side", side))
	covered := slices.ContainsFunc(s.taken, r.Overlaps)
	s.taken = append(s.taken, r, body)
	c.Faded(f.Opacity*c.Lit("own tag", f.Starved == 0 && !covered), func() {
		c.Glow(r, r.H/2, 6, ui.Deep.Fade(0.45))
		c.Fill(r, r.H/2, colourOf(f.Look).Mix(ui.Foam, 0.3))
		c.Outline(r, r.H/2, 1.5, ui.Foam)
		c.Text(r.Inset(10, 0), f.Name, style)
		s.drawPlight(r)
	})
}

// drawPlight says beside the player's own tag that they are on a streak, or starving.
func (s *Screen) drawPlight(tag ui.Rect) {
	c, me := s.ui, s.View.Me
	text, style := "hungry!", ui.Body.Sized(14).In(ui.Coral).Strong().Afloat()
	if me.Streak >= 2 {
		text, style = "×"+strconv.Itoa(me.Streak), style.Sized(20).In(ui.Gold)
		style.Swell = 0.6 * settling(s.sinceGulp(), 350*time.Millisecond)
	} else if me.Girth >= starving || !s.feasting && s.View.Rules.NoHunger {
		return
	}
	box := ui.Rect{X: tag.Right() + 6, Y: tag.Y, W: c.Width(text, style), H: tag.H}
	if box.Right() > c.Bounds().W {
		box.X = tag.X - 6 - box.W
	}
	s.taken = append(s.taken, c.Text(box, text, style))
}

// sinceGulp returns how long ago the player's fish last ate.
func (s *Screen) sinceGulp() time.Duration {
	since := view.HappeningFor
	for _, h := range s.Frame.Happenings {
		if h.Fish == s.View.Self && (h.Kind == view.Gulp || h.Kind == view.GoldenGulp) {
			since = min(since, h.Age)
		}
	}
	return since
}
