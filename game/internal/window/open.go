package window

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/assets"
	"shoal/game/internal/platform"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// ErrNoDisplay is the failure to open a window on a machine with no desktop.
var ErrNoDisplay = errors.New("there is no display to open a window on: start Shoal from a desktop, or play without one as shoal bot")

// ErrTryOpenGL is in Open's error when DirectX or Metal has failed.
var ErrTryOpenGL = errors.New("the next start will use OpenGL")

// Open shows a window until its game ends.
func Open(game ebiten.Game, title string, at Place, library ebiten.GraphicsLibrary) error {
	at.apply()
	ebiten.SetWindowTitle(title)
	if !platform.InBrowser { // which has the page's icon
		ebiten.SetWindowIcon([]image.Image{assets.Icon(32), assets.Icon(128)})
	}
	ebiten.SetTPS(ebiten.SyncWithFPS) // so that each frame has the pointer as it is in that frame
	ebiten.SetScreenClearedEveryFrame(false)
	err := ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{
		GraphicsLibrary: library, DisableHiDPI: platform.InBrowser, X11ClassName: "Shoal", X11InstanceName: "shoal",
	})
	if err == nil {
		return nil
	}
	var tried ebiten.DebugInfo
	ebiten.ReadDebugInfo(&tried)
	return drawingFailed(tried.GraphicsLibrary, err)
}

// drawingFailed says what to do. Ebitengine itself turns to OpenGL only when
// DirectX or Metal is missing, not when one opens and then refuses a shader.
func drawingFailed(library ebiten.GraphicsLibrary, err error) error {
	const most = 300
	cause, _, _ := strings.Cut(err.Error(), "source:") // The whole shader follows.
	cause = wire.Clean(strings.TrimSuffix(strings.TrimSuffix(cause, "original "), ", "), most)
	if library == ebiten.GraphicsLibraryDirectX || library == ebiten.GraphicsLibraryMetal {
		return fmt.Errorf("cannot draw the window with %v (%s): %w", library, cause, ErrTryOpenGL)
	}
	return lang.Errorf("cannot draw the window (%s): update the graphics driver, or play without one as shoal bot", cause)
}
