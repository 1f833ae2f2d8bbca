//go:build !js

package typeset

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
)

// settled sets a line once its fonts have come.
func settled(s *Setter, text string) []glyph {
	for {
		glyphs, _ := s.shape(text)
		if synctest.Wait(); !s.Changed() {
			return glyphs
		}
	}
}

func withSystem(t *testing.T, system []fontscan.Footprint, test func(*testing.T, *Setter)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, &Setter{fonts: newLibrary(fonts.MPlus1pRegular_ttf, func() []fontscan.Footprint { return system })})
	})
}

func is(g glyph, r rune) bool {
	id, _ := g.face.NominalGlyph(r)
	return id != 0 && font.GID(g.id) == id
}

func TestHebrewRunsFromRightToLeftAndNumbersDoNot(t *testing.T) {
	withSystem(t, nil, func(t *testing.T, s *Setter) {
		for text, seen := range map[string]string{
			"אבג":            "גבא",
			"אבג 12 דה!":     "!הד 12 גבא",
			"אבג joined":     "גבא joined",
			"אבג 12 is here": "12 גבא is here",
			"אבג (דה) ok":    "ok (הד) גבא",
		} {
			if !slices.EqualFunc(settled(s, text), []rune(seen), is) {
				t.Errorf("%q is not seen as %q", text, seen)
			}
		}
	})
}

func TestALineIsSetAtOnceWhileTheSystemsFontsAreStillBeingListed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listed := make(chan []fontscan.Footprint)
		s := &Setter{fonts: newLibrary(fonts.MPlus1pRegular_ttf, func() []fontscan.Footprint { return <-listed })}
		if g := settled(s, "a한"); len(g) != 1 || !is(g[0], 'a') {
			t.Errorf("it has %d glyphs while it waits", len(g))
		}
		close(listed)
		if g := settled(s, "a한"); len(g) != 2 || g[1].id != 0 {
			t.Error("a character that no font has is not a box")
		}
	})
}

func TestACharacterIsWhatAReaderTakesForOne(t *testing.T) {
	characters := []string{"a", "\xff", "e\u0301", "क्षि", "น้ำ", "🇧🇷", "🇯🇵", "👩\u200d👧", "👍🏽", "1\ufe0f\u20e3", "\u1112\u1161\u11ab"}
	var want []int
	for i := range characters {
		want = append(want, len(strings.Join(characters[:i+1], "")))
	}
	if got := Stops(strings.Join(characters, "")); !slices.Equal(got, want) {
		t.Errorf("they end at %v, not %v", got, want)
	}
}
