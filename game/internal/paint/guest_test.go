package paint

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// covered returns a song whose cover is one colour, on black.
func covered(c color.Color, bpm float64) view.Song {
	cover := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(cover, image.Rect(10, 10, 40, 40), image.NewUniform(c), image.Point{}, draw.Src)
	return view.Song{Cover: cover, Chart: &song.Chart{BPM: bpm}}
}

func TestTheWaterTakesItsColourFromTheCoverAndItsLightFromTheTempo(t *testing.T) {
	red, blue := coverPalette(covered(color.RGBA{200, 30, 30, 255}, 110)), coverPalette(covered(color.RGBA{30, 60, 220, 255}, 110))
	if red.shallow.r < 1.5*red.shallow.b || blue.shallow.b < 1.5*blue.shallow.r {
		t.Errorf("a red cover gives %v, and a blue one %v", red.shallow, blue.shallow)
	}
	slow, quick := coverPalette(covered(color.White, 70)), coverPalette(covered(color.White, 140))
	if luminance(quick.shallow) < 2*luminance(slow.shallow) {
		t.Errorf("a slow song gives %v, and a quick one %v", slow.shallow, quick.shallow)
	}
}

func TestSongsWithNoCoverStillDiffer(t *testing.T) {
	seen := map[palette]bool{}
	for i := range 20 {
		seen[coverPalette(view.Song{Track: wire.Track{Hash: [32]byte{byte(i)}}})] = true
	}
	if len(seen) != 20 {
		t.Errorf("20 songs have %d waters", len(seen))
	}
}

func TestEveryKoiShowsInAnySongsWater(t *testing.T) {
	for hue := 0.0; hue < 360; hue += 10 {
		deep := coverPalette(covered(colorful.Hsv(hue, 1, 1), 180)).deep
		for c := range pond.Colour(pond.Colours) {
			if contrast := contrast(tintOf(c), deep); contrast < 3 {
				t.Errorf("colour %d has a contrast of %.1f under a cover of hue %v", c, contrast, hue)
			}
		}
	}
}
