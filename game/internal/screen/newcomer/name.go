package newcomer

import (
	"strings"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/settings"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The namePrompt asks for a name. If it is ignored it makes way for the
// lessons, and asks again in each room and after each round, until it has an answer.
type namePrompt struct {
	settings   *settings.Sheet
	unanswered bool
	ignored    time.Duration // for how long, this time
	inRoom     bool          // in the last frame
	field      ui.Editor
}

const askFor = 10 * time.Second

// follow takes what was typed as the answer once the field has lost the keyboard, for whatever reason.
func (p *namePrompt) follow(d *hud.Display) {
	c := d.UI
	playing := d.InRound && !d.CountingIn()
	if c.Focused() == hud.WelcomeField && (c.WaterPressed() || playing) {
		c.Focus("")
	}
	if p.unanswered && c.Focused() != hud.WelcomeField && strings.TrimSpace(p.field.String()) != "" {
		p.settings.Rename(d, p.field.String())
	}
	entered := hud.HasCode(d) && !p.inRoom
	p.inRoom = hud.HasCode(d)
	if p.unanswered = p.unanswered && !d.Settings.Named; playing || entered {
		p.ignored = 0
	}
}

// draw asks near the top of place, and reports whether it is asking.
func (p *namePrompt) draw(d *hud.Display, place ui.Rect, free bool) bool {
	c := d.UI
	typing := c.Focused() == hud.WelcomeField
	height := 88.0
	if d.Compact() { // where the field itself asks
		height = 52
	}
	r := d.Under(ui.Around(ui.Point{X: place.Centre().X, Y: place.Y + height/2}, min(place.W, 330), height))
	on := p.unanswered && (typing || free && !d.InRound && p.ignored < askFor && r.Bottom() < place.Bottom())
	if on && !typing {
		p.ignored += c.Elapsed()
	}
	c.Reveal("welcome", on, func(away float64) {
		r.Y = c.Ease("welcome place", r.Y)
		r = r.Within(c.Safe()).Shift(0, 10*away)
		d.Occupy("welcome", r, func() {
			c.Cover(r)
			c.Pane(r, ui.Corner)
			row := r.Inset(ui.Gap, ui.Gap)
			if !d.Compact() {
				c.Text(row.CutTop(row.H-ui.Row).Inset(6, 0).Shift(0, -3), lang.T("What do your friends call you?"), ui.Body.Strong())
			}
			done := ui.DrawButtonRight(c, &row, ui.Button{ID: "That's me", Label: lang.T("OK")})
			field := ui.Field{ID: hud.WelcomeField, Most: wire.MaxName, Placeholder: d.BySize(p.settings.Name, lang.T("What is your name?")), Size: 17}
			if ui.DrawField(c, row, &p.field, field) || done {
				p.settings.Rename(d, p.field.String())
				c.Focus("")
			}
		})
	})
	return on
}
