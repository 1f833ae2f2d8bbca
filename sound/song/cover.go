package song

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	_ "image/png" // covers are JPEG or PNG
	"io"

	"golang.org/x/image/draw"

	"shoal/internal/turn"
)

// MaxCover is the size of the largest cover, in bytes.
const MaxCover = 12 << 10

// coverSide is a cover's width and height, in pixels.
const coverSide = 192

// newCover returns the middle of a picture as a small square, or nil.
func newCover(picture []byte) []byte {
	const mostPixels = 3200 * 3200 // shops sell 3000 by 3000
	size, _, err := image.DecodeConfig(bytes.NewReader(picture))
	if err != nil || size.Width < 1 || size.Height < 1 || size.Width > mostPixels/size.Height {
		return nil
	}
	full, _, err := image.Decode(yielding{bytes.NewReader(picture)})
	if err != nil {
		return nil
	}
	side := min(size.Width, size.Height)
	middle := image.Rect(0, 0, side, side).Add(image.Pt(size.Width-side, size.Height-side).Div(2))
	// Halving twice averages sixteen points for each pixel, at a cost that does not grow with the picture.
	for _, side := range [...]int{4 * coverSide, 2 * coverSide, coverSide} {
		const strip = 32 // rows between pauses
		smaller := image.NewRGBA(image.Rect(0, 0, side, side))
		for y := 0; y < side; y += strip {
			draw.ApproxBiLinear.Scale(smaller.SubImage(image.Rect(0, y, side, y+strip)).(*image.RGBA), smaller.Rect, full, middle, draw.Src, nil)
			turn.Yield()
		}
		full, middle = smaller, smaller.Rect
	}
	for quality := 85; quality > 0; quality -= 15 {
		var cover bytes.Buffer
		if jpeg.Encode(&cover, full, &jpeg.Options{Quality: quality}) == nil && cover.Len() <= MaxCover {
			return cover.Bytes()
		}
	}
	return nil
}

// yielding lets a browser draw while a library reads.
type yielding struct{ io.Reader }

func (y yielding) Read(p []byte) (int, error) {
	turn.Yield()
	return y.Reader.Read(p)
}

// DecodeCover returns the picture in an Info's Cover. It is safe on any bytes.
func DecodeCover(cover []byte) (image.Image, error) {
	const widest = 512 // leaves a later release room for a sharper one
	size, err := jpeg.DecodeConfig(bytes.NewReader(cover))
	if err != nil {
		return nil, err
	}
	if len(cover) > MaxCover || min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > widest {
		return nil, errors.New("the cover is not a small picture")
	}
	return jpeg.Decode(bytes.NewReader(cover))
}
