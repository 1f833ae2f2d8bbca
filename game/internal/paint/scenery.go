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
	stones []stone

	soft *ebiten.Image // the water and the farthest plants, which lose nothing by being drawn small

	still        *ebiten.Image // the lighter picture's scenery
	stillPalette palette
}

// softWidth is the soft layers' width in pixels.
const softWidth = 960

// draw covers the pond's part of dst with the scenery.
func (s *scenery) draw(b *brush, dst *ebiten.Image, md *mood) {
	fit := b.fit
	b.uniforms.setMood(md)

	s.soft = resized(s.soft, image.Pt(softWidth, softWidth*pond.Height/pond.Width))
	b.fit = Fit{Scale: softWidth / pondSize.X}
	b.panel(vec{}, pondSize, vec{}, pondSize, form{})
	b.replace(s.soft, waterShader, nil)
	s.far.draw(&b.mesh, md)
	b.lay(s.soft, leafShader, nil)
	softSize := b.fit.ToScreen(pondSize)

	b.fit = fit
	b.panel(vec{}, pondSize, vec{}, softSize, form{})
	b.replace(dst, enlargeShader, s.soft)

	horizon := xy(0, 735)
	b.panel(horizon, pondSize, horizon, pondSize, form{})
	b.lay(dst, sandShader, nil)
	for i := range s.stones {
		b.stoneShadow(&s.stones[i])
	}
	b.lay(dst, sparkShader, nil)
	b.lilies(md)
	s.back.draw(&b.mesh, md)
	b.lay(dst, leafShader, nil)
	for i := range s.stones {
		b.stone(&s.stones[i])
	}
	b.lay(dst, rockShader, nil)
}

// drawStill is draw for the lighter picture. It paints the scenery only when
// the palette or the window changes, and otherwise copies it, a little brighter
// here and darker there, so that the shafts of light still drift and swell.
func (s *scenery) drawStill(b *brush, dst *ebiten.Image, md *mood) {
	old := s.still
	s.still = resized(old, dst.Bounds().Size())
	if s.still != old || s.stillPalette != md.palette {
		s.stillPalette = md.palette
		s.draw(b, s.still, &mood{palette: md.palette})
	}
	b.uniforms.setMood(md)

	const columns = 25
	for _, y := range [...]float64{0, pond.Height} {
		for column := range columns {
			u := float64(column) / (columns - 1)
			at := xy(pond.Width*clamp(u+(u-0.2)*0.6*y/pond.Height, 0, 1), y)
			shaft := math.Sin(u*31+md.time*0.5) * math.Sin(u*13-md.time*0.31)
			c := white.shade(1 + (0.09*shaft+0.08*md.swell)*lerp(1, 0.5, y/pond.Height))
			b.point(at, b.fit.ToScreen(at), c, form{})
		}
	}
	b.weave(2, columns)
	dst.DrawTriangles32(b.vertices, b.indices, s.still, &ebiten.DrawTrianglesOptions{Blend: ebiten.BlendCopy})
	b.clear()
}

// glass covers the window beyond the pond, and any fish that has swum there,
// with the tank's dark frame. It is for the spark shader.
func (m *mesh) glass(md *mood) {
	margin := m.fit.Origin.Scale(m.pixel())
	if m.fit.Origin.X+m.fit.Origin.Y < 0.01 {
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
		m.weave(len(bands), 2)
	}
}
