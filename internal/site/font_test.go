package site

import (
	"reflect"
	"testing"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

func TestThePagesFontKeepsItsCommonCharactersWhole(t *testing.T) {
	small, err := subset(fonts.MPlus1pRegular_ttf)
	if err != nil {
		t.Fatal(err)
	}
	if size := len(compress(small)); size > 70_000 {
		t.Errorf("it compresses to %d bytes", size)
	}
	outlines := func(ttf []byte) func(rune) sfnt.Segments {
		font, err := sfnt.Parse(ttf)
		if err != nil {
			t.Fatal(err)
		}
		return func(char rune) sfnt.Segments {
			glyph, _ := font.GlyphIndex(nil, char)
			if glyph == 0 {
				return nil
			}
			segments, _ := font.LoadGlyph(nil, glyph, fixed.I(100), nil)
			return segments
		}
	}
	before, after := outlines(fonts.MPlus1pRegular_ttf), outlines(small)
	for char := range rune(0x3000) {
		if unicode.Is(common, char) && !reflect.DeepEqual(before(char), after(char)) {
			t.Errorf("%q has changed", char)
		}
	}
	if before('鯉') == nil || after('鯉') != nil {
		t.Error("a browser would not turn to its own fonts for 鯉")
	}
}
