package paint

import (
	"math"

	"shoal/game/internal/pond"
)

// The shapes that the leaf shader knows.
const (
	bladeShape = iota
	leafShape
)

// A plant is one stalk, which the current bends.
type plant struct {
	root       vec
	height     float64
	width      float64 // half of it, at its broadest
	lean, arch float64 // its angle from upright at the root, and how much more at the tip
	give       float64 // how far the current bends it, in radians
	own        float64 // a phase that sets it apart from its neighbours

	leaves int // pairs; a blade of grass has none
	leaf   float64

	blush, light float64 // how far its colour is from green, and how bright
}

// A bed is the plants at one distance.
type bed struct {
	plants []plant
	haze   float64 // how far they have faded into the water
	dark   float64 // how nearly they are silhouettes
	blur   float32
}

// draw adds the plants, for the leaf shader.
func (b *bed) draw(m *mesh, md *mood) {
	for i := range b.plants {
		p := &b.plants[i]
		own := md.green.mix(md.blush, p.blush)
		foot := own.shade(0.3).mix(md.deep, 0.6)
		tip := own.mix(md.sun, 0.14).shade(p.light * (1 + 0.12*md.swell))
		foot, tip = foot.mix(md.deep.shade(0.6), b.dark), tip.mix(md.deep.shade(0.8), b.dark)
		p.draw(m, md, foot.mix(md.deep.mix(md.middle, 0.45), b.haze), tip.mix(md.middle, b.haze), b.blur)
	}
}

func (p *plant) draw(m *mesh, md *mood, foot, tip tint, blur float32) {
	rows := p.leaves + 2
	if p.leaves == 0 {
		rows = m.rows(p.height * 0.8)
	}
	var places, ways [mostRows]vec
	at := p.root
	for row, u := range m.strip(rows, 2) {
		way := pond.Polar(p.lean+p.arch*u*u+p.give*(0.2+u)*md.current(p.root.X, u*p.height/330, p.own)-math.Pi/2, 1)
		if row > 0 {
			at = at.Add(way.Add(ways[row-1]).Scale(p.height / float64(rows-1) / 2))
		}
		places[row], ways[row] = at, way
		// A blade twists as it rises: it is narrow and dark where it is seen edge on.
		face := 0.75 + 0.25*math.Sin(u*p.height/42+5*p.own)
		width := p.width*face*min(1, 0.55+2*u)*(1-u*u*u*u) + 0.5*m.pixel()
		m.ribbonRow(at, beside(way).Scale(width), foot.mix(tip, u*(2-u)*face).fade(min(1, float64(row))), form{x: bladeShape, y: blur})
	}

	for row := 2; row < rows && p.leaves > 0; row++ {
		u := float64(row) / float64(rows-1)
		for _, side := range [...]float64{-1, 1} {
			vary := math.Sin(float64(row)*2.4 + side + 9*p.own)
			out := lerp(1.25, 0.45, u*u) + 0.16*vary + 0.1*math.Sin(md.time*1.1+float64(row)*0.7+p.own)
			turn := pond.Polar(side*out, p.leaf*(1-0.55*u*u)*(1+0.14*vary)/2)
			axis := ways[row].Scale(turn.X).Add(beside(ways[row]).Scale(turn.Y))
			stalk := places[row].Lerp(places[row-1], 0.25+0.25*side)
			c := foot.mix(tip, (0.25+0.75*u)*(0.9-0.08*side+0.12*vary))
			m.quad(stalk.Add(axis.Scale(0.95)), axis, beside(axis).Scale(0.5), c, form{leafShape, blur, float32(-0.4 * side), 0})
		}
	}
}

// A lily is a pad that floats overhead, with a stem that hangs from it.
type lily struct {
	place         vec
	colour        tint
	near          float64 // from 0, for the farthest, to 1
	radius, drift float64 // of the pad; and how far aside the stem ends
	own           float64 // a phase that sets it apart from its neighbours
}

// floatLilies returns the lilies as they are now.
func floatLilies(md *mood) (lilies [8]lily) {
	d := random(6)
	for i, at := range [...]vec{xy(1190, 92), xy(215, 88), xy(1420, 76), xy(1300, 56), xy(90, 60), xy(1500, 36), xy(235, 30), xy(1370, 18)} {
		near, own := ramp(125, 0, at.Y), d.between(0, 2*math.Pi)
		lilies[i] = lily{
			place:  at.Add(xy(7*math.Sin(md.time*0.31+own), 1.5*math.Sin(md.time*0.8+own))),
			colour: md.green.shade(0.42).mix(md.middle, lerp(0.75, 0.36, near)),
			near:   near, radius: lerp(38, 84, near) * d.between(0.85, 1.1), drift: d.between(-110, 110), own: own,
		}
	}
	return lilies
}

// addStem adds the stem, for the leaf shader.
func (l *lily) addStem(m *mesh, md *mood) {
	const rows = 14
	for _, u := range m.strip(rows, 2) {
		at := l.place.Add(xy(l.drift*u*u+16*math.Sin(u*5+l.own)*u+26*u*md.current(l.place.X, u, l.own), u*lerp(220, 420, l.near)))
		m.ribbonRow(at, xy(lerp(1.3, 2.2, l.near), 0), l.colour.shade(0.8).fade(0.62*(1-u)), form{x: bladeShape, y: 0.3})
	}
}

// addPad adds the pad, for the lily shader.
func (l *lily) addPad(m *mesh, md *mood) {
	spin, flat := pond.Polar(l.own+0.1*math.Sin(md.time*0.2+l.own), l.radius), lerp(0.17, 0.3, l.near)
	m.quad(l.place, xy(spin.X, spin.Y*flat), xy(-spin.Y, spin.X*flat), l.colour.fade(0.92), form{})
}

// addMinnows adds a shoal far off in the haze, for the leaf shader.
func addMinnows(m *mesh, md *mood) {
	path := func(t float64) vec { return xy(800+620*math.Sin(t*0.05+0.6), 430+130*math.Sin(t*0.13)) }
	d := random(7)
	for range 46 {
		t := md.time - d.between(0, 4) - d.between(0, 4)
		at := path(t).Add(xy(d.between(-40, 40), d.between(-42, 42)+5*math.Sin(md.time*0.9+d.between(0, 7))))
		axis := path(t - 1).Sub(path(t)).Unit().Scale(d.between(6, 10))
		c, f := md.deep.fade(d.between(0.14, 0.3)), form{x: leafShape, y: 0.25}
		m.quad(at, axis, beside(axis).Scale(0.42), c, f)
		m.quad(at.Add(axis.Scale(1.05)), beside(axis).Scale(0.36), axis.Scale(0.26), c, f)
	}
}
