package window

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestASavedWindowOpensWithinReach(t *testing.T) {
	pt, laptop := image.Pt, image.Pt(1440, 900)
	for name, c := range map[string]struct{ saved, want Place }{
		"where it was":        {Place{size: pt(800, 450), corner: pt(100, 200)}, Place{size: pt(800, 450), corner: pt(100, 200)}},
		"never moved":         {Place{size: pt(800, 450)}, Place{size: pt(800, 450)}},
		"past the far corner": {Place{size: pt(800, 450), corner: pt(3000, 2000)}, Place{size: pt(800, 450), corner: pt(640, 410)}},
		"above and left":      {Place{size: pt(800, 450), corner: pt(-32000, -32000)}, Place{size: pt(800, 450), corner: pt(0, bar)}},
		"too wide":            {Place{size: pt(3400, 700), corner: pt(20, 60)}, Place{size: pt(1440, 700), corner: pt(0, 60)}},
		"too large":           {Place{size: pt(3840, 2100), corner: pt(5, 60)}, Place{size: laptop, maximised: true}},
		"under the bars":      {Place{size: pt(1280, 860), corner: pt(5, 60)}, Place{size: pt(1280, 860), maximised: true}},
	} {
		if got := c.saved.within(laptop); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAFailedShaderLeadsToOpenGLAndIsNeverShown(t *testing.T) {
	for library, text := range map[ebiten.GraphicsLibrary]string{
		ebiten.GraphicsLibraryDirectX: "directx: D3DCompile for PSMain failed, original source: float4 x;\n, error",
		ebiten.GraphicsLibraryMetal:   "metal: device.MakeLibrary failed: error, source: float4 x;",
		ebiten.GraphicsLibraryOpenGL:  "opengl: compile failed, source: float4 x;",
		ebiten.GraphicsLibraryUnknown: "ui: failed to choose graphics drivers",
	} {
		err := drawingFailed(library, errors.New(text))
		native := library == ebiten.GraphicsLibraryDirectX || library == ebiten.GraphicsLibraryMetal
		if said := err.Error(); errors.Is(err, ErrTryOpenGL) != native || strings.Contains(said, "float4") || !strings.Contains(said, "failed") {
			t.Errorf("%v: %v", library, err)
		}
	}
}
