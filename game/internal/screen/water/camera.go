// Package water draws the labels among the fish, and chooses the part of the pond to show.
package water

import (
	"math"
	"time"

	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// The Camera shows the whole pond in a wide window. In an upright one that would
// be a strip of specks, so it shows the part around the player's fish.
type Camera struct {
	following bool
	x         float64 // the place in the pond that is in the middle of the window
}

// The shares of an upright window's height that lie above the pond, for the
// scores, and that it fills. What is left below is for the thumbs.
const pondTop, pondShare = 0.09, 0.73

// Fit returns where the pond is in the window.
func (k *Camera) Fit(c *ui.Context) paint.Fit {
	w, h := math.Round(c.Bounds().W*c.Scale()), math.Round(c.Bounds().H*c.Scale())
	if !k.following {
		return paint.FitTo(int(w), int(h))
	}
	scale := pondShare * h / pond.Height
	return paint.Fit{Scale: scale, Origin: pond.Vec{X: math.Round(w/2 - k.x*scale), Y: math.Round(pondTop * h)}}
}

// Follow keeps a fish in sight, with more water ahead of it than behind. With no fish, it shows the whole pond.
func (k *Camera) Follow(c *ui.Context, f *view.Fish) {
	const lag, ahead = 260 * time.Millisecond, 0.45
	window, was := c.Bounds(), k.following
	if k.following = f != nil && window.H > window.W; !k.following {
		return
	}
	half := window.W / (pondShare * window.H) * pond.Height / 2
	wish := max(half, min(f.Place.X+ahead*half*math.Cos(f.Heading), pond.Width-half))
	if wrapped := math.Abs(f.Place.X-k.x) > pond.Width/2; !was || wrapped && c.ReducedMotion {
		k.x = wish
	} else if wrapped {
		k.x = c.Approach(k.x, wish, lag/4)
	} else {
		k.x = c.Approach(k.x, wish, lag)
	}
	k.x = max(half, min(k.x, pond.Width-half))
}

// DrawEdgeMarks marks, at the window's sides, what is worth swimming to and is out of sight.
func DrawEdgeMarks(d *hud.Display) {
	if !d.InRound {
		return
	}
	for _, f := range d.Frame.Fish {
		if f.Held > 0 {
			DrawEdgeMark(d, f.Place, ui.Heart, ui.Coral)
		}
	}
	if chorus := d.View.Round.Chorus; chorus.At != 0 {
		DrawEdgeMark(d, chorus.Place, ui.Note, ui.Gold)
	}
	for _, b := range d.Frame.Bodies {
		switch {
		case b.Kind == pond.Pearl:
			DrawEdgeMark(d, b.Place, ui.Round, ui.Foam.Fade(b.Opacity))
		case b.Kind == pond.Clam && b.Team != pond.NoTeam && b.Team == d.Player(d.View.Self).Team:
			DrawEdgeMark(d, b.Place, modes.TeamSign(b.Team), modes.TeamColour(b.Team))
		case b.Kind == pond.Clam && b.Team == pond.NoTeam:
			DrawEdgeMark(d, b.Place, ui.Pearl, ui.Foam.Fade(b.Opacity))
		case b.Kind == pond.Pike && (b.Warning > 0 || b.Lunging):
			DrawEdgeMark(d, b.Place, ui.Warning, ui.Coral)
		}
	}
}

// DrawEdgeMark points to a place in the pond, if it is beyond the window's side.
func DrawEdgeMark(d *hud.Display, place pond.Vec, icon *ui.Icon, colour ui.Colour) {
	c, at := d.UI, d.Place(place)
	r, arrow, side := ui.Around(at, 44, 28).Within(c.Safe().Inset(2, 2)), ui.Next, 1.0
	switch {
	case at.X < 0:
		arrow, side = ui.Previous, -1
	case at.X <= c.Bounds().W:
		return
	}
	if r = d.Under(r); r.Bottom() > c.Safe().Bottom() {
		return
	}
	d.Taken = append(d.Taken, r)
	c.Fill(r, r.H/2, ui.Glass.Fade(0.6*colour.A))
	c.Icon(icon, r.Shift(-7*side, 0).Centre(), 18, colour)
	c.Icon(arrow, r.Shift(11*side, 0).Centre(), 14, colour)
}
