package paint

import (
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// strengthOf returns how far a frame's twist has set in, if it is of that kind.
func strengthOf(kind pond.TwistKind, f *view.Frame) float64 {
	if f.Twist.Kind != kind {
		return 0
	}
	return f.Twist.Strength(f.Time.Seconds() * float64(pond.Second))
}

// goldenWater is the palette of a golden chorus. It stays dark enough for golden food to stand out.
var goldenWater = palette{hex(0xf2b040), hex(0x74401c), hex(0x24121c), hex(0xfff0b0), hex(0xf0cc84), hex(0xa89c3c), hex(0xf08048), 0.5}

// addTwist adds what a twist shows behind the creatures.
func addTwist(m *mesh, f *view.Frame, md *mood) {
	if strength := strengthOf(pond.Current, f); strength > 0 {
		addCurrent(m, f.Twist.Flow.X, strength, md)
	}
	if strength := strengthOf(pond.Bloom, f); strength > 0 {
		addGlitter(m, jellyTint, -0.02, strength, md)
	}
	if strength := strengthOf(pond.Golden, f); strength > 0 {
		addGlitter(m, goldTint, 0.05, strength, md)
	}
}

// addCurrent adds streaks that run with the water. Some have arrowheads, which show the way even while they hold still.
func addCurrent(m *mesh, flow, strength float64, md *mood) {
	const margin, rows = 300, 7
	d, way := random(5), math.Copysign(1, flow)
	for i := range 34 {
		length, depth := d.between(120, margin), d.between(40, pond.Sand-40)
		head := fract(d.between(0, 1)+md.time*flow*d.between(2, 4)/pond.Width)*(pond.Width+2*margin) - margin
		at := func(x float64) vec { return xy(x, depth+14*math.Sin(x/170+depth)) }
		c := md.sun.mix(md.shallow, 0.3).glow(d.between(0.2, 0.45) * strength)
		for _, u := range m.strip(rows, 2) {
			m.ribbonRow(at(head-way*u*length), xy(0, 2.5+m.pixel()), c.fade(1-u), strandForm)
		}
		if i%3 == 0 {
			addChevron(m, at(head), xy(way, 0), 12, c)
		}
	}
}

// addGlitter adds points of light that fall through the water, by that share of its depth a second.
func addGlitter(m *mesh, c tint, fall, strength float64, md *mood) {
	d := random(6)
	for range 44 {
		x, y, own := d.between(0, pond.Width), fract(d.between(0, 1)+md.time*fall*d.between(0.6, 1.4)), d.between(0, 7)
		shine := (0.6 + 0.4*math.Sin(md.time*2+own)) * ramp(0.5, 0.4, math.Abs(y-0.5))
		m.disc(xy(x+18*math.Sin(md.time*0.6+own), y*pond.Sand), 5+own, c.mix(white, 0.4).glow(0.7*shine*strength), starForm)
	}
}

// addDarkness veils the pond but for a lantern's worth around the player's own fish.
// What could help or harm then shines through. It lies behind the fish, each of which glows in its colour.
func addDarkness(m *mesh, f *view.Frame, md *mood) {
	strength := strengthOf(pond.Darkness, f)
	if strength == 0 {
		return
	}
	night := md.deep.shade(0.25).fade(0.86 * strength)
	centre, lantern := xy(pond.Width/2, pond.Height/2), night.fade(0.75) // one who only watches sees a little of everything
	for i := range f.Fish {
		if fish := &f.Fish[i]; fish.Mine {
			centre, lantern = fish.Place, night.fade(1-fish.Opacity)
		}
	}
	const spokes = 24
	rings := [...]struct {
		radius float64
		c      tint
	}{{0, lantern}, {130, lantern}, {210, lantern.mix(night, 0.65)}, {310, night}, {2 * pond.Width, night}}
	for _, ring := range rings {
		for spoke := range spokes + 1 {
			m.point(centre.Add(pond.Polar(2*math.Pi*float64(spoke)/spokes, ring.radius)), vec{}, ring.c, strandForm)
		}
	}
	m.triangulate(len(rings), spokes+1)

	for i := range f.Fish {
		fish := &f.Fish[i]
		m.disc(middleOf(fish), 0.7*fish.Length, tintOf(fish.Look.Main).glow(0.35*strength*fish.Opacity), glowForm)
		addTeamGlow(m, fish)
	}
	for i := range f.Pellets {
		p := &f.Pellets[i]
		m.disc(p.Place, 6*p.Radius, foodTint.mix(goldTint, 0.5).glow(0.5*strength), glowForm)
	}
	for i := range f.Bodies {
		switch b := &f.Bodies[i]; b.Kind {
		case pond.Jellyfish:
			m.disc(b.Place, 2*pond.JellyRadius, jellyTint.glow(0.7*strength*b.Opacity), glowForm)
			addStroke(m, b.Place.Add(xy(0, 8)), pond.JellyRadius, math.Pi+tilt(b), math.Pi, 2, jellyTint.glow(0.8*strength*b.Opacity))
		case pond.Pearl:
			m.disc(b.Place, pond.PearlRadius*1.15, pearlTint.fade(0.8*strength*b.Opacity), pelletForm)
		case pond.Clam:
			m.disc(b.Place, 1.3*pond.ClamRadius, pearlTint.glow(0.35*strength*b.Gape*b.Opacity), glowForm)
		case pond.Pike: // its eyes shine already
		}
	}
}
