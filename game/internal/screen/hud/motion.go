package hud

import (
	"math"
	"time"

	"shoal/game/internal/ui"
)

// Fading is an opacity that rises at the start of something's life and falls at its end.
func Fading(age, life time.Duration) float64 {
	const rise, fall = 180 * time.Millisecond, 450 * time.Millisecond
	return max(0, min(1, float64(age)/float64(rise), float64(life-age)/float64(fall)))
}

// Settling falls from 1 to 0 over a time, quickly at first.
func Settling(age, over time.Duration) float64 {
	left := 1 - max(0, min(float64(age)/float64(over), 1))
	return left * left * left
}

// DrawWaiting draws a ring of bubbles that brighten in turn.
func DrawWaiting(d *Display, centre ui.Point, colour ui.Colour) {
	const bubbles = 8
	for i := range bubbles {
		around := float64(i) / bubbles
		_, since := math.Modf(d.UI.Now().Seconds() + 1 - around)
		sin, cos := math.Sincos(2 * math.Pi * around)
		d.UI.Dot(centre.Add(ui.Point{X: 8 * cos, Y: 8 * sin}), 2, colour.Fade(1-0.85*since))
	}
}

// DrawBubbles lights the water behind a koi on show, and lets bubbles rise about it.
func DrawBubbles(d *Display, r ui.Rect) {
	const bubbles = 26
	c, t := d.UI, 0.0
	if !c.ReducedMotion {
		t = c.Now().Seconds()
	}
	c.Glow(r.Middle(0.62*r.W, 0.55*r.H), 70, 70, ui.Shallows.Fade(0.5))
	for i := range bubbles {
		_, across := math.Modf(float64(i) * math.Phi) // which scatters evenly
		_, size := math.Modf(float64(i) * math.Sqrt2)
		_, risen := math.Modf(float64(i)*math.E + t*(0.07+0.08*size))
		at := ui.Point{X: r.X + r.W*across + 5*math.Sin(1.5*t+float64(i)), Y: r.Bottom() - (r.H-12)*risen}
		tint, width := ui.Foam.Mix(ui.Gold, float64(i%2)), 4+math.Round(8*size)
		c.Outline(ui.Around(at, width, width), width/2, 1, tint.Fade(0.5*math.Sin(math.Pi*risen)))
	}
}
