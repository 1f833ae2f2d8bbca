package paint

import (
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

var petalTint = hex(0xffc4d8)

// middleOf returns the middle of a fish's body.
func middleOf(f *view.Fish) vec { return f.Place.Sub(pond.Polar(f.Heading, 0.33*f.Length)) }

// addStroke adds an even line along part of a circle.
func addStroke(m *mesh, centre vec, radius, from, sweep, width float64, c tint) {
	rows := 3 + int(math.Abs(sweep)*7)
	for _, u := range m.strip(rows, 2) {
		out := pond.Polar(from+sweep*u, 1)
		m.ribbonRow(centre.Add(out.Scale(radius)), out.Scale(width+m.pixel()), c, strandForm)
	}
}

// addBeat adds the ring that closes on the player's own fish, and meets it on each beat.
func addBeat(m *mesh, f *view.Fish, beat view.Beat) {
	if !f.Mine || !beat.Shown || f.Starved > 0 || f.Held > 0 {
		return
	}
	centre, radius := middleOf(f), 0.5*f.Length
	toGo := beat.Next.Seconds() / (beat.Since + beat.Next).Seconds()
	struck, closing := 0.0, 0.3
	if beat.Flashes() {
		struck, closing = ramp(0.2, 0, beat.Since.Seconds()), 0.6*ramp(1, 0.25, toGo)
	}
	addStroke(m, centre, radius+80*toGo, 0, 2*math.Pi, lerp(3, 1.5, toGo), white.fade(closing*f.Opacity))
	addStroke(m, centre, radius, 0, 2*math.Pi, 1+4*struck, white.fade((0.2+0.65*struck)*f.Opacity))
}

// addRun adds the flower that a run of dashes on the beat opens around a fish, a
// petal for each. Once it has filled, it stays open and the petals turn to gold.
func addRun(m *mesh, f *view.Fish, md *mood) {
	if f.Run == 0 {
		return
	}
	centre, opacity := middleOf(f), lerp(0.65, 0.9, oneIf(f.Mine))*f.Opacity
	fresh, full := (f.Run-1)%pond.FullRun+1, f.Run > pond.FullRun
	if !m.lowDetail {
		m.disc(centre, 0.8*f.Length, goldTint.glow(0.07*float64(min(f.Run, pond.FullRun))*opacity), glowForm)
	}
	addStroke(m, centre, 0.5*f.Length, 0, 2*math.Pi, 1, petalTint.fade(0.5*opacity))
	for i := range min(f.Run, pond.FullRun) {
		c, size := petalTint, 0.125*f.Length
		if full && i < fresh {
			c, size = goldTint.mix(white, 0.15), 0.15*f.Length
		}
		out := pond.Polar(md.time*0.5+2*math.Pi*float64(i)/pond.FullRun, 1)
		m.quad(centre.Add(out.Scale(0.47*f.Length+size)), out.Scale(size), beside(out).Scale(0.62*size), c.fade(1.15*opacity).alpha(opacity), petalForm)
	}
}

// addChorus adds the bud where a chorus will burst. A line around it fills as the time runs out.
func addChorus(m *mesh, c pond.Chorus, now float64, md *mood) {
	if c.At == 0 {
		return
	}
	const radius, petals = 120, 12
	left := (c.At.Seconds() - now) / pond.Warning.Seconds()
	shown := ramp(1, 0.9, left)
	m.disc(c.Place, radius*lerp(2, 1.3, left), foodTint.alpha(0.6).fade(lerp(0.75, 0.4, left)*shown), glowForm)
	addStroke(m, c.Place, radius, 0, 2*math.Pi, 1, goldTint.fade(0.5*shown))
	addStroke(m, c.Place, radius, -math.Pi/2, 2*math.Pi*(1-left), 5, goldTint.mix(white, 0.4).fade(shown))
	for i := range petals {
		out, size := pond.Polar(2*math.Pi*float64(i)/petals-md.time*0.3, 1), lerp(42, 12, left)*lerp(1, 0.7, float64(i%2))
		m.quad(c.Place.Add(out.Scale(size)), out.Scale(size), beside(out).Scale(0.45*size), goldTint.mix(white, 0.5*float64(i%2)).fade(1.1*shown), petalForm)
	}
	for i := range 4 {
		out := pond.Polar(math.Pi/4+float64(i)*math.Pi/2, 1)
		addChevron(m, c.Place.Add(out.Scale(radius+22+40*fract(-md.time*1.2))), out.Scale(-1), 18, goldTint.mix(white, 0.4).fade(0.9*shown))
	}
}
