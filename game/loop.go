package game

import (
	"cmp"
	"context"
	"errors"
	"image/color"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/helm"
	"shoal/game/internal/input"
	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/platform"
	"shoal/game/internal/platform/awake"
	"shoal/game/internal/platform/occlusion"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/window"
	"shoal/internal/lang"
	"shoal/sound"
)

// A room is what the window shows, and speaks to.
type room interface {
	View() *view.View
	Steer(pond.Steering)
	Do(intent.Intent)
}

// A loop is the game, as Ebitengine runs it.
type loop struct {
	done     <-chan struct{}
	room     room
	mixer    *sound.Mixer
	settings profile.Settings
	saver    *profile.Saver
	links    links
	status   statusWatch

	graphics
	painter *paint.Painter // nil before the first frame
	launch  launch
	screen  *screen.Screen
	frame   view.Frame
	helm    helm.Helm
	pace    window.Pacer
	awake   awake.Screen
	cover   occlusion.Watcher
	buzzer  buzzer

	revealed   sync.Once
	saveFailed sync.Once
	nextSave   time.Time
	hidden     bool // none of the window can be seen
	padDrawn   time.Time
	fullscreen bool // as Ebitengine was last told
}

// graphics draw the widgets and the pond. They are slow to make, and need nothing of the player's.
type graphics struct {
	window.Canvas
	awaitPainter func() (*paint.Painter, error)
}

// newGraphics leaves the shaders to compile while the window opens. Call awaitPainter before the end.
func newGraphics(board ui.Clipboard) (g graphics, err error) {
	if g.Canvas, err = window.NewCanvas(board); err == nil {
		g.awaitPainter = sync.OnceValues(paint.New)
		go func() { _, _ = g.awaitPainter() }() // The first frame reports any error.
	}
	return g, err
}

func newLoop(ctx context.Context, r room, graphics graphics, c Config, settings profile.Settings) *loop {
	g := &loop{done: ctx.Done(), room: r, graphics: graphics, mixer: c.Mixer, links: links{source: c.Links, usualSite: c.Site}, settings: settings, fullscreen: settings.Fullscreen}
	g.launch = launch{shown: make(chan struct{})}
	g.status = statusWatch{changed: c.OnStatus, savedName: settings.Name}
	g.screen = screen.New(screen.Config{
		UI: g.UI, Settings: &g.settings, Do: r.Do, Portrait: g.portrait, Pad: c.Pad,
		Name: cmp.Or(c.Name, settings.Name), Newcomer: c.Name == "" && !settings.Named && len(settings.Best) == 0,
		ServePage: g.links.serve, PickSongs: platform.SongPicker(func(song intent.Bring) { g.screen.Bring(song) }),
	})
	g.settings.ApplyTo(g.mixer)
	return g
}

func (g *loop) run() error {
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(480, 270, -1, -1)
	platform.SetFullscreen(g.fullscreen)
	defer g.awake.Close()
	defer g.cover.Close()
	library := ebiten.GraphicsLibraryAuto
	if g.settings.OpenGL {
		library = ebiten.GraphicsLibraryOpenGL
	}
	err := window.Open(g, "Shoal", window.SavedPlace(g.settings), library)
	if err != nil { // If OpenGL is no better, the next start tries the system's own again.
		g.settings.OpenGL = errors.Is(err, ErrTryOpenGL)
	}
	return err
}

// LayoutF also waits for the frame's turn: Ebitengine calls it just before it
// reads the pointer, so this is the one place where waiting adds no lag.
func (g *loop) LayoutF(width, height float64) (float64, float64) {
	time.Sleep(g.pace.Wait(time.Now()))
	if g.screen.Pad() {
		began := time.Now()
		g.Devices.AwaitFinger(padFrame - began.Sub(g.padDrawn))
		g.pace.Waited(time.Since(began))
	}
	return g.Canvas.LayoutF(width, height)
}

