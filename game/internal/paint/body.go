package paint

import (
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

var (
	jellyTint = hex(0xf078e8)
	pearlTint = hex(0xffe8f0)
)

// bodyLayers say which shader draws each kind of body, from back to front.
var bodyLayers = [pond.Kinds]struct {
	kind   pond.Kind
	shader shader
}{{pond.Clam, "clam"}, {pond.Pearl, "pearl"}, {pond.Jellyfish, "jellyfish"}, {pond.Pike, "pike"}}

func drawBodies(b *brush, dst Target, bodies []view.Body, md *mood) {
	for _, layer := range bodyLayers {
		for i := range bodies {
			if bodies[i].Kind == layer.kind {
				addBody(&b.mesh, &bodies[i], md)
			}
		}
		b.flush(dst, layer.shader)
	}
}

// addBody adds the pearl, a jellyfish's bell, a clam or a pike, for the shader of its kind.
func addBody(m *mesh, b *view.Body, md *mood) {
	radius, right, state := 0.0, xy(1, 0), 0.0
	switch b.Kind {
	case pond.Pearl:
		radius, state = pond.PearlRadius, b.Angle
	case pond.Jellyfish:
		radius, right, state = pond.JellyRadius, pond.Polar(tilt(b), 1), squeeze(b.Pulse)
	case pond.Clam:
		radius, state = pond.ClamRadius, ramp(0, 1, b.Gape)
	case pond.Pike:
		addPike(m, b, md.time)
		return
	}
	const margin = 1.08 // radii: room for a soft edge
	for _, corner := range corners {
		q := corner.Scale(margin)
		at := b.Place.Add(right.Scale(q.X * radius)).Add(beside(right).Scale(q.Y * radius))
		m.point(at, q, jellyTint.alpha(b.Opacity), form{x: float32(state)})
	}
	m.triangulate(2, 2)
}

// addAura adds the sparks that lie behind a body: its light, its
// shadow and its tentacles.
func addAura(m *mesh, b *view.Body, md *mood) {
	switch b.Kind {
	case pond.Pearl:
		addShadow(m, b.Place, pond.PearlRadius, b.Opacity)
		m.disc(b.Place, pond.PearlRadius*2.8, pearlTint.glow((0.38+0.12*md.swell)*b.Opacity), glowForm)
	case pond.Jellyfish:
		m.disc(b.Place, pond.JellyRadius*2.9, jellyTint.mix(stingTint, 0.6).glow((0.36+0.16*squeeze(b.Pulse))*b.Opacity), glowForm)
		addTentacles(m, b, md.time)
	case pond.Clam:
		if b.Team == pond.NoTeam {
			m.quad(b.Place.Add(xy(0, 48)), xy(135, 0), xy(0, 30), shadowTint.fade(0.95*b.Opacity), glowForm)
		}
		m.disc(b.Place.Sub(xy(0, 36)), pond.ClamRadius*1.5, hex(0xffc0c8).glow(0.42*b.Gape*b.Opacity), glowForm)
	case pond.Pike:
		addShadow(m, b.Place.Sub(pond.Polar(b.Angle, pond.PikeLength/2)), pond.PikeLength/3, b.Opacity)
	}
}

// addGleam adds the sparks that are in front of a body, and show even in the dark.
func addGleam(m *mesh, b *view.Body, md *mood) {
	switch b.Kind {
	case pond.Pearl:
		at := b.Place.Add(xy(-0.3, -0.46).Scale(pond.PearlRadius))
		m.disc(at, pond.PearlRadius*(0.85+0.3*math.Sin(md.time*1.7)), white.glow(0.42*b.Opacity), starForm)
	case pond.Clam:
		addGoal(m, b, md)
	case pond.Pike:
		addPikeWarning(m, b)
	case pond.Jellyfish:
	}
}

// squeeze returns how tight a bell is at that phase: it snaps shut and slowly fills.
func squeeze(phase float64) float64 {
	phase = fract(phase)
	return ramp(0, 0.26, phase) * ramp(0.95, 0.3, phase)
}

// tilt returns how far a jellyfish leans into its path.
func tilt(b *view.Body) float64 { return 0.6 * math.Tanh(b.Velocity.X/70) }

// addTentacles adds fine threads from the hem, and frilled arms from the middle.
// Each pulse of the bell travels down them.
func addTentacles(m *mesh, b *view.Body, now float64) {
	const threads, arms = 9, 3
	rows := m.rows(220) // they wave, so they need more rows than their length would
	lean := tilt(b)
	right := pond.Polar(lean, pond.JellyRadius)
	d := random(4)
	for i := range threads + arms {
		across, length, own := lerp(-0.86, 0.86, float64(i)/(threads-1)), d.between(62, 104), d.between(0, 2*math.Pi)
		arm := i >= threads
		if arm {
			across, length = 0.24*float64(i-threads-1), d.between(70, 92)
		}
		at := b.Place.Add(beside(right).Scale(0.3))
		for _, u := range m.strip(rows, 2) {
			down := pond.Polar(math.Pi/2+lean*(1+0.5*u)+0.55*u*math.Sin(now*1.5-u*6+own), 1)
			out := right.Scale(across * (1 - 0.25*squeeze(b.Pulse-0.5*u)) * (1 + 0.1*u))
			width, c := 0.7+m.pixel(), jellyTint.mix(hex(0x90c8ff), u).mix(white, 0.25).glow(0.5*(1-u*u))
			if arm {
				width, c = (8+3*math.Sin(u*19-now*2+own))*(1-0.65*u), jellyTint.mix(white, 0.2).alpha(0.6).fade(0.6*(1-u*u*u))
			}
			m.ribbonRow(at.Add(out), beside(down).Scale(width), c.fade(b.Opacity), strandForm)
			at = at.Add(down.Scale(length / float64(rows-1)))
		}
	}
}
