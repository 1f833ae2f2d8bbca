package ui

import (
	"fmt"
	"image"
	"maps"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"shoal/game/internal/typeset"
)

// A typeface measures and inks M+ 1p, which has Latin, Greek, Cyrillic and
// Japanese. None of those needs more shaping than kerning, so their letters are
// inked once and shared. A line with anything else is left whole to the setter.
type typeface struct {
	font   *opentype.Font
	ruler  font.Face
	setter *typeset.Setter
	lines  map[string]*setLine
}

// A setLine is text as it is set, in ems.
type setLine struct {
	letters []letter // unless it is shaped
	shaped  *typeset.Line
	width   float64
	breaks  []int // nil until the line is wrapped
}

type letter struct {
	char        rune
	index       int // in bytes
	left, right float64
}

const (
	rulerSize = 256  // large enough that rounding does not show
	mostLines = 4096 // kept measured
	baseline  = 0.87 // from the top of the em; it puts capitals in the middle
)

func loadTypeface() (*typeface, error) {
	file := builtinFont()
	f, err := opentype.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the built-in font: %w", err)
	}
	t := &typeface{font: f, setter: typeset.New(file), lines: map[string]*setLine{}}
	t.ruler = t.face(rulerSize)
	return t, nil
}

func (t *typeface) face(pixels float64) font.Face {
	face, _ := opentype.NewFace(t.font, &opentype.FaceOptions{Size: pixels, DPI: 72}) // It has no way to fail.
	return face
}

func (t *typeface) set(text string) *setLine {
	if t.setter.Changed() {
		maps.DeleteFunc(t.lines, func(_ string, l *setLine) bool { return l.shaped != nil })
	}
	if l := t.lines[text]; l != nil {
		return l
	}
	if len(t.lines) >= mostLines {
		clear(t.lines)
	}
	ems := func(x fixed.Int26_6) float64 { return float64(x) / 64 / rulerSize }
	l := &setLine{}
	for i, char := range text {
		if i > 0 {
			l.width += ems(t.ruler.Kern(l.letters[len(l.letters)-1].char, char))
		}
		advance, has := t.ruler.GlyphAdvance(char)
		if (!has && char >= ' ' || !typeset.StandsAlone(char)) && typeset.Available() {
			shaped := t.setter.Set(text)
			l = &setLine{shaped: shaped, width: shaped.Width}
			break
		}
		l.letters = append(l.letters, letter{char, i, l.width, l.width + ems(advance)})
		l.width += ems(advance)
	}
	t.lines[text] = l
	return l
}

// ink returns a letter's shape, with its origin at the pen, which is a fraction of a pixel to the right.
func (t *typeface) ink(char rune, pixels, fraction float64, bold bool) *image.Alpha {
	face := t.face(pixels)
	bounds, _, _ := face.GlyphBounds(char)
	box := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
	shape := image.NewAlpha(box.Inset(-2 - int(pixels*typeset.Boldness)))
	for _, pen := range typeset.Pens(bold) {
		one := image.NewAlpha(shape.Rect)
		dot := fixed.Point26_6{X: fixed.Int26_6(64 * (fraction + pen[0]*pixels)), Y: fixed.Int26_6(64 * pen[1] * pixels)}
		(&font.Drawer{Dst: one, Src: image.Opaque, Face: face, Dot: dot}).DrawString(string(char))
		typeset.Darken(shape, one)
	}
	return shape
}

// strengthen gives a shape stronger edges. Screens blend in gamma space,
// which starves light strokes on a dark ground.
func strengthen(shape *image.Alpha) {
	for i, a := range shape.Pix {
		if a != 0 && a != 255 {
			shape.Pix[i] = uint8(255 * math.Pow(float64(a)/255, 0.75))
		}
	}
}