func (g *loop) Update() (err error) {
	select {
	case <-g.done:
		return ebiten.Termination
	default:
	}
	if g.painter, err = g.awaitPainter(); err != nil {
		return err
	}
	g.launch.countFrame()
	now := time.Now()
	// A hidden window's screens are still updated, slowly, since they keep the player's records and rooms.
	if g.hidden = g.cover.Hidden(now); g.hidden {
		g.pace.Idle(now)
	} else {
		g.pace.Begin(now, g.settings.FrameCap, g.settings.Quality)
	}
	busy := g.screen.Busy()
	in := g.Begin(now, screen.ScaleWish(&g.settings, g.room.View()), g.settings.Touchscreen, busy)

	fit := g.screen.Fit()
	reading := helm.Reading{
		Pointer:  fit.ToPond(in.Pointer),
		Corner:   fit.ToPond(pond.Vec{}),
		Thumb:    g.screen.Thumb(),
		InWindow: !in.Touchscreen && !g.screen.Modal() && ui.Rect{W: float64(g.Width), H: float64(g.Height)}.Contains(in.Pointer),
	}
	if !busy {
		reading.Keys, reading.Sticks = g.Devices.Steering(g.settings.Keys)
	}
	steering, steered := g.helm.Steer(reading)
	if g.hidden {
		steering, steered = pond.Steering{}, false
	}
	g.room.Steer(steering)
	v := g.room.View()
	g.awake.Keep(!g.hidden && (v.Round.Phase != view.Idle || g.screen.Unattended()))
	v.Scene.Frame(now, steering, &g.frame)

	for _, song := range input.Dropped() {
		g.screen.Bring(song)
	}
	if platform.WentBack() && !g.screen.Back() {
		g.screen.Notify(lang.T("Go back again to leave Shoal"), false)
	}
	if length := g.buzzer.due(&g.frame, v.Self, now); length > 0 && g.screen.Pad() {
		platform.Buzz(length)
	}
	g.screen.Update(screen.Moment{
		View: v, Frame: &g.frame, Steered: steered, Lighter: g.pace.Light, SoundTrouble: g.mixer.Trouble(),
		NeedsTap: platform.NeedsTap(), Link: g.links.to(v.Connection, g.settings.Site),
	})
	g.End()
	g.HideCursor(g.screen.Unattended())
	g.apply(now)
	g.status.update(v.Connection, &g.settings)
	return nil
}

// padFrame is the time between a controller's pictures. A finger's move starts a frame at once, which is not drawn.
const padFrame = 66 * time.Millisecond

var padGround = color.RGBA{R: 4, G: 28, B: 44, A: 255}

func (g *loop) Draw(dst *ebiten.Image) {
	if g.hidden {
		return // Ebitengine presents nothing once nothing is drawn.
	}
	if g.screen.Pad() {
		if time.Since(g.padDrawn) < padFrame {
			return
		}
		g.padDrawn = time.Now()
	}
	// A controller skips frames, and Ebitengine then shows its image again.
	g.Present(dst, g.UI.Clips() || g.screen.Pad(), g.draw)
}

func (g *loop) draw(dst paint.Target) {
	if g.launch.wasted() {
		return
	}
	if g.screen.Pad() {
		dst.Fill(padGround)
	} else {
		g.painter.Draw(dst, &g.frame, paint.Options{Light: g.pace.Light, ReducedMotion: g.settings.ReducedMotion, Fit: g.screen.Fit()})
	}
	g.Renderer.Draw(dst, g.UI)
	g.revealed.Do(platform.Reveal)
}

func (g *loop) portrait(look pond.Look) ui.Picture {
	return func(dst paint.Target, box ui.Rect) {
		g.painter.Portrait(dst, box.Centre(), min(box.W, box.H/0.6), look, g.frame.Time)
	}
}

// apply brings the sound, the window and the settings file into line with the settings.
func (g *loop) apply(now time.Time) {
	s := &g.settings
	s.ApplyTo(g.mixer)
	switch {
	case s.Fullscreen != g.fullscreen:
		g.fullscreen = s.Fullscreen
		platform.SetFullscreen(s.Fullscreen)
	case g.Resized && !g.hidden: // The desktop has its own ways to full screen.
		s.Fullscreen = platform.IsFullscreen()
		if g.fullscreen = s.Fullscreen; !s.Fullscreen && !ebiten.IsWindowMaximized() {
			s.WindowWidth, s.WindowHeight = ebiten.WindowSize()
		}
	}
	g.Resized = g.Resized && g.hidden // A minimised window's size and place are not the player's choice.
	if now.Before(g.nextSave) {
		return
	}
	g.nextSave = now.Add(time.Second) // even while a slider is dragged
	// Ebitengine tells of no move, and asking it waits for the main thread.
	if !s.Fullscreen && !g.hidden && !ebiten.IsWindowMaximized() {
		s.WindowX, s.WindowY = ebiten.WindowPosition()
	}
	if err := g.saver.Offer(*s); err != nil {
		g.saveFailed.Do(func() { g.screen.Notify(lang.Explain(err), true) })
	}
}
