package ui

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/sfnt"

	"shoal/internal/lang"
)

func TestWrappingLosesNothingAndFits(t *testing.T) {
	c := newContext(t)
	for _, text := range []string{"A pellet now and then keeps it plump.", strings.Repeat("今夜の曲は最高", 9), strings.Repeat("W", 50) + " x"} {
		lines := c.Wrap(text, 120, Body)
		if squash := strings.NewReplacer(" ", "").Replace; squash(strings.Join(lines, "")) != squash(text) || c.Widest(lines, Body) > 120.01 {
			t.Errorf("%q was wrapped as %q", text, lines)
		}
	}
	if lines := c.Wrap("ab", 1, Body); !slices.Equal(lines, []string{"a", "b"}) {
		t.Errorf("with no room at all: %q", lines)
	}
}

func TestTheTypefaceHasEveryScriptThatIsPromised(t *testing.T) {
	font := newContext(t).typeface
	for _, char := range "AzßéñøŁőΩάςЖёїさカ錦鯉、“”·×•" {
		if index, err := font.font.GlyphIndex(new(sfnt.Buffer), char); err != nil || index == 0 {
			t.Errorf("there is no %q", char)
		}
		if shape := font.ink(char, 15, 0.75, true); slices.Max(shape.Pix) < 128 || !rimIsClear(shape) || !rimIsClear(halo(shape, 2)) {
			t.Errorf("%q is faint, or runs into its neighbours in the atlas", char)
		}
	}
}

func rimIsClear(shape *image.Alpha) bool {
	for i, a := range shape.Pix {
		if at := shape.Rect.Min.Add(image.Pt(i%shape.Stride, i/shape.Stride)); a != 0 && !at.In(shape.Rect.Inset(1)) {
			return false
		}
	}
	return true
}

func TestEveryWindowHasTheRoomThatScreensCountOn(t *testing.T) {
	for _, size := range []image.Point{{480, 270}, {800, 450}, {1280, 720}, {3440, 1440}, {700, 1900}, {5120, 2880}} {
		for _, wish := range []float64{0.5, 1, 2} {
			for _, touchscreen := range []bool{false, true} {
				scale, least := ScaleFor(size.X, size.Y, 2, wish, touchscreen), Point{X: DeskWidth, Y: DeskHeight}
				if size.Y > size.X {
					least = Point{X: PhoneShort, Y: PhoneLong}
				} else if touchscreen {
					least = Point{X: PhoneLong, Y: PhoneShort}
				}
				if touchscreen && size.Y > size.X && wish > 1 {
					least = least.Scale(PhoneEnlarged)
				}
				if float64(size.X)/scale < least.X || float64(size.Y)/scale < least.Y {
					t.Errorf("%v at %v has a scale of %v", size, wish, scale)
				}
			}
		}
	}
	if plain, dense := ScaleFor(1280, 720, 1, 1, false), ScaleFor(2560, 1440, 2, 1, false); plain != 1 || dense != 2 {
		t.Errorf("one window has scales %v and %v on a plain and a dense display", plain, dense)
	}
}

func TestWrappingAndTheCaretNeverSplitACharacter(t *testing.T) {
	const family = "👩\u200d👩\u200d👧"
	if lines := newContext(t).Wrap(family+family+"कि", 1, Body); !slices.Equal(lines, []string{family, family, "कि"}) {
		t.Errorf("it was wrapped as %q", lines)
	}
	e := Editor{Most: 20}
	e.Set("שלום" + family)
	e.strike(Stroke{Key: Backspace}, nil)
	e.strike(Stroke{Key: Right}, nil) // which is back, in Hebrew
	if e.insert("-"); e.String() != "שלו-ם" {
		t.Errorf("it became %q", e.String())
	}
}

func TestTheBuiltInFontHasEveryLetterOfEveryTranslation(t *testing.T) {
	font, err := loadTypeface()
	catalogues, _ := filepath.Glob("../../../internal/lang/catalogues/*.json")
	if err != nil || len(catalogues) != len(lang.Languages) {
		t.Fatalf("there are %d catalogues: %v", len(catalogues), err)
	}
	for _, path := range catalogues {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, char := range string(text) {
			if _, has := font.ruler.GlyphAdvance(char); !has && char != '\n' {
				t.Errorf("%s has %q", path, char)
			}
		}
	}
}
