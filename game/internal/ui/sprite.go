package ui

import (
	"image"

	"github.com/boombuler/barcode"
	"github.com/boombuler/barcode/qr"
	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"

	"shoal/game/internal/typeset"
)

// sprites are the letters, icons and corners in use, each drawn once at its size in
// pixels, which keeps it sharp. Ebitengine packs them into one texture, and batches their draws.
type sprites struct {
	images map[spriteKey]*ebiten.Image
	pixels int // in all
}

const mostSpritePixels = 2048 * 2048

// A spriteKey says exactly what was drawn.
type spriteKey struct {
	icon                 *Icon
	char                 rune
	line                 *typeset.Line
	photo                image.Image
	qr                   string
	size, stroke, blur   int16 // in quarters of a pixel
	fraction             int8  // of a pixel, in quarters, by which a letter is shifted
	bold, halo, pictures bool
}

// get returns a sprite, in the bounds that ink gives it. It is nil if those are empty.
func (s *sprites) get(key spriteKey, ink func() image.Image) *ebiten.Image {
	sprite, known := s.images[key]
	if known {
		return sprite
	}
	if s.images == nil || s.pixels > mostSpritePixels {
		*s = sprites{images: map[spriteKey]*ebiten.Image{}}
	}
	const longest = 4000 // a side that every graphics card takes
	shape := ink()
	box := shape.Bounds()
	if box.Max.X = min(box.Max.X, box.Min.X+longest); !box.Empty() {
		pixels := image.NewRGBA(box)
		draw.Draw(pixels, box, shape, box.Min, draw.Src)
		sprite = ebiten.NewImageFromImageWithOptions(pixels, &ebiten.NewImageFromImageOptions{PreserveBounds: true})
	}
	s.images[key], s.pixels = sprite, s.pixels+box.Dx()*box.Dy()
	return sprite
}

// PhotoCorner is the radius of a photo's corners, as a share of its side.
const PhotoCorner = 0.2

// rounded returns a square photo with round corners, that many pixels across.
func rounded(photo image.Image, side int) image.Image {
	box, radius := image.Rect(0, 0, side, side), PhotoCorner*float64(side)
	core := Rect{W: float64(side), H: float64(side)}.Inset(radius, radius)
	mask := shade(box, func(p Point) float64 { return inside(p.Dist(Around(p, 0, 0).Within(core).Centre()) - radius) })
	out := image.NewRGBA(box)
	draw.BiLinear.Scale(out, box, photo, photo.Bounds(), draw.Src, &draw.Options{DstMask: mask})
	return out
}

// qrCode returns a code in the middle of a square of that side, with a whole number
// of pixels to each module. It is empty if the text is too long for any code.
func qrCode(text string, side int) image.Image {
	const quiet = 4 // modules of margin, which the standard asks for
	// A screen is not scuffed, so the least correction does, and gives the largest modules.
	code, err := qr.Encode(text, qr.L, qr.Auto)
	if err != nil {
		return image.Rectangle{}
	}
	modules := code.Bounds().Dx()
	size := modules * max(1, side/(modules+2*quiet))
	out := image.NewRGBA(image.Rect(0, 0, size, size).Add(image.Pt(side-size, side-size).Div(2)))
	scaled, _ := barcode.Scale(code, size, size) // It fails only to shrink.
	draw.Draw(out, out.Rect, scaled, image.Point{}, draw.Src)
	return out
}
