package window

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Presenter gets frames on to the screen. Ebitengine has a game draw on an image,
// and then copies that, which is a tenth of a software renderer's work.
// So where it can, a Presenter draws on the screen itself. Its zero value is ready.
type Presenter struct {
	direct func(ebiten.FinalScreen) // nil while the latest frame is on the image
	scaled bool                     // the image is not the screen's size
}

// Present is called in Draw, with Draw's image. It has draw draw the frame, now or just
// afterwards. A frame that needs an *ebiten.Image, to clip with, must say so.
func (p *Presenter) Present(picture *ebiten.Image, needsImage bool, draw func(ebiten.FinalScreen)) {
	// Metal wipes the screen whenever drawing returns to it from another image. DirectX has not been tried.
	var driver ebiten.DebugInfo
	if ebiten.ReadDebugInfo(&driver); needsImage || p.scaled || driver.GraphicsLibrary != ebiten.GraphicsLibraryOpenGL {
		p.direct = nil
		draw(picture)
		return
	}
	p.direct = draw
	picture.Set(0, 0, color.Black) // Ebitengine presents nothing while the image is unchanged.
}

// DrawFinalScreen implements ebiten.FinalScreenDrawer.
func (p *Presenter) DrawFinalScreen(screen ebiten.FinalScreen, picture *ebiten.Image, place ebiten.GeoM) {
	if p.scaled = screen.Bounds() != picture.Bounds(); p.direct != nil {
		p.direct(screen)
		return
	}
	screen.DrawImage(picture, &ebiten.DrawImageOptions{GeoM: place, Blend: ebiten.BlendCopy}) // Ebitengine's own blends, which is slower.
}
