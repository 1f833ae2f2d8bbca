package paint

import (
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// A koi is one fish, posed and coloured, and ready to draw.
type koi struct {
	animation
	spine spine
	skin  *skin

	wash   tint // a colour laid over it, with its opacity in alpha
	pallor float32
	gloss  float64
}

var (
	sunward    = xy(-0.24, -0.97)
	stingTint  = hex(0xc070ff)
	spiritTint = hex(0xbfe8ff)
)

// settle poses the koi where the fish is, and colours it by the fish's state.
func (k *koi) settle(f *view.Fish) {
	// A starved fish pales to a spirit, and rises as it fades.
	gone := f.Starved.Seconds() / view.StarvedFor.Seconds()
	k.spine = k.pose(f.Place.Sub(xy(0, 46*gone*gone)), f.Length)
	wash := stingTint.fade(0.6*k.stun).mix(spiritTint.fade(0.7), ramp(0, 0.4, gone))
	k.wash = wash.alpha(f.Opacity * (1 - ramp(0.25, 1, gone)))
	k.pallor = float32(max(0.62*ramp(0.24, 0.02, k.girth), 0.7*k.stun, ramp(0, 0.3, gone)))
	k.gloss = 0.42 + 0.3*k.dash + 0.35*oneIf(f.Look.Pattern == pond.Ogon)
}

// breadth returns how much wider than its skin the body is at a place along
// it. The belly widens most with girth, and the skull little.
func (k *koi) breadth(at float64) float64 {
	belly := ramp(0.06, 0.36, at) * ramp(0.9, 0.45, at)
	return lerp(lerp(0.92, 1.18, k.girth), lerp(0.55, 1.56, k.girth), belly)
}

// draw adds the koi to a mesh for the koi shader, from its belly up.
func (k *koi) draw(m *mesh) {
	rows := m.rows(k.spine.length * 1.3)
	for _, side := range [...]float64{-1, 1} {
		k.pairedFin(m, 0.47, 0.17, 0.62, side, rows/4+1)
		k.pairedFin(m, 0.2, 0.31, 1, side, rows/3+1)
		k.tail(m, side, rows*3/4+1)
	}
	if !m.lowDetail || k.gape > 0.05 {
		k.mouth(m)
	}
	k.body(m, rows+2)
	if !m.lowDetail {
		k.dorsal(m, rows/2+1)
	}
}

func (k *koi) body(m *mesh, rows int) {
	columns := 2 + rows/12 // more keep a large fish's pattern from zigzagging in a bend
	for _, u := range m.strip(rows, columns) {
		at := lerp(-bodyAhead, trunk, u)
		place, way := k.spine.at(at)
		// The mesh narrows with the tail, so as not to shade empty water.
		hull := lerp(1, 0.42, ramp(0.3, 0.85, at))
		side := beside(way)
		half := side.Scale(bodyAside * hull * k.breadth(at) * k.spine.length)
		gloss := k.gloss * ramp(-0.02, 0.12, at) * ramp(0.85, 0.3, at)
		for column := range columns {
			v := lerp(-1, 1, float64(column)/float64(columns-1))
			light := form{float32(1.4 * v), float32(side.Dot(sunward)), float32(gloss), k.pallor}
			m.point(place.Add(half.Scale(v)), k.skin.at(bodyPart, u, v*hull), k.wash, light)
		}
	}
}

// finRow adds one row of a fin. half points to its leading edge.
func (k *koi) finRow(m *mesh, p part, u float64, centre, half vec) {
	m.point(centre.Sub(half), k.skin.at(p, u, -1), k.wash, form{w: k.pallor})
	m.point(centre.Add(half), k.skin.at(p, u, 1), k.wash, form{w: k.pallor})
}

// pairedFin adds a pectoral or pelvic fin. It sculls while the fish idles, lies
// back when it hurries, and on the inside of a turn is held out as a brake.
func (k *koi) pairedFin(m *mesh, at, size, flare, side float64, rows int) {
	place, way := k.spine.at(at)
	length := size * k.spine.length
	place = place.Add(beside(way).Scale(side * lerp(0.085, 0.05, at*2-0.4) * 0.8 * k.breadth(at) * k.spine.length))
	scull := k.paddle - at*6 + side*0.5
	out := flare * (lerp(1.25, 0.85, k.effort) + 0.42*side*k.curl() - 0.4*k.dash + 0.3*k.stun)
	open := lerp(0.31, 0.24, k.effort) * (1 + 0.2*side*k.curl() + 0.12*math.Cos(scull))
	for row, u := range m.strip(rows, 2) {
		angle := out*(1-0.75*u) + lerp(0.26, 0.1, k.effort)*math.Sin(scull-1.8*u)
		back := pond.Polar(k.spine.angle(at+u*size/2)-side*angle, -1)
		if row > 0 {
			place = place.Add(back.Scale(length / float64(rows-1)))
		}
		k.finRow(m, finPart, u, place, beside(back).Scale(-side*open*length))
	}
}

// tail adds one of the twin tails. Each opens as it pushes on the water, and
// folds as it is drawn back, or dragged around a turn.
func (k *koi) tail(m *mesh, side float64, rows int) {
	const root = trunk - 0.1
	place, _ := k.spine.at(root)
	length := (tailTip - root) * k.spine.length
	fork := lerp(0.33, 0.22, k.effort) - 0.1*k.dash
	for row, u := range m.strip(rows, 2) {
		flutter := math.Sin(k.stroke - 4.4 - 4*u + side*0.9)
		angle := k.spine.angle(lerp(root, tailTip, u*0.95)) - side*fork*ramp(-0.2, 0.4, u) + 0.24*u*flutter
		back := pond.Polar(angle, -1)
		if row > 0 {
			place = place.Add(back.Scale(length / float64(rows-1)))
		}
		open := 0.21 * (1 - 0.25*k.dash + u*(0.2*side*flutter-0.3*side*k.curl()))
		k.finRow(m, tailPart, u, place, beside(back).Scale(-side*open*length))
	}
}

// dorsal adds the fin on the back, which is seen only as far as it leans.
func (k *koi) dorsal(m *mesh, rows int) {
	for _, u := range m.strip(rows, 2) {
		at := lerp(0.29, 0.62, u)
		place, way := k.spine.at(at)
		lean := 0.022*math.Sin(k.stroke-5.6*at-1.2) - 0.02*k.curl()
		half := beside(way).Scale(lean * k.spine.length).Sub(way.Scale(0.012 * k.spine.length))
		k.finRow(m, dorsalPart, u, place.Add(half.Scale(0.8)), half)
	}
}

// mouth adds the lips, which push out from under the nose.
func (k *koi) mouth(m *mesh) {
	place, way := k.spine.at(lerp(0.019, -0.012, k.gape))
	radius := lerp(0.028, 0.056, k.gape) * k.spine.length
	ahead, half := way.Scale(radius*0.85), beside(way).Scale(radius)
	k.finRow(m, mouthPart, 0, place.Add(ahead), half)
	k.finRow(m, mouthPart, 1, place.Sub(ahead), half)
	m.triangulate(2, 2)
}
