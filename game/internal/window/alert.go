package window

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/platform/clipboard"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

const alertWidth, alertRim = 560, 24

// Alert shows a message in a small window until it is dismissed. Call it on the
// main goroutine, in a process that has opened no other.
func Alert(title, text string) error {
	if ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	var board clipboard.Clipboard
	defer board.Close()
	c, err := NewCanvas(&board)
	if err != nil {
		return err
	}
	a := &alert{Canvas: c, title: title, text: text, copyLabel: lang.T("Copy")}
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		lines := c.UI.Wrap(paragraph, alertWidth-2*alertRim, ui.Body)
		a.lines = append(a.lines, append(lines, "")[:max(1, len(lines))]...)
	}
	const mostLines = 20
	a.lines = a.lines[:min(len(a.lines), mostLines)]
	size := image.Pt(alertWidth, 2*alertRim+3*ui.Row+int(float64(len(a.lines))*ui.Body.Leading()))
	return Open(a, title, Place{size: size}, ebiten.GraphicsLibraryAuto)
}

// An alert uses none of the game's shaders, since they may be what failed.
type alert struct {
	Canvas

	title, text string
	lines       []string
	copyLabel   string
}

func (a *alert) Update() error {
	c := a.UI
	c.Begin(a.read(time.Now(), true), a.Width, a.Height, a.density)
	r := c.Bounds().Inset(alertRim, alertRim)
	heading, buttons := r.CutTop(ui.Row), r.CutBottom(ui.Row)
	c.Icon(ui.Warning, heading.CutLeft(26).Centre(), 26, ui.Coral)
	c.Text(heading.Inset(10, 0), a.title, ui.Heading)
	c.Lines(r.Inset(0, 12), a.lines, ui.Body)
	if ui.DrawButtonLeft(c, &buttons, ui.Button{ID: "Copy", Label: a.copyLabel, Icon: ui.Copy}) && c.Clipboard.Write(a.text) == nil {
		a.copyLabel = lang.T("Copied")
	}
	if ui.DrawButton(c, buttons.CutRight(120), ui.Button{Label: lang.T("Close"), Tone: ui.Primary}) || c.Take(ui.Enter) || c.Take(ui.Escape) {
		return ebiten.Termination
	}
	c.End(true)
	a.End()
	return nil
}

func (a *alert) Draw(dst *ebiten.Image) {
	dst.Fill(color.RGBA{R: 5, G: 36, B: 54, A: 255})
	a.Renderer.Draw(dst, a.UI)
}
