//go:build !js

package typeset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// A Setter sets lines with HarfBuzz.
type Setter struct {
	fonts  *library
	shaper shaping.HarfbuzzShaper
	bidi   bidi.Paragraph
}

// New returns a setter that prefers the builtin font. It does no work yet.
func New(builtin []byte) *Setter { return &Setter{fonts: newLibrary(builtin, systemFonts)} }

// Changed reports whether a font has come since it was last called.
func (s *Setter) Changed() bool { return s.fonts.changed.Swap(false) }

// A run is a stretch of a line in one face, script and direction.
type run struct {
	from, to int   // runes
	face     *face // nil while it is being looked for
	script   language.Script
	level    bidi.Level // odd from right to left
}

// A glyph is placed in ems from the left of the baseline, with y upward.
type glyph struct {
	face          *face
	id            uint32
	x, y, advance float64
}

// Set shapes a line. Characters whose font has yet to come are left blank.
func (s *Setter) Set(text string) *Line {
	l := &Line{Stops: Stops(text)}
	var glyphs []glyph
	glyphs, l.Width = s.shape(text)
	l.Ink = func(pixels float64, bold bool) Ink { return ink(glyphs, bounds(l.Width, pixels), pixels, bold) }
	return l
}

func (s *Setter) shape(text string) (glyphs []glyph, width float64) {
	const (
		size  = 256 // large enough that rounding does not show
		blank = 0.6 // ems
	)
	ems := func(x fixed.Int26_6) float64 { return float64(x) / 64 / size }
	runes := []rune(text)
	for _, r := range leftToRight(s.runs(text, runes)) {
		if r.face == nil {
			width += blank * float64(r.to-r.from)
			continue
		}
		input := shaping.Input{Text: runes, RunStart: r.from, RunEnd: r.to, Face: r.face.Face, Size: fixed.I(size), Script: r.script}
		if r.level%2 == 1 {
			input.Direction = di.DirectionRTL
		}
		for _, g := range s.shaper.Shape(input).Glyphs {
			glyphs = append(glyphs, glyph{r.face, uint32(g.GlyphID), width + ems(g.XOffset), ems(g.YOffset), ems(g.Advance)})
			width += ems(g.Advance)
		}
	}
	return glyphs, width
}

// runs cuts a line between characters, never inside one.
func (s *Setter) runs(text string, runes []rune) (runs []run) {
	levels := s.levels(runes, RightToLeft(text))
	var from, at int // in bytes, and in runes
	for _, stop := range Stops(text) {
		character := []rune(text[from:stop])
		next := run{at, at + len(character), s.fonts.faceFor(character), language.LookupScript(character[0]), levels[at]}
		from, at = stop, next.to
		if n := len(runs) - 1; n >= 0 && runs[n].face == next.face && runs[n].level == next.level &&
			(runs[n].script == next.script || !next.script.Strong()) {
			runs[n].to = next.to
		} else {
			runs = append(runs, next)
		}
	}
	return runs
}

// levels returns each rune's depth in Unicode's bidirectional algorithm.
func (s *Setter) levels(runes []rune, rightToLeft bool) []bidi.Level {
	direction := bidi.LeftToRight
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	levels, found := make([]bidi.Level, len(runes)), s.bidi.Segment(runes, direction)
	for i := range found.NumRuns() {
		r := found.Run(i)
		for at := r.Start; at < r.End; at++ {
			// The library joins a number that ends a Hebrew phrase to the English after it.
			if !rightToLeft && r.Level == 2 && !unicode.IsDigit(runes[at]) && !strings.ContainsRune(".,:/%", runes[at]) {
				r.Level = 0
			}
			levels[at] = r.Level
		}
	}
	return levels
}

// leftToRight puts runs in the order that they are seen: from the deepest level
// up, every stretch at least that deep is turned round.
func leftToRight(runs []run) []run {
	for level := bidi.Level(2); level > 0; level-- { // only control characters nest deeper
		for from := 0; from < len(runs); from++ {
			to := from
			for to < len(runs) && runs[to].level >= level {
				to++
			}
			slices.Reverse(runs[from:to])
			from = to
		}
	}
	return runs
}

// Available is always true on a desktop.
func Available() bool { return true }
