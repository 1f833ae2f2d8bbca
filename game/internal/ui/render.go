package ui

import (
	"cmp"
	"image"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/typeset"
)

// A Renderer draws a Context's marks. Its zero value is ready.
type Renderer struct {
	sprites sprites
	font    *typeface
	dst     ebiten.FinalScreen // the part that the present mark may draw on
	scale   float64

	// Each new sprite ends Ebitengine's batch of draws, so all are made before any is drawn.
	queue    []queued
	vertices []ebiten.Vertex // of the queue's boxes
}

// A queued draw is a picture, or a sprite that is stamped whole or stretched over a box.
type queued struct {
	dst      ebiten.FinalScreen
	picture  func()
	sprite   *ebiten.Image
	options  ebiten.DrawImageOptions
	vertices []ebiten.Vertex // nil for a stamp
	indices  []uint16
}

var white = Colour{1, 1, 1, 1}

// Draw draws the frame that c has just ended. If c.Clips, dst must be an *ebiten.Image, and not the screen.
func (r *Renderer) Draw(dst ebiten.FinalScreen, c *Context) {
	if r.font == nil {
		// A shader is compiled at its first use. That should be now, and not in a countdown.
		unseen := tinted(Colour{}, ebiten.FilterLinear)
		unseen.GeoM.Translate(0.5, 0.5)
		dst.DrawImage(r.corners(1, 0, 0), &unseen)
	}
	r.scale, r.font = c.scale, c.typeface
	for i := range c.marks {
		m := &c.marks[i]
		if m.Clip == c.bounds {
			r.dst = dst
		} else if i == 0 || m.Clip != c.marks[i-1].Clip {
			clip := r.snap(m.Clip)
			r.dst = dst.(*ebiten.Image).SubImage(image.Rectangle{image.Pt(int(clip.X), int(clip.Y)), image.Pt(int(clip.Right()), int(clip.Bottom()))}).(*ebiten.Image)
		}
		b := r.snap(m.Box)
		switch key := (spriteKey{icon: m.icon, photo: m.photo, qr: m.QR, size: quarters(b.W)}); m.kind {
		case boxMark:
			r.box(m, b)
		case imageMark:
			r.stamp(r.sprites.get(key, func() image.Image { return m.image(int(b.W)) }), Point{X: b.X, Y: b.Y}, m, m.Colour)
		case textMark:
			if m.style.Halo {
				r.text(m, true, Deep.Fade(0.55*m.Colour.A))
			}
			r.text(m, false, m.Colour)
		case pictureMark:
			dst, box := r.dst, b
			r.queue = append(r.queue, queued{picture: func() { m.picture(dst, box) }})
		}
	}
	r.flush()
}

func (r *Renderer) flush() {
	for i := range r.queue {
		switch q := &r.queue[i]; {
		case q.picture != nil:
			q.picture()
		case q.vertices != nil:
			q.dst.DrawTriangles(q.vertices, q.indices, q.sprite, nil)
		default:
			q.dst.DrawImage(q.sprite, &q.options)
		}
	}
	clear(r.queue)
	r.queue, r.vertices = r.queue[:0], r.vertices[:0]
}

func (m *Mark) image(side int) image.Image {
	switch {
	case m.icon != nil:
		return m.icon.ink(side)
	case m.photo != nil:
		return rounded(m.photo, side)
	}
	return qrCode(m.QR, side)
}

// snap converts a box to whole pixels. Its size does not depend on where it is.
func (r *Renderer) snap(b Rect) Rect {
	whole := func(x float64) float64 { return math.Round(x * r.scale) }
	return Rect{whole(b.X), whole(b.Y), whole(b.W), whole(b.H)}
}

func quarters(pixels float64) int16 { return int16(math.Round(4 * pixels)) }

func (r *Renderer) corners(radius, stroke, blur float64) *ebiten.Image {
	key := spriteKey{size: quarters(radius), stroke: quarters(stroke), blur: quarters(blur)}
	return r.sprites.get(key, func() image.Image { return corners(radius, stroke, blur) })
}

// nineSlices are the triangles of a grid of four by four vertices, with the middle two last.
var nineSlices = func() (indices []uint16) {
	for _, i := range [...]uint16{0, 1, 2, 4, 6, 8, 9, 10, 5} {
		indices = append(indices, i, i+1, i+4, i+1, i+5, i+4)
	}
	return indices
}()

