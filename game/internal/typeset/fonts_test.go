//go:build e2e && !js

// These tests read fonts from the module cache, so they run with the e2e tests.

package typeset

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/fontscan"
)

// ebitengineFont returns one of the fonts that Ebitengine's module carries, which stand in for a system's.
func ebitengineFont(t *testing.T, name string) string {
	t.Helper()
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/hajimehoshi/ebiten/v2").Output()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(strings.TrimSpace(string(folder)), name)
}

func systemOf(t *testing.T, names ...string) (system []fontscan.Footprint) {
	t.Helper()
	for _, name := range names {
		f := fontscan.Footprint{Location: fontscan.Location{File: ebitengineFont(t, name)}}
		for chars := openFace(f.Location).Cmap.Iter(); chars.Next(); {
			r, _ := chars.Char()
			f.Runes.Add(r)
		}
		system = append(system, f)
	}
	return system
}

func TestScriptsAreShapedInTheSystemsFonts(t *testing.T) {
	const noto = "examples/texti18n/NotoSans"
	system := systemOf(t, noto+"Arabic-Regular.ttf", noto+"Devanagari-Regular.ttf", noto+"Thai-Regular.ttf")
	withSystem(t, system, func(t *testing.T, s *Setter) {
		if g := settled(s, "ممم"); len(g) != 3 || g[0].id == g[1].id || g[1].id == g[2].id || slices.ContainsFunc(g, func(g glyph) bool { return is(g, 'م') }) {
			t.Error("Arabic letters are not joined")
		}
		if g := settled(s, "कि"); len(g) != 2 || !is(g[1], 'क') {
			t.Error("the vowel does not come before its consonant")
		}
		if g := settled(s, "aที่"); len(g) != 4 || g[0].face != s.fonts.builtin() || g[2].advance+g[3].advance != 0 {
			t.Error("Thai marks are not stacked on their letter")
		}
		if ink := s.Set("aที่").Ink(20, true); slices.Max(ink.Letters.Pix) < 200 || ink.Pictures != nil {
			t.Error("the letters are faint, or are pictures")
		}
	})
}

func TestEmojiHaveTheirOwnColoursInEachSystemsKindOfFont(t *testing.T) {
	// Each of these fonts has one coloured square.
	for _, c := range []struct {
		kind    string
		largest int
	}{{"cbdt", 0}, {"colr", 0}, {"sbix", 0}, {"sbix", 100}} {
		data, err := os.ReadFile(ebitengineFont(t, "text/v2/testdata/chromacheck-"+c.kind+".ttf"))
		if err != nil {
			t.Fatal(err)
		}
		f := readFace(bytes.NewReader(data), 0, cmp.Or(c.largest, largestTable))
		if f == nil || (f.pictures != nil) != (c.largest > 0) {
			t.Fatalf("%v: the face is %v", c, f)
		}
		chars := f.Cmap.Iter()
		chars.Next()
		_, id := chars.Char()
		drawn := ink([]glyph{{face: f, id: uint32(id), advance: 1}}, bounds(1, 20), 20, false)
		if drawn.Pictures == nil || drawn.Pictures.RGBAAt(10, -7).A != 255 || drawn.Pictures.RGBAAt(10, -7).R == 0 {
			t.Errorf("%v has no coloured square", c)
		}
	}
}
