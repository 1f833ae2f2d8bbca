package newcomer

import (
	"cmp"
	"math"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/screen/water"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// lessons teach a newcomer one thing at a time. They do not pause the game, so nobody waits.
type lessons struct {
	current  int
	finished bool
	shown    time.Duration // for how long the current one has been
	learnt   [len(course)]bool
	praised  time.Duration // for how long it has been shown as learnt
}

// A lesson ends when the player's own fish does the thing, or its time is up.
type lesson struct {
	icon           *ui.Icon
	pointer, touch lang.Message
	most           time.Duration
	done           func(view.Happening) bool
	targets        func(*hud.Display) []pond.Vec // what to ring in the water; may be nil
}

// The times add up to less than a minute.
var course = [...]lesson{
	{
		ui.Food, lang.M("Your koi follows the pointer. Eat a pellet"), lang.M("Slide a thumb to steer, and eat"), 12 * time.Second,
		func(h view.Happening) bool { return h.Kind == view.Gulp || h.Kind == view.GoldenGulp }, nearestPellet,
	},
	{
		ui.Dart, lang.M("Click to dash"), lang.M("Tap with the other thumb to dash"), 8 * time.Second,
		func(h view.Happening) bool { return h.Kind == view.Dash }, nil,
	},
	{
		ui.Note, lang.M("Dash just as the ring closes, on the beat"), lang.M("Dash just as the ring closes, on the beat"), 14 * time.Second,
		func(h view.Happening) bool { return h.Kind == view.Dash && h.Run > 0 }, nil,
	},
	{
		ui.Pearl, lang.M("Push the pearl into the open clam"), lang.M("Push the pearl into the open clam"), 22 * time.Second,
		func(h view.Happening) bool { return h.Kind == view.Burst }, pearlAndClam,
	},
}

const (
	praiseFor             = 1200 * time.Millisecond
	lessonIcon, skipWidth = 44, 60
)

func nearestPellet(d *hud.Display) []pond.Vec {
	own := d.Frame.FishOf(d.View.Self)
	if own == nil || len(d.Frame.Pellets) == 0 {
		return nil
	}
	nearest := slices.MinFunc(d.Frame.Pellets, func(a, b view.Pellet) int { return cmp.Compare(a.Place.Dist(own.Place), b.Place.Dist(own.Place)) })
	return []pond.Vec{nearest.Place}
}

func pearlAndClam(d *hud.Display) (places []pond.Vec) {
	for _, b := range d.Frame.Bodies {
		if b.Kind == pond.Pearl || b.Kind == pond.Clam {
			places = append(places, b.Place)
		}
	}
	return places
}

// follow notes what the player has done, even ahead of its lesson.
func (l *lessons) follow(d *hud.Display) {
	if d.Settings.Taught {
		l.finished = true
		return
	}
	if l.finished { // The player has asked for them again.
		*l = lessons{}
	}
	for i, each := range course {
		mine := func(h view.Happening) bool { return h.Fish == d.View.Self && each.done(h) }
		l.learnt[i] = l.learnt[i] || slices.ContainsFunc(d.Frame.Happenings, mine)
	}
}

// advance counts a frame in which the current lesson was shown.
func (l *lessons) advance(d *hud.Display) {
	const least = 2500 * time.Millisecond // to read one that was learnt by accident
	if l.shown += d.UI.Elapsed(); l.learnt[l.current] {
		l.praised += d.UI.Elapsed()
	}
	switch over := l.praised > praiseFor && l.shown > least || l.shown > course[l.current].most; {
	case over && l.current == len(course)-1:
		d.Settings.Taught = true
	case over:
		l.current, l.shown, l.praised = l.current+1, 0, 0
	}
}

// draw shows the current lesson near the top of place, if it is wanted and there is room.
func (l *lessons) draw(d *hud.Display, place ui.Rect, wanted bool) {
	c, now := d.UI, course[l.current]
	width := min(place.W, 440) // the same for each lesson, so that Skip stays put
	lines := c.Wrap(d.ByDevice(now.pointer.Local(), now.touch.Local()), width-lessonIcon-skipWidth-ui.Gap, ui.Body)
	height := max(44, float64(len(lines))*ui.Body.Leading()+14)
	r := d.Under(ui.Rect{X: place.Centre().X - width/2, Y: place.Y, W: width, H: height})
	fits := !d.InRound || modes.Of(d.View.Round.Mode).FreePearl || l.current < len(course)-1
	on := wanted && fits && !d.Settings.Taught && d.View.Me.Life == view.Swimming && r.Y < place.Centre().Y
	c.Reveal("lesson", on, func(away float64) {
		if now.targets != nil && !l.learnt[l.current] {
			for _, target := range now.targets(d) {
				drawTarget(d, target, now.icon)
			}
		}
		r.Y = c.Ease("lesson place", r.Y) + 10*away
		d.Occupy("lesson", r, func() { l.drawCard(d, r, lines) })
	})
	if on {
		l.advance(d)
	}
}

func (l *lessons) drawCard(d *hud.Display, r ui.Rect, lines []string) {
	c, now := d.UI, course[l.current]
	c.Fill(r, 22, ui.Glass.Fade(0.72))
	c.Bar(ui.Rect{X: r.X + 22, Y: r.Bottom() - 4, W: r.W - 44, H: 2}, c.Ease("lessons", float64(l.current+1)/float64(len(course))), ui.Mist)
	if at := r.CutLeft(lessonIcon).Shift(2, 0).Centre(); l.learnt[l.current] {
		c.Icon(ui.Check, at, 22, ui.Foam)
	} else {
		c.Icon(now.icon, at, 22, ui.Gold)
	}
	if ui.DrawButton(c, r.CutRight(skipWidth).Middle(skipWidth-8, ui.Row), ui.Button{ID: "Skip the lessons", Label: lang.T("Skip"), Tone: ui.Bare}) {
		d.Settings.Taught = true
	}
	text := r.Middle(r.W, float64(len(lines))*ui.Body.Leading())
	text.W = max(text.W, c.Widest(lines, ui.Body))
	c.Lines(text, lines, ui.Body)
}

// drawTarget rings a place in the pond, or points the way to it.
func drawTarget(d *hud.Display, place pond.Vec, icon *ui.Icon) {
	c := d.UI
	width := math.Round(110 * d.Fit.Scale / c.Scale())
	breath := 0.55 + 0.3*math.Sin(5*c.Now().Seconds())
	if c.ReducedMotion {
		breath = 0.7
	}
	c.Outline(ui.Around(d.Place(place), width, width), width/2, 2, ui.Foam.Fade(breath))
	if !d.InRound { // which has its own marks
		water.DrawEdgeMark(d, place, icon, ui.Foam)
	}
}