// box draws four corners, and stretches what lies between them.
func (r *Renderer) box(m *Mark, b Rect) {
	b.H = max(b.H, 1)
	blur, stroke := math.Round(m.blur*r.scale), math.Ceil(m.stroke*r.scale-0.3)
	radius := math.Floor(max(0, min(max(m.radius*r.scale+0.5, blur), b.W/2, b.H/2)))
	sprite := r.corners(radius, stroke, blur)
	reach := float32(sprite.Bounds().Max.X)
	rim, from := float64(reach)-1-radius, [...]float32{-reach, -1, 1, reach}
	first := len(r.vertices)
	for j, y := range [...]float64{b.Y - rim, b.Y + radius, b.Bottom() - radius, b.Bottom() + rim} {
		c := m.Colour.Mix(m.foot, max(0, min((y-b.Y)/b.H, 1)))
		for i, x := range [...]float64{b.X - rim, b.X + radius, b.Right() - radius, b.Right() + rim} {
			r.vertices = append(r.vertices, ebiten.Vertex{
				DstX: float32(x), DstY: float32(y), SrcX: from[i], SrcY: from[j],
				ColorR: float32(c.R), ColorG: float32(c.G), ColorB: float32(c.B), ColorA: float32(c.A),
			})
		}
	}
	indices := nineSlices
	if stroke > 0 { // An outline has no middle to fill.
		indices = indices[:len(indices)-6]
	}
	r.queue = append(r.queue, queued{dst: r.dst, sprite: sprite, vertices: r.vertices[first:], indices: indices})
}

func (r *Renderer) text(m *Mark, isHalo bool, colour Colour) {
	const large = 30 // pixels; a larger letter need not be placed more finely than one
	pixels, set := m.style.Size*r.scale, r.font.set(m.Text)
	pen := Point{X: math.Round(m.Box.X * r.scale), Y: math.Round(m.Box.Y*r.scale + baseline*pixels)}
	key := spriteKey{line: set.shaped, size: quarters(pixels), bold: m.style.Bold, halo: isHalo}
	finish := func(shape *image.Alpha) image.Image {
		if strengthen(shape); isHalo {
			return halo(shape, 1+int(pixels/12))
		}
		return shape
	}
	for _, l := range set.letters {
		x, fraction := math.Modf(l.left * pixels)
		if key.char = l.char; !isHalo && pixels < large {
			key.fraction = int8(4 * fraction)
		}
		ink := func() image.Image { return finish(r.font.ink(l.char, pixels, float64(key.fraction)/4, key.bold)) }
		if l.char != ' ' {
			r.stamp(r.sprites.get(key, ink), pen.Add(Point{X: x}), m, colour)
		}
	}
	if set.shaped == nil {
		return
	}
	ink := sync.OnceValue(func() typeset.Ink { return set.shaped.Ink(pixels, key.bold) })
	r.stamp(r.sprites.get(key, func() image.Image { return finish(ink().Letters) }), pen, m, colour)
	if key.pictures = true; !isHalo {
		r.stamp(r.sprites.get(key, func() image.Image { return cmp.Or(ink().Pictures, &image.RGBA{}) }), pen, m, white.Fade(colour.A))
	}
}

// stamp draws a sprite with its origin at a pixel, magnified about the mark's centre if that swells.
func (r *Renderer) stamp(sprite *ebiten.Image, at Point, m *Mark, colour Colour) {
	if sprite == nil {
		return
	}
	o := tinted(colour, ebiten.FilterNearest) // the cheap filter, for what lies exactly on the pixels
	o.GeoM.Translate(at.X+float64(sprite.Bounds().Min.X), at.Y+float64(sprite.Bounds().Min.Y))
	if centre, swell := m.Box.Centre().Scale(r.scale), m.style.Swell; swell != 0 {
		o.Filter = ebiten.FilterLinear
		o.GeoM.Scale(1+swell, 1+swell)
		o.GeoM.Translate(-swell*centre.X, -swell*centre.Y)
	}
	r.queue = append(r.queue, queued{dst: r.dst, sprite: sprite, options: o})
}

func tinted(c Colour, filter ebiten.Filter) ebiten.DrawImageOptions {
	o := ebiten.DrawImageOptions{Filter: filter, DisableMipmaps: true}
	o.ColorScale.Scale(float32(c.R*c.A), float32(c.G*c.A), float32(c.B*c.A), float32(c.A))
	return o
}
