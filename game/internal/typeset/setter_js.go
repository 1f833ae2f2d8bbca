package typeset

import (
	"fmt"
	"image"
	"slices"
	"sync"
	"syscall/js"

	"shoal/internal/browser"
)

// A Setter sets lines on a canvas.
type Setter struct {
	builtin []byte
	canvas  js.Value // undefined until the first line
	pen     js.Value
	changed bool
}

// New returns a setter that prefers the builtin font. It does no work yet.
func New(builtin []byte) *Setter { return &Setter{builtin: builtin} }

// Changed reports whether a font has come since it was last called.
func (s *Setter) Changed() bool {
	changed := s.changed
	s.changed = false
	return changed
}

// Available reports whether a canvas can be read back. A browser that resists
// fingerprinting returns noise, and then the built-in font has to do.
var Available = sync.OnceValue(func() bool {
	const side = 4
	pen := browser.Document.Call("createElement", "canvas").Call("getContext", "2d")
	pen.Call("fillRect", 0, 0, side, side)
	black := browser.Bytes(pen.Call("getImageData", 0, 0, side, side).Get("data"))
	for pixel := range slices.Chunk(black, 4) {
		if max(pixel[0], pixel[1], pixel[2]) > 16 || pixel[3] < 240 { // Some browsers add a little noise, which does no harm.
			return false
		}
	}
	return true
})

const family = "ShoalText"

func (s *Setter) start() {
	s.canvas = browser.Document.Call("createElement", "canvas")
	s.pen = s.canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
	face := js.Global().Get("FontFace").New(family, browser.Array(s.builtin))
	browser.Document.Get("fonts").Call("add", face)
	go func() {
		_, err := browser.Await(face.Get("loaded"))
		s.changed = err == nil // a page has one thread
	}()
}

func (s *Setter) choose(text string, pixels float64) {
	s.pen.Set("font", fmt.Sprintf("%.2fpx %s, sans-serif", pixels, family))
	s.pen.Set("textAlign", "left")
	if s.pen.Set("direction", "ltr"); RightToLeft(text) {
		s.pen.Set("direction", "rtl")
	}
}

// Set measures a line.
func (s *Setter) Set(text string) *Line {
	const rulerSize = 100
	if s.canvas.IsUndefined() {
		s.start()
	}
	s.choose(text, rulerSize)
	l := &Line{Width: s.pen.Call("measureText", text).Get("width").Float() / rulerSize, Stops: Stops(text)}
	l.Ink = func(pixels float64, bold bool) Ink { return s.ink(text, bounds(l.Width, pixels), pixels, bold) }
	return l
}

// ink draws in black and then in white. What differs is letters, and the rest is pictures.
func (s *Setter) ink(text string, box image.Rectangle, pixels float64, bold bool) Ink {
	s.canvas.Set("width", box.Dx())
	s.canvas.Set("height", box.Dy())
	s.choose(text, pixels)
	s.pen.Set("lineWidth", 2*Boldness*pixels)
	s.pen.Set("lineJoin", "round")
	draw := func(colour string) []byte {
		s.pen.Call("clearRect", 0, 0, box.Dx(), box.Dy())
		s.pen.Set("fillStyle", colour)
		s.pen.Set("strokeStyle", colour)
		if bold {
			s.pen.Call("strokeText", text, -box.Min.X, -box.Min.Y)
		}
		s.pen.Call("fillText", text, -box.Min.X, -box.Min.Y)
		return browser.Bytes(s.pen.Call("getImageData", 0, 0, box.Dx(), box.Dy()).Get("data"))
	}
	black, white := draw("#000"), draw("#fff")
	ink := Ink{Letters: image.NewAlpha(box)}
	for i := range ink.Letters.Pix {
		b, w := black[4*i:][:4], white[4*i:][:4]
		if w[3] == 0 || w[1] > b[1] && w[1]-b[1] > 127 {
			ink.Letters.Pix[i] = w[3]
			continue
		}
		if ink.Pictures == nil {
			ink.Pictures = image.NewRGBA(box)
		}
		for c, v := range [...]byte{b[0], b[1], b[2], 255} {
			ink.Pictures.Pix[4*i+c] = byte(int(v) * int(b[3]) / 255)
		}
	}
	return ink
}
