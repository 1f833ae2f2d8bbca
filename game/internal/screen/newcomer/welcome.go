// Package newcomer asks a new player for a name, and teaches them to play.
package newcomer

import (
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/settings"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The Welcome asks a newcomer for a name. The game goes on behind it, so nobody has to answer.
type Welcome struct {
	Settings *settings.Sheet
	Asking   bool
	ignored  time.Duration // for how long the question has been
	field    ui.Editor
}

const (
	titleFor = 4 * time.Second
	askFor   = 20 * time.Second
)

// Draw asks near the top of place, if that is wanted and there is room.
func (w *Welcome) Draw(d *hud.Display, place ui.Rect, wanted bool) {
	c := d.UI
	typing := c.Focused() == hud.WelcomeField
	question := lang.T("What do your friends call you?")
	height := 88.0
	if d.Compact() { // where the field itself asks
		height = 52
	}
	r := d.Under(ui.Around(ui.Point{X: place.Centre().X, Y: place.Y + height/2}, min(place.W, 330), height))
	w.Asking = w.Asking && !d.Settings.Named
	on := w.Asking && (typing || wanted && !d.InRound && r.Bottom() < place.Bottom())
	if on && !typing && w.field.String() == "" {
		w.ignored += c.Elapsed()
		w.Asking = w.ignored < askFor
	}
	c.Reveal("welcome", on, func(away float64) {
		r.Y = c.Ease("welcome place", r.Y)
		r = r.Within(c.Safe()).Shift(0, 10*away)
		d.Occupy("welcome", r, func() {
			c.Cover(r)
			c.Pane(r, ui.Corner)
			row := r.Inset(ui.Gap, ui.Gap)
			if !d.Compact() {
				c.Text(row.CutTop(row.H-ui.Row).Inset(6, 0).Shift(0, -3), question, ui.Body.Strong())
			}
			done := ui.DrawButtonRight(c, &row, ui.Button{ID: "That's me", Label: lang.T("OK")})
			if ui.DrawField(c, row, &w.field, ui.Field{ID: hud.WelcomeField, Most: wire.MaxName, Placeholder: d.BySize(w.Settings.Name, lang.T("What is your name?")), Size: 17}) || done {
				w.Settings.Rename(d, w.field.String())
				c.Focus("")
			}
		})
	})
}

// DrawTitle shows the game's name for its first seconds.
func DrawTitle(d *hud.Display, wanted bool) {
	c := d.UI
	r := ui.Around(ui.Point{X: c.Safe().Centre().X, Y: 0.44 * c.Bounds().H}, 220, 110)
	c.Reveal("title", wanted && c.Now() < titleFor && d.View.Connection.State == view.Alone && d.Clear(r), func(float64) {
		d.Taken = append(d.Taken, r)
		c.Faded(max(0, min(1, (titleFor-c.Now()).Seconds())), func() {
			c.Text(r.CutTop(80), "Shoal", ui.Body.Sized(72).Centred().Shadowed())
			c.Text(r, lang.T("an aquarium to share"), ui.Body.Sized(18).Centred().Shadowed())
		})
	})
}
