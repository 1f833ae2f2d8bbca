package game

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/awake"
	"shoal/game/internal/helm"
	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/sound"
)

// A room is what the window shows, and speaks to.
type room interface {
	View() *view.View
	Steer(pond.Steering)
	Do(intent.Intent)
}

// A window is the game, as Ebitengine runs it.
type window struct {
	done     <-chan struct{}
	room     room
	mixer    *sound.Mixer
	settings profile.Settings
	saver    *saver
	links    links
	status   statusWatch

	canvas
	screen  *screen.Screen
	painter *paint.Painter
	frame   view.Frame
	helm    helm.Helm
	pace    pace
	corner  cornerWatch
	awake   awake.Screen

	revealed   sync.Once
	minimised  bool
	fullscreen bool // as Ebitengine was last told
}

func newWindow(ctx context.Context, r room, board ui.Clipboard, c Config, settings profile.Settings) (w *window, err error) {
	w = &window{done: ctx.Done(), room: r, mixer: c.Mixer, links: links{source: c.Links}, settings: settings, fullscreen: settings.Fullscreen}
	w.status = statusWatch{changed: c.OnStatus, savedName: settings.Name}
	if w.canvas, err = newCanvas(board); err != nil {
		return nil, err
	}
	if w.painter, err = paint.New(); err != nil {
		return nil, err
	}
	w.screen = screen.New(screen.Config{
		UI: w.ui, Settings: &w.settings, Do: r.Do, Portrait: w.portrait,
		Name: cmp.Or(c.Name, settings.Name), Newcomer: c.Name == "" && !settings.Named && len(settings.Best) == 0,
		ServePage: w.links.serve, PickSongs: songPicker(func(song intent.Bring) { w.screen.Bring(song) }),
	})
	w.setLevels()
	return w, nil
}

func (w *window) run() error {
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(480, 270, -1, -1)
	setFullscreen(w.fullscreen)
	defer w.awake.Close()
	library := ebiten.GraphicsLibraryAuto
	if w.settings.OpenGL {
		library = ebiten.GraphicsLibraryOpenGL
	}
	err := open(w, "Shoal", savedPlace(w.settings), library)
	if err != nil { // If OpenGL is no better, the next start tries the system's own again.
		w.settings.OpenGL = errors.Is(err, ErrTryOpenGL)
	}
	return err
}

// LayoutF also waits for the frame's turn: Ebitengine calls it just before it
// reads the pointer, so this is the one place where waiting adds no lag.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	time.Sleep(w.pace.wait(time.Now()))
	return w.canvas.LayoutF(width, height)
}

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	now := time.Now()
	if w.minimised = ebiten.IsWindowMinimized(); w.minimised {
		w.room.Steer(pond.Steering{})
		w.pace.idle(now)
		w.awake.Keep(false)
		w.setLevels() // The music plays on, perhaps on another device.
		return nil
	}
	w.pace.begin(now, w.settings.FrameCap, w.settings.Quality)
	busy := w.screen.Busy()
	in := w.begin(now, screen.ScaleWish(&w.settings, w.room.View()), w.settings.Touchscreen, busy)

	fit := w.screen.Fit()
	reading := helm.Reading{
		Pointer:  fit.ToPond(in.Pointer),
		Corner:   fit.ToPond(pond.Vec{}),
		Thumb:    w.screen.Thumb(),
		InWindow: !in.Touchscreen && !w.screen.Modal() && ui.Rect{W: float64(w.width), H: float64(w.height)}.Contains(in.Pointer),
	}
	if !busy {
		reading.Keys, reading.Sticks = w.devices.steering()
	}
	steering, steered := w.helm.Steer(reading)
	w.room.Steer(steering)
	v := w.room.View()
	w.awake.Keep(v.Round.Phase != view.Idle || w.screen.Unattended())
	v.Scene.Frame(now, steering, &w.frame)

	for _, song := range dropped() {
		w.screen.Bring(song)
	}
	w.screen.Update(screen.Moment{
		View: v, Frame: &w.frame, Steered: steered, Lighter: w.pace.light, SoundTrouble: w.mixer.Trouble(),
		Link: w.links.to(v.Connection, w.settings.Site),
	})
	w.finish()
	w.hideCursor(w.screen.Unattended())
	w.apply(now)
	w.status.update(v.Connection, &w.settings)
	return nil
}

func (w *window) Draw(dst *ebiten.Image) {
	if w.minimised {
		return // Ebitengine presents nothing once nothing is drawn.
	}
	w.painter.Draw(dst, &w.frame, paint.Options{Light: w.pace.light, ReducedMotion: w.settings.ReducedMotion, Fit: w.screen.Fit()})
	w.renderer.Draw(dst, w.ui)
	w.revealed.Do(reveal)
}

// DrawFinalScreen copies the picture where Ebitengine would blend it, which
// matters when there is no graphics card.
func (*window) DrawFinalScreen(dst ebiten.FinalScreen, picture *ebiten.Image, place ebiten.GeoM) {
	dst.DrawImage(picture, &ebiten.DrawImageOptions{GeoM: place, Blend: ebiten.BlendCopy})
}

func (w *window) portrait(look pond.Look) ui.Picture {
	return func(dst *ebiten.Image, box ui.Rect) {
		w.painter.Portrait(dst, box.Centre(), min(box.W, box.H/0.6), look, w.frame.Time)
	}
}

// apply brings the sound, the window and the settings file into line with the settings.
func (w *window) apply(now time.Time) {
	s := &w.settings
	w.setLevels()
	switch {
	case s.Fullscreen != w.fullscreen:
		w.fullscreen = s.Fullscreen
		setFullscreen(s.Fullscreen)
	case w.resized: // The desktop has its own ways to full screen.
		s.Fullscreen = isFullscreen()
		if w.fullscreen = s.Fullscreen; !s.Fullscreen && !ebiten.IsWindowMaximized() {
			s.WindowWidth, s.WindowHeight = ebiten.WindowSize()
		}
	}
	w.resized = false
	w.corner.update(s, now)
	if err := w.saver.offer(*s, now); err != nil {
		w.screen.Notify(err.Error(), true)
	}
}

func (w *window) setLevels() {
	s := &w.settings
	s.UseOutput(w.mixer.Output())
	w.mixer.SetLevels(sound.Levels{Music: s.Music, Effects: s.Effects, Muted: s.Muted, Nudge: s.Nudge, Speaker: s.Speaker.Side()})
}
