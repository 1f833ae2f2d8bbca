package water

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/people"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	emoteFor    = 2500 * time.Millisecond
	mostBubbles = 10
)

// drawBubbles draws what each fish said last. Where two would meet, the newer is shown.
func drawBubbles(d *hud.Display) {
	c := d.UI
	var spoken []link.ID
	for _, l := range slices.Backward(d.View.Chat) {
		life := min(3500*time.Millisecond+time.Duration(len(l.Text))*50*time.Millisecond, 8*time.Second)
		if l.Emote != 0 {
			life = emoteFor
		}
		f := d.Frame.FishOf(l.From)
		if f == nil || l.Emote == wire.Here || l.Age >= life || slices.Contains(spoken, l.From) || len(spoken) == mostBubbles {
			continue
		}
		spoken = append(spoken, l.From)
		c.Faded(hud.Fading(l.Age, life)*f.Opacity, func() { drawBubble(d, l, body(d, f)) })
	}
}

func drawBubble(d *hud.Display, l view.ChatLine, body ui.Rect) {
	const width, mostLines, rim, tail = 230, 3, 12, 14
	c, style := d.UI, ui.Body.Sized(14).In(ui.Deep).Centred()
	lines := c.Wrap(l.Text, width, style)
	if len(lines) > mostLines { // The last is cut short; the history has it all.
		lines = append(lines[:mostLines-1], strings.Join(lines[mostLines-1:], " "))
	}
	w, h := min(c.Widest(lines, style), width)+2*rim, float64(len(lines))*style.Leading()+12
	if l.Emote != 0 {
		w, h = 46, 46
	}
	rise := 14.0
	if !c.ReducedMotion {
		rise -= 14 * hud.Settling(l.Age, 700*time.Millisecond)
	}
	fits := func(r ui.Rect) bool {
		return !r.Overlaps(body) && d.Clear(r)
	}
	r, tip := beside(d, body.Shift(0, -rise), w, h, -1), ui.TailDown
	if below := beside(d, body.Shift(0, tagHeight+rise), w, h, 1); !fits(r) && fits(below) {
		r, tip = below, ui.TailUp
	}
	free := inSight(d, body) && fits(r)
	if free {
		d.Taken = append(d.Taken, r)
	}
	id := "bubble " + string(l.From[:])
	r.Y = body.Centre().Y + c.Ease(id+" side", r.Y-body.Centre().Y)
	c.Faded(c.Lit(id, free), func() {
		if l.Emote != 0 {
			c.Dot(r.Centre(), r.W/2, ui.Glass.Fade(0.55))
			c.Outline(r, r.W/2, 1.5, ui.Foam.Fade(0.7))
			people.DrawEmote(d, l.Emote, r.Centre(), 30)
			toFish := body.Centre().Sub(r.Centre()).Unit()
			for i, width := range [...]float64{8, 5} {
				c.Outline(ui.Around(r.Centre().Add(toFish.Scale(29+10*float64(i))), width, width), width/2, 1, ui.Foam.Fade(0.7))
			}
			return
		}
		c.Glow(r.Shift(0, 3), tail, 8, ui.Deep.Fade(0.3))
		c.Fill(r, 15, ui.Foam)
		root := ui.Point{X: max(r.X+20, min(body.Centre().X, r.Right()-20)), Y: r.Bottom() - 1}
		if tip == ui.TailUp {
			root.Y = r.Y + 1
		}
		c.Icon(tip, root, tail+2, ui.Foam)
		c.Lines(r.Inset(rim, 6), lines, style)
	})
}

// drawPoints floats up what was won or lost: all of the player's own, and only the others' big moments.
func drawPoints(d *hud.Display, panels []ui.Rect) {
	const notable = 40
	c := d.UI
	var shown []ui.Rect
	for _, h := range d.Frame.Happenings {
		own := h.Fish == d.View.Self
		if h.Kind != view.Score || h.Points == 0 || !own && (h.Points < notable || len(d.Frame.Fish) > crowd) {
			continue
		}
		style := ui.Body.Sized(20).Strong().Centred().Shadowed()
		switch {
		case !own:
			style = style.Sized(15).In(hud.InkOf(d.Player(h.Fish).Look))
		case h.Points < 0:
			style.Colour = ui.Coral
		case h.Points >= notable:
			style = style.Sized(27).In(ui.Gold)
		}
		const life = view.HappeningFor - 400*time.Millisecond
		style.Colour, style.Swell = style.Colour.Fade(hud.Fading(h.Age, life)), 0.5*hud.Settling(h.Age, 300*time.Millisecond)
		text := fmt.Sprintf("%+d", h.Points)
		r := ui.Around(d.Place(h.Place), c.Width(text, style), style.Size).Shift(0, -58)
		if !c.ReducedMotion {
			r.Y += 34 * hud.Settling(h.Age, life)
		}
		for _, older := range shown { // A run of bites stacks up, and stays legible.
			if older.Overlaps(r) {
				r.Y = older.Bottom() + 1
			}
		}
		if r = r.Within(c.Safe()); h.Age < life && c.Bounds().Contains(d.Place(h.Place)) && (own && !slices.ContainsFunc(panels, r.Overlaps) || d.Clear(r)) {
			shown = append(shown, r)
			d.Taken = append(d.Taken, c.Text(r, text, style))
		}
	}
}
