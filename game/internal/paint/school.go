package paint

import (
	"maps"
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// A school is the koi of the fish in the latest frame.
type school map[link.ID]*koi

// follow moves every koi on by dt seconds, and forgets those that have left.
func (s school) follow(f *view.Frame, dt float64) {
	for i := range f.Fish {
		fish := &f.Fish[i]
		if s[fish.ID] == nil {
			s[fish.ID] = &koi{animation: newAnimation(fish)}
		}
		s[fish.ID].swim(fish, appetite(fish, f), dt)
		s[fish.ID].settle(fish)
	}
	maps.DeleteFunc(s, func(id link.ID, _ *koi) bool { return f.FishOf(id) == nil })
}

// appetite returns how wide a fish opens its mouth: it gapes as it nears food,
// and a starving one gasps.
func appetite(fish *view.Fish, f *view.Frame) float64 {
	if fish.Starved > 0 {
		return 0
	}
	for _, h := range f.Happenings {
		if h.Fish == fish.ID && (h.Kind == view.Gulp || h.Kind == view.GoldenGulp) && h.Age.Seconds() < 0.12 {
			return 1
		}
	}
	ahead := fish.Place.Add(pond.Polar(fish.Heading, 0.35*fish.Length))
	nearest := math.Inf(1)
	for i := range f.Pellets {
		gap := f.Pellets[i].Place.Sub(ahead)
		nearest = min(nearest, gap.Dot(gap))
	}
	gasp := ramp(0.2, 0.05, fish.Girth) * (0.4 + 0.3*math.Sin(5*f.Time.Seconds()))
	return max(gasp, ramp(0.6, 0.25, math.Sqrt(nearest)/fish.Length))
}

// addBehind adds what lies behind a koi and tells of it: its shadow on the sand, the
// wake of a dash, and the halo by which a player finds their own.
func (k *koi) addBehind(m *mesh, f *view.Fish, md *mood, company int) {
	opacity := float64(k.wash.a)
	middle, way := k.spine.at(0.42)
	addShadow(m, middle, f.Length*lerp(0.3, 0.55, math.Abs(way.X)), opacity)
	if k.dash > 0.02 {
		k.wake(m, f.Place, md.sun.mix(tintOf(f.Look.Main), 0.25).glow(0.6*k.dash*opacity))
	}
	if !f.Mine {
		return
	}
	need := ramp(pond.Company, 14, float64(company))
	m.disc(middleOf(f), f.Length*0.95, haloTint.alpha(0.25).fade(lerp(0.3, 0.62, need)*opacity), glowForm)
}

// addOwnRing adds the ring by which a player finds their fish as the pond fills. It is
// pale on dark, and in front of every fish, so that it shows in a huddle and needs no sense of colour.
func (k *koi) addOwnRing(m *mesh, f *view.Fish, md *mood, company int) {
	need := ramp(pond.Company, 14, float64(company))
	opacity, radius := math.Sqrt(need)*float64(k.wash.a), 0.64*f.Length
	addStroke(m, middleOf(f), radius, 0, 2*math.Pi, 2+7*need, shadowTint.fade(0.5*opacity))
	for i := range 3 {
		addArc(m, middleOf(f), radius, md.time*0.7+float64(i)*2*math.Pi/3, 2.1, 1+6*need, haloTint.mix(white, 0.55).shade(1.15).fade(opacity))
	}
}

var haloTint = hex(0xffdc8c)

// addArc adds a brush stroke around a circle, full at its head and fine at its tail.
func addArc(m *mesh, centre vec, radius, from, sweep, width float64, c tint) {
	const rows = 18
	for _, u := range m.strip(rows, 2) {
		out, weight := pond.Polar(from+u*sweep, 1), ramp(-0.3, 0.7, u)*ramp(1, 0.8, u)
		m.ribbonRow(centre.Add(out.Scale(radius)), out.Scale(width*weight+m.pixel()), c.fade(weight), strandForm)
	}
}

// wake adds the streaks that stream from a dashing fish. They follow the way
// that it has come, and not the wave in its body.
func (k *koi) wake(m *mesh, head vec, c tint) {
	const rows = 8
	for lane := -2.0; lane <= 2; lane++ {
		at, step := head, k.spine.length*k.dash*(2.1-0.45*math.Abs(lane))/rows
		for row, u := range m.strip(rows, 2) {
			way := pond.Polar(k.angles[row*(joints-1)/(rows-1)], 1)
			side, width := beside(way).Scale(k.spine.length), 0.022
			if lane == 0 {
				width = 0.1 + 0.12*u
			}
			m.ribbonRow(at.Add(side.Scale(lane*(0.045+0.11*u*(2-u)))), side.Scale(width), c.fade(ramp(0, 0.25, u)*(1-u)), strandForm)
			at = at.Sub(way.Scale(step))
		}
	}
}

// addInFront adds what is in front of a koi: its team's sign, the stars of a sting, and
// the lights that a starved fish turns into.
func (k *koi) addInFront(m *mesh, f *view.Fish, md *mood, company int) {
	if f.Mine {
		k.addOwnRing(m, f, md, company)
	}
	back, _ := k.spine.at(0.33)
	addSign(m, f.Team, back, 18, float64(k.wash.a))
	if k.stun > 0.02 {
		for i := range 4 {
			orbit := pond.Polar(md.time*4+float64(i)*math.Pi/2, f.Length*0.26)
			at := f.Place.Add(xy(orbit.X, orbit.Y*0.4-f.Length*0.16))
			m.disc(at, 12*k.stun, hex(0xffe0ff).glow(f.Opacity), starForm)
		}
	}
	if f.Starved == 0 {
		return
	}
	gone := f.Starved.Seconds() / view.StarvedFor.Seconds()
	d := random(f.Look.Seed)
	for range 22 {
		at := d.between(0, 1)
		life := clamp((gone-0.4*(1-at))/0.6, 0, 1)
		place, _ := k.spine.at(at)
		place = place.Add(xy(d.between(-26, 26)*life, d.between(-8, 8)-d.between(25, 90)*life*life))
		m.disc(place, d.between(4, 10), spiritTint.mix(tintOf(f.Look.Main), 0.3).glow(math.Sin(math.Pi*life)*f.Opacity), glowForm)
	}
}
