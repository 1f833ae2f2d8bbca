// Package game is Shoal's window. It reads the devices, hands the player's input
// to a room that runs on a goroutine of its own, and draws that room's latest view.
package game

import (
	"context"
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/intent"
	"shoal/game/internal/platform"
	"shoal/game/internal/platform/clipboard"
	"shoal/game/internal/player"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/window"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/internal/share"
)

// Config is what the window needs of the program around it.
type Config struct {
	Player

	Home     string       // the folder of settings, identity and songs; empty for the system's usual ones
	Code     string       // a room to join at once
	Resume   bool         // the player was in that room until a reload, so open it if nobody is there
	Invite   bool         // with no Code, open a room at once
	Pad      bool         // start as a controller, with no pond and no sound
	Lang     string       // stands in for the saved language, for this run
	Songs    []string     // files or folders to queue
	Site     string       // a published page for invitations to link to, unless the settings name one
	Links    share.Source // of the rooms that Dial reaches; may be nil
	OnStatus func(Status) // called at the first frame, and at each change; may be nil
}

// Player is the part of Config that a bot has too.
type Player = player.Config

// ErrTryOpenGL is in Run's error when DirectX or Metal has failed. Run has then
// noted OpenGL in the settings, but a process can open only one window: the
// program must start again.
var ErrTryOpenGL = window.ErrTryOpenGL

// Alert shows a message in a small window until it is dismissed. Call it on the
// main goroutine, in a process that has not called Run.
func Alert(title, text string) error { return window.Alert(title, text) }

// Run plays until the window is closed or ctx ends. Call it on the main goroutine.
func Run(ctx context.Context, c Config) error {
	restoreGC := relaxGC()
	var board clipboard.Clipboard
	defer board.Close()
	graphics, err := newGraphics(&board) // first, since a page's profile waits for a worker to stretch the room's code
	if err != nil {
		return err
	}
	defer func() { _, _ = graphics.awaitPainter() }()
	if ebiten.Monitor() == nil {
		return window.ErrNoDisplay
	}
	home := profile.Open(c.Home)
	defer home.Close()
	settings := home.Settings()
	lang.Choose(c.Lang, settings.Language)
	c.Name = wire.Clean(c.Name, wire.MaxName)
	p := player.New(c.Player, home)
	g := newLoop(ctx, p, graphics, c, settings)
	for _, notice := range home.Notices {
		g.screen.Notify(notice.Local(), true)
	}
	switch {
	case c.Code != "" && c.Resume:
		g.screen.Resume(c.Code)
	case c.Code != "":
		g.screen.Join(c.Code)
	case c.Invite:
		p.Do(intent.Invite{})
	}
	for _, song := range c.Songs {
		p.Do(intent.Bring{Path: song})
	}

	platform.WatchHidden(func(hidden bool) {
		p.Steer(pond.Steering{})
		p.Do(intent.Away{On: hidden})
	})

	var playing sync.WaitGroup
	ctx, stop := context.WithCancel(ctx)
	defer playing.Wait()
	defer stop()
	playing.Go(func() {
		// The player's first step starts to synthesise music, on every core. The picture goes first, unless a friend is waiting.
		if c.Code == "" && !platform.InBrowser {
			g.launch.await(ctx)
		}
		restoreGC()
		p.Run(ctx)
	})
	g.saver = profile.NewSaver(home.Save, settings)
	defer func() { g.saver.Close(g.settings) }()
	return g.run()
}

// Check describes the display, or says why there is none. Call it on the main goroutine.
func Check() (string, error) {
	m := ebiten.Monitor()
	if m == nil {
		return "", window.ErrNoDisplay
	}
	w, h := m.Size()
	return fmt.Sprintf("%d×%d at %.0f%%", w, h, 100*m.DeviceScaleFactor()), nil
}
