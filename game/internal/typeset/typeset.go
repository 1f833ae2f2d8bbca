// Package typeset shapes and inks a line of text in any script, in its own
// direction, with the system's fonts behind the game's own. In a page the
// browser does all of that, since a page has no font files.
//
// A Setter is for one goroutine, and never makes it wait: fonts are found in
// the background, and Changed says when lines are worth setting again.
package typeset

import (
	"image"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// A Line is text that has been set.
type Line struct {
	Width float64 // in ems
	// Stops are the offsets, in bytes, at which each character ends, as a reader counts characters.
	Stops []int
	// Ink draws the line with an em of that many pixels.
	Ink func(pixels float64, bold bool) Ink
}

// Ink is a line at one size, with its origin at the left of the baseline.
type Ink struct {
	Letters  *image.Alpha // to be drawn in any colour
	Pictures *image.RGBA  // emoji, which have their own; nil if there are none
}

// Boldness is how far a bold letter spreads on each side, in ems.
const Boldness = 1.0 / 50

// Pens returns the offsets, in ems, from which to draw a letter. The font has one
// weight, so a bold letter is the same one drawn from four places.
func Pens(bold bool) [][2]float64 {
	const x, y = Boldness, 0.6 * Boldness
	if bold {
		return [][2]float64{{-x, -y}, {x, -y}, {-x, y}, {x, y}}
	}
	return [][2]float64{{}}
}

// Darken keeps the stronger of two inks at each pixel of shape, which must lie within dst.
func Darken(dst, shape *image.Alpha) {
	for y := shape.Rect.Min.Y; y < shape.Rect.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(shape.Rect.Min.X, y):]
		for x, a := range shape.Pix[shape.PixOffset(shape.Rect.Min.X, y):][:shape.Rect.Dx()] {
			row[x] = max(row[x], a)
		}
	}
}

// bounds is all that a line may ink, so that no stack of accents reaches far into its neighbours.
func bounds(width, pixels float64) image.Rectangle {
	const above, below, beside = 1.35, 0.65, 0.4 // ems
	return image.Rect(-int(beside*pixels), -int(above*pixels), int((width+beside)*pixels)+1, int(below*pixels)+1)
}

// RightToLeft reports whether most of a line's letters run that way. Going by
// its first letter would turn an English sentence round for the name that begins it.
func RightToLeft(text string) bool {
	lead := 0
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case runsLeftward(r):
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}

// runsLeftward covers the blocks that Unicode keeps for right-to-left scripts.
func runsLeftward(r rune) bool {
	return r >= 0x590 && r <= 0x8ff || r >= 0xfb1d && r <= 0xfdff || r >= 0xfe70 && r <= 0xfefc ||
		r >= 0x10800 && r <= 0x10fff || r >= 0x1e800 && r <= 0x1efff
}

// StandsAlone reports whether a character looks the same whatever its
// neighbours, and follows them from left to right. Such text needs no Setter.
func StandsAlone(r rune) bool {
	return r < 0x300 || !runsLeftward(r) && !unicode.In(r, unicode.Mark, unicode.Cf)
}

// Stops returns the offset, in bytes, at which each character ends. A character is what
// a reader takes for one: a letter with its accents, a conjunct, a flag, or an emoji of several parts.
func Stops(text string) (ends []int) {
	s, offsets := segment(text)
	for each := s.GraphemeIterator(); each.Next(); {
		ends = append(ends, offsets[each.Grapheme().Offset+len(each.Grapheme().Text)])
	}
	return ends
}

// Breaks returns the offsets, in bytes, at which a line may end.
func Breaks(text string) (ends []int) {
	s, offsets := segment(text)
	for each := s.LineIterator(); each.Next(); {
		ends = append(ends, offsets[each.Line().Offset+len(each.Line().Text)])
	}
	return ends
}

// segment also returns each rune's offset, since the library's own are wrong in text that is not UTF-8.
func segment(text string) (s *segmenter.Segmenter, offsets []int) {
	for i := range text {
		offsets = append(offsets, i)
	}
	s = new(segmenter.Segmenter)
	s.Init([]rune(text))
	return s, append(offsets, len(text))
}

// Writable reports whether a character is one that is seen, or that changes how its neighbours are spelt.
func Writable(r rune) bool {
	newEmoji, flagLetter := r >= 0x1f300 && r <= 0x1faff, r >= 0xe0020 && r <= 0xe007f
	return unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) || newEmoji || flagLetter
}
