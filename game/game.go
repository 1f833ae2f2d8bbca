// Package game is Shoal's window. It reads the devices, hands the player's wishes
// to a room that runs on a goroutine of its own, and draws that room's latest view.
package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/assets"
	"shoal/game/internal/clipboard"
	"shoal/game/internal/intent"
	"shoal/game/internal/player"
	"shoal/game/internal/profile"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// Config is what the window needs of the program around it.
type Config struct {
	Home      string   // the folder of settings, identity and songs; empty for the system's usual ones
	Name      string   // stands in for the saved name, for this run
	Code      string   // a room to join at once
	Songs     []string // files or folders to queue
	Dial      link.Dial
	Mixer     *sound.Mixer
	NoEffects bool
	Log       *slog.Logger // the event log; may be nil
	LogFrames bool
}

var errNoDisplay = errors.New("there is no display to open a window on: start Shoal from a desktop, or play without one as shoal bot")

// Run plays until the window is closed or ctx ends. Call it on the main goroutine.
func Run(ctx context.Context, c Config) error {
	if ebiten.Monitor() == nil {
		return errNoDisplay
	}
	home := profile.Open(c.Home)
	defer home.Close()
	settings := home.Settings()
	name := cmp.Or(wire.Clean(c.Name, wire.MaxName), settings.Name)
	p := player.New(player.Config{
		Key: home.Key, Name: name, Look: settings.Look, Dial: c.Dial, Mixer: c.Mixer,
		NoEffects: c.NoEffects, SongCache: home.SongCache, Log: c.Log, LogFrames: c.LogFrames,
	})
	var board clipboard.Clipboard
	defer board.Close()
	w, err := newWindow(ctx, p, c.Mixer, &board, name, settings)
	if err != nil {
		return err
	}
	for _, notice := range home.Notices() {
		w.screen.Notify(notice, true)
	}
	if c.Code != "" {
		w.screen.Join(c.Code)
	}
	for _, song := range c.Songs {
		p.Do(intent.Bring{Path: song})
	}

	var playing sync.WaitGroup
	ctx, stop := context.WithCancel(ctx)
	defer playing.Wait()
	defer stop()
	playing.Go(func() { p.Run(ctx) })
	w.keeper = keep(home.Save, settings)
	defer func() { w.keeper.close(w.settings) }()
	return w.run()
}

// open shows a window until its game ends.
func open(game ebiten.Game, title string, width, height int) error {
	// A size from another, larger monitor would put the corners out of reach.
	if w, h := ebiten.Monitor().Size(); w > 0 && h > 0 {
		width, height = min(width, w), min(height, h)
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowTitle(title)
	ebiten.SetWindowIcon([]image.Image{assets.Icon(32), assets.Icon(128)})
	ebiten.SetTPS(ebiten.SyncWithFPS) // so that each frame has the pointer as it is in that frame
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{X11ClassName: "Shoal", X11InstanceName: "shoal"}); err != nil {
		const most = 300
		return fmt.Errorf("cannot draw the window (%s): update the graphics driver, or play without one as shoal bot", wire.Clean(err.Error(), most))
	}
	return nil
}

// Check describes the display, or says why there is none. Call it on the main goroutine.
func Check() (string, error) {
	m := ebiten.Monitor()
	if m == nil {
		return "", errNoDisplay
	}
	w, h := m.Size()
	return fmt.Sprintf("%d×%d at %.0f%%", w, h, 100*m.DeviceScaleFactor()), nil
}
