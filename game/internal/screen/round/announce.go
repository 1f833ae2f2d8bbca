package round

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// The Announcer says, in a few large words, what has just happened in a round or is about to.
type Announcer struct {
	last    modes.Announcement // kept, to fade out
	stars   int
	starsAt time.Duration // when the last was earned
}

var twists = map[pond.TwistKind]modes.Announcement{
	pond.Current:  {Icon: ui.Waves, Title: lang.M("A strong current"), Under: lang.M("It carries fish and food")},
	pond.Darkness: {Icon: ui.Moon, Title: lang.M("Lights out"), Under: lang.M("Follow the glow")},
	pond.Bloom:    {Icon: ui.Jelly, Title: lang.M("Jellyfish bloom"), Under: lang.M("Weave between them")},
	pond.Golden:   {Icon: ui.Star, Title: lang.M("Golden chorus"), Under: lang.M("A golden pellet counts as four")},
}

// current returns the most pressing thing to say, and the share that is left of its warning.
func (a *Announcer) current(d *hud.Display) (said modes.Announcement, coming float64) {
	const linger = 1500 * time.Millisecond
	v := d.View
	if stars := v.Round.Outcome.Stars(); stars != a.stars {
		if stars > a.stars {
			a.starsAt = d.UI.Now()
		}
		a.stars = stars
	}
	if !d.InRound || d.CountingIn() {
		return said, 0
	}
	if alert := modes.Of(v.Round.Mode).Alert; alert != nil && !alert(d).Title.IsZero() {
		return alert(d), 0
	}
	warning := func(at pond.Tick) float64 { return max(0, float64(at.Time()-v.Time)/float64(pond.Warning.Time())) }
	if twist := v.Round.Twist; twist.Kind != pond.NoTwist && v.Time < twist.From.Time()+linger {
		return twists[twist.Kind], warning(twist.From)
	}
	if chorus := v.Round.Chorus; chorus.At != 0 && v.Time < chorus.At.Time() {
		return modes.Announcement{Icon: ui.Note, Title: lang.M("Chorus!"), Under: lang.M("Race to the ring for food")}, warning(chorus.At)
	}
	if a.stars > 0 && d.UI.Now()-a.starsAt < linger {
		return modes.Announcement{Icon: ui.Star, Title: modes.StarCounts[a.stars], Under: lang.M("Keep clear of the pike")}, 0
	}
	return said, 0
}

// Draw announces as near the top of place as there is room, and reports whether it has anything to say.
func (a *Announcer) Draw(d *hud.Display, place ui.Rect) bool {
	c, zoom := d.UI, hud.Zoom(d)
	now, coming := a.current(d)
	if d.Compact() {
		zoom = 0.85
	}
	if !now.Title.IsZero() {
		a.last = now
	}
	c.Reveal("announcement", !now.Title.IsZero(), func(away float64) {
		said, title, under := a.last, ui.Heading.Sized(23*zoom), ui.Small.Sized(14*zoom).In(ui.Foam)
		width := min(max(c.Width(said.Title.Local(), title), c.Width(said.Under.Local(), under))+76*zoom, place.W)
		r := d.Under(ui.Rect{X: place.Centre().X - width/2, Y: place.Y, W: width, H: 62 * zoom})
		r = r.Within(c.Safe()).Shift(0, -10*away)
		d.Occupy("announcement", r, func() {
			c.Fill(r, 20, ui.Glass.Fade(0.72))
			if coming > 0 {
				c.Bar(ui.Rect{X: r.X + 20, Y: r.Bottom() - 4, W: r.W - 40, H: 2}, coming, ui.Foam)
			}
			r = r.Inset(0, 6*zoom)
			c.Icon(said.Icon, r.CutLeft(56*zoom).Shift(2, 0).Centre(), 32*zoom, ui.Gold)
			c.Text(r.CutTop(29*zoom), said.Title.Local(), title)
			c.Text(r, said.Under.Local(), under)
		})
	})
	return !now.Title.IsZero()
}
