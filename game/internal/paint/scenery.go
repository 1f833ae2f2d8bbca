package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
)

var pondSize = xy(pond.Width, pond.Height)

// scenery is the water, the sand, the rocks and the plants behind them.
type scenery struct {
	garden
	backdrop backdrop

	// The lighter picture's scenery in this song's palette, and in the last one's.
	still, before still
}

// A still is the scenery, painted once.
type still struct {
	image   *ebiten.Image
	palette palette
}

// draw covers the pond's part of dst with the scenery.
func (s *scenery) draw(b *brush, dst Target, md *mood) {
	b.setMood(md)
	s.backdrop.prepare(b, md)

	drawWater(b, dst)
	s.far.draw(&b.mesh, md)
	b.flush(dst, "leaf")
	s.backdrop.drawSand(b, dst)
	lilies := floatLilies(md)
	for _, l := range lilies {
		l.addStem(&b.mesh, md)
	}
	s.back.draw(&b.mesh, md)
	b.flush(dst, "leaf")
	for _, l := range lilies {
		l.addPad(&b.mesh, md)
	}
	b.flush(dst, "lily")
	s.backdrop.drawStones(b, dst)
	s.shrubs.draw(&b.mesh, md)
	b.flush(dst, "leaf")
}

// drawStill is draw for the lighter picture. It paints the scenery only when
// the song or the window changes, and otherwise copies it.
func (s *scenery) drawStill(b *brush, dst Target, md *mood) {
	fit := b.fit
	size := pixels(pondSize, fit.Scale)
	if !s.still.fits(size) || s.still.palette != md.after {
		s.before, s.still = s.still, still{resized(s.before.image, size), md.after}
		b.fit = Fit{Scale: fit.Scale}
		s.draw(b, s.still.image, &mood{palette: md.after, after: md.after, faded: 1})
		s.backdrop.release()
		b.fit = fit
	}
	b.setMood(md)
	if md.faded < 1 && s.before.fits(size) {
		s.before.draw(&b.mesh, dst, md, 1, ebiten.BlendCopy)
		s.still.draw(&b.mesh, dst, md, md.share(), ebiten.BlendSourceOver)
		return
	}
	s.still.draw(&b.mesh, dst, md, 1, ebiten.BlendCopy)
}

func (s *still) fits(size image.Point) bool { return s.image != nil && s.image.Bounds().Size() == size }

// draw copies the still in upright bands, some brighter and some darker, so
// that its shafts of light seem to drift, and swell to the beat.
func (s *still) draw(m *mesh, dst Target, md *mood, opacity float64, blend ebiten.Blend) {
	const columns = 6
	for _, y := range [...]float64{0, pond.Height} {
		for column := range columns {
			at := xy(pond.Width*float64(column)/(columns-1), y)
			drift := math.Sin(float64(column)*2.4 + md.time*0.55)
			m.point(at, at.Scale(m.fit.Scale), white.shade(1+0.06*drift+0.09*md.swell).alpha(opacity), form{})
		}
	}
	m.triangulate(2, columns)
	dst.DrawTriangles32(m.vertices, m.indices, s.image, &ebiten.DrawTrianglesOptions{Blend: blend})
	m.clear()
}

// addGlass covers the window beyond the pond, and any fish that has swum there,
// with the tank's dark frame. It is for the glow shader.
func addGlass(m *mesh, md *mood, window image.Point) {
	margin := xy(float64(window.X), float64(window.Y)).Scale(m.pixel()).Sub(pondSize)
	if margin = xy(max(0, margin.X), max(0, margin.Y)); margin.X+margin.Y < 0.01 {
		return
	}
	frame := md.deep.shade(0.5)
	bands := [...]struct {
		out float64
		c   tint
	}{{-1, frame.fade(0)}, {0, md.middle.mix(md.shallow, 0.3)}, {2, md.deep}, {60, frame}, {61 + margin.X + margin.Y, frame.shade(0.6)}}
	for _, side := range [...]float64{-1, 1} {
		out, along := xy(side, 0), xy(0, pond.Height/2+1)
		if margin.Y > margin.X {
			out, along = xy(0, side), xy(pond.Width/2+1, 0)
		}
		edge := xy((1+out.X)*pond.Width/2, (1+out.Y)*pond.Height/2)
		for _, band := range bands {
			at := edge.Add(out.Scale(band.out))
			m.point(at.Sub(along), vec{}, band.c, strandForm)
			m.point(at.Add(along), vec{}, band.c, strandForm)
		}
		m.triangulate(len(bands), 2)
	}
}
