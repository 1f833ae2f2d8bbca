package paint

import (
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

var dangerTint = hex(0xff5a48)

// addPike adds a pike, for the pike shader. It sways as it prowls, coils for a
// lunge, and goes straight as a spear in one.
func addPike(m *mesh, b *view.Body, now float64) {
	const (
		ahead = 0.02 // of its length, for a soft edge
		aside = 0.17
	)
	rows, gape := m.rows(pond.PikeLength), ramp(0, 0.5, b.Warning)
	sway := 0.2 + 0.4*b.Warning
	if b.Lunging {
		gape, sway = 1, 0.07
	}
	at := b.Place.Add(pond.Polar(b.Angle, ahead*pond.PikeLength))
	for _, u := range m.strip(rows, 2) {
		u = lerp(-ahead, 1, u)
		bend := ramp(0.15, 1, u) * (sway*math.Sin(now*5-u*6.5) - 0.4*b.Turning)
		back := pond.Polar(b.Angle+bend, -pond.PikeLength)
		for _, side := range [...]float64{-aside, aside} {
			m.point(at.Add(beside(back).Scale(side)), xy(u, side), white.alpha(b.Opacity), form{x: float32(gape)})
		}
		at = at.Add(back.Scale((1 + ahead) / float64(rows-1)))
	}
}

// addPikeWarning adds the lane that a pike is about to lunge down, as arrowheads, and its eyes.
func addPikeWarning(m *mesh, b *view.Body) {
	way := pond.Polar(b.Angle, 1)
	for _, side := range [...]float64{-1, 1} {
		eye := b.Place.Sub(way.Scale(0.135 * pond.PikeLength)).Add(beside(way).Scale(side * 0.042 * pond.PikeLength))
		m.disc(eye, 13+16*b.Warning, goldTint.mix(dangerTint, b.Warning).glow(0.8*b.Opacity), starForm)
	}
	if b.Warning == 0 {
		return
	}
	const arrows = 6
	m.quad(b.Place.Add(way.Scale(pond.PikeReach/2)), way.Scale(pond.PikeReach*0.62), beside(way).Scale(2*pond.JawRadius), dangerTint.alpha(0.5).fade(0.6*b.Warning), glowForm)
	for i := range arrows {
		u := float64(i+1) / arrows
		addChevron(m, b.Place.Add(way.Scale(u*pond.PikeReach)), way, 0.6*pond.JawRadius, dangerTint.mix(white, 0.7).fade(ramp(0.6*u-0.1, 0.6*u+0.1, b.Warning)))
	}
}

// addChevron adds an arrowhead with its tip at a place.
func addChevron(m *mesh, tip, way vec, size float64, c tint) {
	for _, side := range [...]float64{-1, 1} {
		arm := beside(way).Scale(side).Sub(way.Scale(0.8))
		half := beside(arm).Unit().Scale(0.17*size + m.pixel())
		m.ribbonRow(tip, half, c, strandForm)
		m.ribbonRow(tip.Add(arm.Scale(size)), half.Scale(0.5), c.fade(0.6), strandForm)
		m.triangulate(2, 2)
	}
}

// addTrap adds the bubble that holds a caught fish, the time that it has left, and
// ripples that call for help.
func addTrap(m *mesh, f *view.Fish, md *mood) {
	if f.Held == 0 {
		return
	}
	left := f.Held.Seconds() / pond.Tick(pond.HeldTicks).Seconds()
	centre, radius := middleOf(f), pond.BubbleRadius*easeOut((1-left)*25)
	wobble := 0.04 * math.Sin(md.time*5)
	m.disc(centre, radius*1.5, spiritTint.fade(0.3*f.Opacity), glowForm)
	m.quad(centre, xy(radius*(1.14+wobble), 0), xy(0, radius*(1.14-wobble)), bubbleTint.fade(f.Opacity), bubbleForm)
	addStroke(m, centre, radius+10, -math.Pi/2, 2*math.Pi*left, 6, dangerTint.mix(white, 0.25).fade(f.Opacity))
	call := fract(md.time * 0.8)
	addRing(m, centre, radius*(1.3+1.2*call), 4, white.glow(0.6*ramp(0, 0.2, call)*(1-call)*f.Opacity))
}
