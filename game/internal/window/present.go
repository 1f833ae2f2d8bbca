package window

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/platform"
)

// A Presenter gets frames on to the screen. Ebitengine has a game draw on an image,
// and then copies that, which costs a software renderer as much as all the water does.
// So where it can, a Presenter draws on the screen itself. Its zero value is ready.
type Presenter struct {
	direct func(ebiten.FinalScreen) // nil while the latest frame is on the image
}

// Present is called in Draw, with Draw's image. It has draw draw the frame, now or just
// afterwards. A frame that needs an *ebiten.Image, to clip with, must say so.
func (p *Presenter) Present(picture *ebiten.Image, needsImage bool, draw func(ebiten.FinalScreen)) {
	// Metal wipes the screen whenever drawing returns to it from another image, and a
	// browser's canvas is multisampled. Drawing on DirectX's has not been tried.
	var driver ebiten.DebugInfo
	if ebiten.ReadDebugInfo(&driver); needsImage || platform.InBrowser || driver.GraphicsLibrary != ebiten.GraphicsLibraryOpenGL {
		p.direct = nil
		draw(picture)
		return
	}
	p.direct = draw
	picture.Set(0, 0, color.Black) // Ebitengine presents nothing while the image is unchanged.
}

// DrawFinalScreen implements ebiten.FinalScreenDrawer.
func (p *Presenter) DrawFinalScreen(screen ebiten.FinalScreen, picture *ebiten.Image, place ebiten.GeoM) {
	if p.direct != nil {
		p.direct(screen)
		return
	}
	screen.DrawImage(picture, &ebiten.DrawImageOptions{GeoM: place, Blend: ebiten.BlendCopy}) // Ebitengine's own blends, which is slower.
}
