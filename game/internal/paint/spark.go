package paint

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// Sparks are the simple shapes in the water. These are their forms.
var (
	glowForm   = form{x: 0}
	strandForm = form{x: 1}
	ringForm   = form{x: 2}
	sunForm    = form{x: 3}
	moonForm   = form{x: 4}
	bubbleForm = form{x: 5}
	starForm   = form{x: 6}
	pelletForm = form{x: 7}
	petalForm  = form{x: 8}
)

// sparkLayers say which shader draws which forms, from back to front.
var sparkLayers = [...]struct {
	shader      shader
	first, last form
}{{"glow", glowForm, ringForm}, {"sign", sunForm, moonForm}, {"spark", bubbleForm, petalForm}}

// flushSparks is flush for a mesh of sparks.
func (b *brush) flushSparks(dst Target) {
	for _, layer := range sparkLayers {
		b.chosen = b.chosen[:0]
		for triangle := range slices.Chunk(b.indices, 3) {
			if shape := b.vertices[triangle[0]].Custom0; shape >= layer.first.x && shape <= layer.last.x {
				b.chosen = append(b.chosen, triangle...)
			}
		}
		b.draw(dst, b.chosen, layer.shader, ebiten.BlendSourceOver, nil)
	}
	b.clear()
}

var (
	foodTint   = hex(0xff9a4a)
	goldTint   = hex(0xffd83c)
	bubbleTint = hex(0xd8f4ff).alpha(0.45)
	shadowTint = hex(0x020814)
)

func addRing(m *mesh, centre vec, radius, thickness float64, c tint) {
	f := ringForm
	f.y = float32(min(0.5, thickness/radius))
	m.disc(centre, radius, c, f)
}

// addShadow darkens the sand under a thing, the more the nearer it is.
func addShadow(m *mesh, of vec, radius, opacity float64) {
	if near := ramp(480, pond.Sand, of.Y); near > 0 && !m.lowDetail {
		radius *= lerp(1.7, 1.2, near)
		m.quad(xy(of.X, pond.Sand+4), xy(radius, 0), xy(0, radius*0.24), shadowTint.fade(0.5*near*opacity), glowForm)
	}
}

// addMotes adds specks that drift in the light. They are small, dim and cool, so
// that nobody takes one for food.
func addMotes(m *mesh, md *mood) {
	d := random(1)
	for range 110 {
		near, own := d.between(0, 1), d.between(0, 2*math.Pi)
		x := fract(d.between(0, 1) + md.time*lerp(0.002, 0.006, near))
		y := fract(d.between(0, 1) + md.time*d.between(-0.002, 0.004))
		at := xy(x*pond.Width, y*pond.Sand+12*math.Sin(md.time*0.3+own))
		shine := (0.6 + 0.4*math.Sin(md.time*0.7+3*own) + 0.4*md.swell) * ramp(0.5, 0.45, max(math.Abs(x-0.5), math.Abs(y-0.5)))
		m.disc(at, lerp(1.8, 4.2, near*near)+m.pixel()/2, md.sun.mix(md.shallow, 0.45).glow(shine*lerp(0.6, 0.3, y)), glowForm)
	}
}

// vents are where strings of bubbles leave the floor, behind the fish.
var vents = [...]vec{xy(168, 820), xy(565, 815), xy(1120, 822), xy(1455, 810)}

// addVentBubbles adds the strings, which come in breaths.
func addVentBubbles(m *mesh, md *mood) {
	if md.reduced {
		return
	}
	d := random(2)
	for _, vent := range vents {
		breath, period := d.between(0, 1), d.between(11, 15)
		for range 11 {
			risen := fract(md.time/period + breath + d.between(0, 0.42))
			addRisingBubble(m, vent, risen, d.between(2.2, 6), d.between(0, 20), 0.6)
		}
	}
}

// addNearBubbles adds the few large ones that pass in front of the fish.
func addNearBubbles(m *mesh, md *mood) {
	if md.reduced {
		return
	}
	d := random(3)
	for i := range 7 {
		trips := md.time/d.between(9, 15) + d.between(0, 1)
		own := random(int(trips)*8 + i)
		addRisingBubble(m, xy(own.between(0, pond.Width), pond.Height+20), fract(trips), own.between(6, 13), own.between(0, 20), 0.55)
	}
}

// addRisingBubble adds a bubble that has gone that share of the way to the surface.
func addRisingBubble(m *mesh, from vec, risen, radius, own, opacity float64) {
	wobble := math.Sin(risen*34 + own)
	at := xy(from.X+(own-10)*3*risen+wobble*(2+5*risen), lerp(from.Y, 20, risen*(0.7+0.3*risen)))
	radius *= lerp(0.7, 1.25, risen)
	c := bubbleTint.fade(opacity * ramp(0, 0.04, risen) * ramp(1, 0.92, risen))
	m.quad(at, xy(radius*(1+0.06*wobble), 0), xy(0, radius*(1-0.06*wobble)), c, bubbleForm)
}

// addPellet adds food, which is the only small thing in the water that is warm and solid.
func addPellet(m *mesh, p *view.Pellet, md *mood) {
	age := p.Age.Seconds()
	pop := easeOut(age/0.22) + 0.3*math.Sin(math.Pi*clamp(age/0.35, 0, 1))
	radius, c := p.Radius*pop, foodTint
	if p.Golden {
		c = goldTint
	}
	if !m.lowDetail {
		m.disc(p.Place, radius*(2.7+0.5*md.swell), c.alpha(0.3).fade(0.6), glowForm)
	}
	if born := age / 0.5; born < 1 {
		addRing(m, p.Place, p.Radius*(1+2.2*easeOut(born)), 2, c.glow(0.6*(1-born)))
	}
	if p.Golden {
		ray := pond.Polar(md.time*0.6, radius*(3.3+0.4*math.Sin(md.time*4)))
		m.quad(p.Place, ray, beside(ray), hex(0xffd870).glow(1.1), starForm)
	}
	m.disc(p.Place, radius*1.05, c, pelletForm)
}
