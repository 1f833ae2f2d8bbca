//go:build !js

package typeset

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

func ink(glyphs []glyph, box image.Rectangle, pixels float64, bold bool) Ink {
	result := Ink{Letters: image.NewAlpha(box)}
	pictures := func() *image.RGBA {
		if result.Pictures == nil {
			result.Pictures = image.NewRGBA(box)
		}
		return result.Pictures
	}
	for _, g := range glyphs {
		if picture := g.face.picture(g.id, pixels); picture != nil {
			draw.BiLinear.Scale(pictures(), g.frame(picture.Bounds().Size(), pixels), picture, picture.Bounds(), draw.Over, nil)
			continue
		}
		if coloured, ok := g.face.GlyphDataColor(font.GID(g.id)); ok && len(g.face.CPAL) > 0 {
			p := painter{dst: pictures(), glyph: g, pixels: pixels, steps: 1 << 12}
			p.paint(coloured.Paint, ebiten.GeoM{}, nil)
			continue
		}
		for _, pen := range Pens(bold) {
			moved := g
			moved.x, moved.y = g.x+pen[0], g.y+pen[1]
			Darken(result.Letters, moved.shape(box, pixels, ebiten.GeoM{}))
		}
	}
	return result
}

// frame is where a picture goes: as wide as its glyph, and level with the capitals.
func (g glyph) frame(size image.Point, pixels float64) image.Rectangle {
	const middle = 0.36 // ems above the baseline
	width := g.advance * pixels
	height := width * float64(size.Y) / float64(size.X)
	corner := image.Pt(int(math.Round(g.x*pixels)), int(math.Round(-middle*pixels-height/2)))
	return image.Rectangle{Max: image.Pt(int(math.Round(width)), int(math.Round(height)))}.Add(corner)
}

// shape fills the glyph's outline, as far as it lies within a box.
func (g glyph) shape(within image.Rectangle, pixels float64, at ebiten.GeoM) *image.Alpha {
	outline, _ := g.face.GlyphDataOutline(font.GID(g.id))
	scale := pixels / float64(g.face.Upem())
	place := func(p font.SegmentPoint) (x, y float64) {
		x, y = at.Apply(float64(p.X), float64(p.Y))
		return g.x*pixels + x*scale, -g.y*pixels - y*scale
	}
	var box image.Rectangle
	for _, s := range outline.Segments {
		for _, p := range s.ArgsSlice() {
			x, y := place(p)
			box = box.Union(image.Rect(int(x)-1, int(y)-1, int(x)+1, int(y)+1))
		}
	}
	shape := image.NewAlpha(box.Intersect(within))
	if shape.Rect.Empty() {
		return shape
	}
	r := vector.NewRasterizer(shape.Rect.Dx(), shape.Rect.Dy())
	for _, s := range outline.Segments {
		var x, y [3]float32
		for i, p := range s.ArgsSlice() {
			px, py := place(p)
			x[i], y[i] = float32(px)-float32(shape.Rect.Min.X), float32(py)-float32(shape.Rect.Min.Y)
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	r.ClosePath()
	r.Draw(shape, shape.Rect, image.Opaque, image.Point{})
	return shape
}
