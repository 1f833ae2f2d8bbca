package ui

import (
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Mark is one thing to draw.
type Mark struct {
	Box    Rect
	Clip   Rect
	Colour Colour
	Text   string // empty unless the mark is a line of text
	Uncut  string // the whole text, if Text is cut short
	QR     string // empty unless it is a QR code

	kind    markKind
	foot    Colour // a box's colour at its bottom
	style   Style
	radius  float64
	stroke  float64 // the width of an outline
	blur    float64
	icon    *Icon
	photo   image.Image
	picture Picture
}

type markKind uint8

const (
	boxMark   markKind = iota
	imageMark          // an icon, a photo or a QR code
	textMark
	pictureMark
)

// A Picture is drawn by somebody else, in a box that is given in pixels.
type Picture func(dst ebiten.FinalScreen, box Rect)

// A sketch is the marks of one frame.
type sketch struct {
	*typeface
	frame *frame
	marks []Mark
}

// Marks returns what the frame shows, from back to front. It is good until the next Begin.
func (k *sketch) Marks() []Mark { return k.marks }

// Clips reports whether any of the frame's marks is confined to a part of the window, as in a list.
func (k *sketch) Clips() bool {
	return slices.ContainsFunc(k.marks, func(m Mark) bool { return m.Clip != k.frame.bounds })
}

func (k *sketch) mark(m Mark) {
	m.Colour, m.foot, m.Clip = m.Colour.Fade(k.frame.layer.opacity), m.foot.Fade(k.frame.layer.opacity), k.frame.layer.clip
	if m.Colour.A > 0.004 {
		k.marks = append(k.marks, m)
	}
}

// Fill draws a box with round corners.
func (k *sketch) Fill(r Rect, radius float64, colour Colour) { k.Glow(r, radius, 0, colour) }

// Glow draws a box whose edge is blurred over that distance to either side.
func (k *sketch) Glow(r Rect, radius, blur float64, colour Colour) {
	k.mark(Mark{Box: r, radius: radius, blur: blur, Colour: colour, foot: colour})
}

// Gradient draws a box whose colour changes from its top to its foot.
func (k *sketch) Gradient(r Rect, radius float64, top, foot Colour) {
	k.mark(Mark{Box: r, radius: radius, Colour: top, foot: foot})
}

// Outline draws the inside edge of a box.
func (k *sketch) Outline(r Rect, radius, width float64, colour Colour) {
	k.mark(Mark{Box: r, radius: radius, stroke: width, Colour: colour, foot: colour})
}

// Dot draws a disc.
func (k *sketch) Dot(centre Point, radius float64, colour Colour) {
	k.Fill(Around(centre, 2*radius, 2*radius), radius, colour)
}

// Icon draws an icon of that size.
func (k *sketch) Icon(icon *Icon, centre Point, size float64, colour Colour) {
	k.mark(Mark{kind: imageMark, Box: Around(centre, size, size), icon: icon, Colour: colour})
}

// Photo draws a square image, which must never change, with round corners.
func (k *sketch) Photo(r Rect, photo image.Image) {
	k.mark(Mark{kind: imageMark, Box: r, photo: photo, Colour: white})
}

// QR draws text as a QR code that fills a square.
func (k *sketch) QR(r Rect, text string) {
	k.Fill(r, 10, Foam)
	k.mark(Mark{kind: imageMark, Box: r, QR: text, Colour: Foam})
}

// Picture has somebody else draw in r. A picture cannot fade, so it grows and shrinks instead.
func (k *sketch) Picture(r Rect, draw Picture) {
	if share := k.frame.layer.opacity; !k.frame.ReducedMotion {
		r = r.Middle(r.W*share, r.H*share)
	} else if share < 0.5 {
		return
	}
	k.mark(Mark{kind: pictureMark, Box: r, picture: draw, Colour: Foam})
}

// Pane draws a dark, translucent box.
func (k *sketch) Pane(r Rect, radius float64) {
	k.Fill(r, radius, Glass.Fade(0.66))
	k.Outline(r, radius, 1, Foam.Fade(0.13))
}

// Rule draws a hairline along the middle of r.
func (k *sketch) Rule(r Rect) { k.Fill(r.Middle(r.W, 1), 0, Foam.Fade(0.1)) }

// Bar draws how far something has come, from 0 to 1.
func (k *sketch) Bar(r Rect, share float64, colour Colour) {
	k.Fill(r, r.H/2, Foam.Fade(0.16))
	if share > 0 {
		r.W = max(r.H, r.W*min(share, 1))
		k.Fill(r, r.H/2, colour)
	}
}

// ellipsis is three stops, because the font's own is the Japanese one: wide, and at mid-height.
const ellipsis = "..."

// numbered finds the number that tells two of one name apart, which is never cut off.
var numbered = regexp.MustCompile(` \d\d?$`)

// Text draws one line in the middle of r's height, cut short with an ellipsis if
// it is too long, and returns the box that it took.
func (k *sketch) Text(r Rect, text string, s Style) Rect {
	s, uncut := k.Shrunk(text, s, r.W), ""
	// Translations vary in length, so any text may shrink a little if that spares it the cut.
	if smaller := k.Shrunk(text, s.DownTo(max(10, 0.75*s.Size)), r.W); k.Width(text, smaller) <= r.W+0.01 {
		s = smaller
	} else {
		end := ellipsis + numbered.FindString(text)
		uncut, text = text, strings.TrimRight(text[:k.fitting(text, r.W-k.Width(end, s), s)], " ")+end
	}
	w := k.Width(text, s)
	box := Rect{r.X + (r.W-w)*s.Align, r.Y + (r.H-s.Size)/2, w, s.Size}
	if k.frame.ReducedMotion {
		s.Swell = 0
	}
	if text != "" {
		k.mark(Mark{kind: textMark, Box: box, Text: text, Uncut: uncut, style: s, Colour: s.Colour})
	}
	return box
}

// Lines draws lines down from the top of r.
func (k *sketch) Lines(r Rect, lines []string, s Style) {
	for _, line := range lines {
		k.Text(r.CutTop(s.Leading()), line, s)
	}
}

// Paragraph wraps text, and draws it in a strip that it cuts off the top of r. It shrinks if r is too short.
func (k *sketch) Paragraph(r *Rect, text string, s Style) {
	lines := k.Wrap(text, r.W, s)
	for s.Size > 11 && float64(len(lines))*s.Leading() > r.H+2 {
		s.Size--
		lines = k.Wrap(text, r.W, s)
	}
	k.Lines(r.CutTop(float64(len(lines))*s.Leading()), lines, s)
}
