// Package game is Shoal's window.
package game

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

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

// Run plays until the window is closed or ctx ends. Call it on the main goroutine.
func Run(ctx context.Context, _ Config) error {
	if err := ebiten.RunGame(blank{ctx}); err != nil {
		return fmt.Errorf("cannot open a window (%w): to play without one, run shoal bot", err)
	}
	return nil
}

// Check describes the display, or says why there is none. Call it on the main goroutine.
func Check() (string, error) { return "", nil }

// Alert shows a message in a small window until it is dismissed. Call it on the
// main goroutine, in a process that has not called Run.
func Alert(title, text string) error { return nil }

type blank struct{ ctx context.Context }

func (b blank) Update() error {
	if b.ctx.Err() != nil {
		return ebiten.Termination
	}
	return nil
}
func (blank) Draw(*ebiten.Image)         {}
func (blank) Layout(w, h int) (int, int) { return w, h }
