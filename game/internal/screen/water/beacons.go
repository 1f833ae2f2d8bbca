package water

import (
	"math"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// drawBeacons points out the fish of each player who has pressed Find my koi: rings close on it, under its name in large letters.
func drawBeacons(d *hud.Display) {
	const life, dots = 2500 * time.Millisecond, 28
	c := d.UI
	var shown []link.ID
	for _, l := range slices.Backward(d.View.Chat) {
		f := d.Frame.FishOf(l.From)
		if l.Emote != wire.Here || l.Age >= life || f == nil || slices.Contains(shown, l.From) {
			continue
		}
		shown = append(shown, l.From)
		body, colour := body(d, f), hud.TagColour(f.Look)
		radius := 0.7 * f.Length * d.Fit.Scale / c.Scale()
		if !c.ReducedMotion {
			radius += 260 * hud.Settling(l.Age, 900*time.Millisecond)
		}
		style := ui.Heading.Sized(24).In(ui.Deep).Centred()
		name := beside(d, ui.Around(body.Centre(), 0, 2*radius+12), min(c.Width(f.Name, style), 260)+28, 36, -1)
		c.Faded(hud.Fading(l.Age, life), func() {
			for i := range dots {
				at := body.Centre().Add(pond.Polar(2*math.Pi*float64(i)/dots, radius))
				c.Dot(at, 6, ui.Deep)
				c.Dot(at, 4.5, colour)
			}
			if d.Reserve(name) {
				c.Fill(name, name.H/2, colour)
				c.Text(name.Inset(14, 0), f.Name, style)
			}
		})
	}
}

// drawCrowns sets a crown over each fish that is winning, where each plays for itself.
func drawCrowns(d *hud.Display) {
	if !d.InRound || modes.Of(d.View.Round.Mode).Score != nil {
		return
	}
	players := hud.Ranked(d)
	for _, p := range players {
		f := d.Frame.FishOf(p.ID)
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
