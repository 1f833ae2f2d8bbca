//go:build !js

package typeset

import (
	"image"
	"image/color"
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"
)

// A painter draws a COLR glyph, as the emoji of Windows and Fedora are: outlines
// in layers, each in a colour. At the size of text a gradient's mean colour serves for it.
type painter struct {
	dst    *image.RGBA
	glyph  glyph
	pixels float64
	steps  int // left, since a font's layers may refer to each other in a ring
}

const one tables.Fixed214 = 1 << 14

func fraction(f tables.Fixed214) float64 { return float64(f) / float64(one) }

// paint draws through a mask, which is nil until an outline has been met.
func (p *painter) paint(what tables.PaintTable, at ebiten.GeoM, mask *image.Alpha) {
	if p.steps--; p.steps < 0 {
		return
	}
	switch what := what.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range what {
			p.fill(p.outline(layer.GlyphID, at), tables.ColorStop{PaletteIndex: layer.PaletteIndex, Alpha: one})
		}
	case tables.PaintColrLayers:
		layers, _ := p.glyph.face.COLR.LayerList.Resolve(what)
		for _, layer := range layers {
			p.paint(layer, at, mask)
		}
	case tables.PaintColrGlyph:
		other, _ := p.glyph.face.COLR.Search(what.GlyphID)
		p.paint(other, at, mask)
	case tables.PaintGlyph:
		p.paint(what.Paint, at, p.outline(what.GlyphID, at))
	case tables.PaintComposite: // the other modes only add shading
		if p.paint(what.BackdropPaint, at, mask); what.CompositeMode == tables.CompositeSrcOver {
			p.paint(what.SourcePaint, at, mask)
		}
	case tables.PaintSolid:
		p.fill(mask, tables.ColorStop{PaletteIndex: what.PaletteIndex, Alpha: what.Alpha})
	case tables.PaintLinearGradient:
		p.fill(mask, what.ColorLine.ColorStops...)
	case tables.PaintRadialGradient:
		p.fill(mask, what.ColorLine.ColorStops...)
	default:
		if inner, move := transformed(what); inner != nil {
			move.Concat(at)
			p.paint(inner, move, mask)
		}
	}
}

// transformed returns nil unless a paint only moves another.
func transformed(what tables.PaintTable) (inner tables.PaintTable, move ebiten.GeoM) {
	about := func(x, y int16, scaleX, scaleY, halfTurns tables.Fixed214) ebiten.GeoM {
		move.Translate(-float64(x), -float64(y))
		move.Scale(fraction(scaleX), fraction(scaleY))
		move.Rotate(math.Pi * fraction(halfTurns))
		move.Translate(float64(x), float64(y))
		return move
	}
	switch what := what.(type) {
	case tables.PaintTransform:
		t := what.Transform
		for i, element := range [...]float32{t.Xx, t.Xy, t.Dx, t.Yx, t.Yy, t.Dy} {
			move.SetElement(i/3, i%3, float64(element))
		}
		return what.Paint, move
	case tables.PaintTranslate:
		move.Translate(float64(what.Dx), float64(what.Dy))
		return what.Paint, move
	case tables.PaintScale:
		return what.Paint, about(0, 0, what.ScaleX, what.ScaleY, 0)
	case tables.PaintScaleAroundCenter:
		return what.Paint, about(what.CenterX, what.CenterY, what.ScaleX, what.ScaleY, 0)
	case tables.PaintScaleUniform:
		return what.Paint, about(0, 0, what.Scale, what.Scale, 0)
	case tables.PaintScaleUniformAroundCenter:
		return what.Paint, about(what.CenterX, what.CenterY, what.Scale, what.Scale, 0)
	case tables.PaintRotate:
		return what.Paint, about(0, 0, one, one, what.Angle)
	case tables.PaintRotateAroundCenter:
		return what.Paint, about(what.CenterX, what.CenterY, one, one, what.Angle)
	}
	return nil, move
}

func (p *painter) outline(id uint16, at ebiten.GeoM) *image.Alpha {
	g := p.glyph
	g.id = uint32(id)
	return g.shape(p.dst.Rect, p.pixels, at)
}

func (p *painter) fill(mask *image.Alpha, stops ...tables.ColorStop) {
	if mask == nil {
		return
	}
	var r, g, b, a float64
	for _, stop := range stops {
		c := tables.ColorRecord{Red: 255, Green: 255, Blue: 255, Alpha: 255} // past the palette is the text's colour
		if palette := p.glyph.face.CPAL[0]; int(stop.PaletteIndex) < len(palette) {
			c = palette[stop.PaletteIndex]
		}
		share := float64(c.Alpha) / 255 * min(max(fraction(stop.Alpha), 0), 1) / float64(len(stops))
		r, g, b, a = r+share*float64(c.Red), g+share*float64(c.Green), b+share*float64(c.Blue), a+share*255
	}
	mean := image.NewUniform(color.RGBA{uint8(r), uint8(g), uint8(b), uint8(a)})
	draw.DrawMask(p.dst, mask.Rect, mean, image.Point{}, mask, mask.Rect.Min, draw.Over)
}
