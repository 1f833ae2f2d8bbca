// Package paint draws everything that is in the water.
package paint

import (
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// Options are the player's wishes for the picture.
type Options struct {
	Light         bool // the lighter picture, for a machine with no graphics card
	ReducedMotion bool // the scenery holds still, and nothing pulses to the beat
}

// A Painter draws frames. It belongs to the goroutine that draws.
type Painter struct{}

// New returns a painter.
func New() (*Painter, error) { return &Painter{}, nil }

// Draw covers the whole screen, which is in device pixels, with the frame.
func (p *Painter) Draw(screen *ebiten.Image, f *view.Frame, _ Options) {
	fit := FitTo(screen.Bounds().Dx(), screen.Bounds().Dy())
	screen.Fill(color.RGBA{R: 8, G: 52, B: 72, A: 255})
	for _, fish := range f.Fish {
		p.Portrait(screen, fit.ToScreen(fish.Place), fish.Length*fit.Scale, fish.Look, f.Time)
	}
}

// Portrait draws one koi swimming in place, facing right. Its centre and length are in pixels.
func (p *Painter) Portrait(dst *ebiten.Image, centre pond.Vec, length float64, look pond.Look, _ time.Duration) {
	vector.FillCircle(dst, float32(centre.X), float32(centre.Y), float32(length/6), Colour(look.Main), false)
}
