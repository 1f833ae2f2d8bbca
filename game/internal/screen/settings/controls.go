package settings

import (
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// A control is a row of the page of controls.
type control struct {
	what      lang.Message
	shortcuts []ui.Key     // which the player can move
	fixed     string       // a key that cannot be moved
	others    lang.Message // the other ways to do it
}

var (
	swimming = []control{
		{what: lang.M("Steer"), shortcuts: []ui.Key{'w', 'a', 's', 'd'}, others: lang.M("Or the pointer, the arrows or a gamepad")},
		{what: lang.M("Dash"), shortcuts: []ui.Key{ui.Space}, others: lang.M("Or a click, or a gamepad's A")},
		{what: lang.M("Chat"), shortcuts: []ui.Key{'t'}, others: lang.M("Or Enter")},
		{what: lang.M("Emotes"), shortcuts: []ui.Key{'1', '2', '3', '4', '5', '6'}},
		{what: lang.M("Go to the buttons"), fixed: "Tab", others: lang.M("Or a gamepad's Y")},
		{what: lang.M("Back, or settings"), fixed: "Esc", others: lang.M("Or a gamepad's B")},
	}
	inRoom = []control{
		{what: lang.M("Start"), shortcuts: []ui.Key{'g'}},
		{what: lang.M("How to play"), shortcuts: []ui.Key{'h'}},
		{what: lang.M("Pause for everybody"), shortcuts: []ui.Key{'u'}},
		{what: lang.M("Invite friends"), shortcuts: []ui.Key{'i'}},
		{what: lang.M("Join"), shortcuts: []ui.Key{'j'}},
		{what: lang.M("Players"), shortcuts: []ui.Key{'p'}},
		{what: lang.M("Songs"), shortcuts: []ui.Key{'l'}},
		{what: lang.M("Rooms and records"), shortcuts: []ui.Key{'k'}},
		{what: lang.M("Ways to watch"), shortcuts: []ui.Key{'b'}},
		{what: lang.M("Mute"), shortcuts: []ui.Key{'m'}},
		{what: lang.M("Network"), fixed: "F3"},
		{what: lang.M("Full screen"), fixed: "F11"},
	}
)

// The controlsTab lists the controls, and lets the player move a shortcut to another key.
type controlsTab struct {
	moving ui.Key // the shortcut that waits for its new key
}

func (p *controlsTab) draw(d *hud.Display, r *ui.Rect) {
	if d.UI.Touchscreen() {
		hud.SmallSetting(d, r, 0, lang.T("Steer"), lang.T("Put a thumb down anywhere, well clear of your koi, and slide it the way you want to swim."))
		hud.SmallSetting(d, r, 0, lang.T("Dash"), lang.T("Tap with the other thumb, anywhere on the water. With one hand, tap the round button."))
		drawAssists(d, r)
		return
	}
	p.awaitKey(d)
	left := r
	if !d.Compact() {
		left = new(r.CutLeft(390))
		r.CutLeft(2 * hud.SheetRim)
	}
	p.drawRows(d, left, swimming)
	hint := ui.Small
	text := lang.T("To change a key, press its button.")
	if p.moving != 0 {
		text, hint.Colour = lang.T("Press the new key, or Esc to leave it."), ui.Gold
	}
	left.CutTop(ui.Gap)
	row := left.CutTop(ui.Row)
	if ui.DrawButtonRight(d.UI, &row, ui.Button{ID: "Reset the keys", Label: lang.T("Reset"), Off: len(d.Settings.Keys) == 0}) {
		d.Settings.Keys = nil
	}
	d.UI.Text(row, text, hint)
	left.CutTop(ui.Gap)
	drawAssists(d, left)
	p.drawRows(d, r, inRoom)
	r.CutTop(max(0, left.Y-r.Y)) // The page is as tall as its taller column.
}

func drawAssists(d *hud.Display, r *ui.Rect) {
	hud.ToggleSetting(d, r, &d.Settings.Assist.WideBeat, lang.T("A wider beat"), lang.T("A dash counts though it is a little early or late"))
	hud.ToggleSetting(d, r, &d.Settings.Assist.Lean, lang.T("Lean toward food"), lang.T("Your koi slides toward a pellet that it would just miss"))
	drawNote(d, r, lang.T("With either, friends see a lifebuoy by your name, and your records are kept apart."), ui.Small)
}

func shortcutID(key ui.Key) string { return "key " + ui.Keymap(nil).Place(key) }

// awaitKey gives the shortcut that is being moved the next key that is pressed.
func (p *controlsTab) awaitKey(d *hud.Display) {
	if p.moving == 0 {
		return
	}
	if place, ok := d.UI.TakePlace(); ok {
		d.Settings.Keys, p.moving = d.UI.Keymap.With(p.moving, place), 0
	} else if d.UI.Take(ui.Escape) || d.UI.Focused() != shortcutID(p.moving) {
		p.moving = 0
	}
}

func (p *controlsTab) drawRows(d *hud.Display, column *ui.Rect, controls []control) {
	c := d.UI
	for _, control := range controls {
		height := 38.0
		if !control.others.IsZero() {
			height = 54
		}
		row := column.CutTop(height)
		c.Rule(ui.Rect{X: row.X, Y: row.Y, W: row.W})
		if control.fixed != "" {
			ui.Keycap(c, row.CutRight(ui.KeycapWidth(c, control.fixed)), control.fixed)
		}
		width := 38.0
		if len(control.shortcuts) == 1 {
			width = 84
		}
		keys := row.CutRight(width*float64(len(control.shortcuts))).Inset(0, (height-32)/2)
		for i, key := range control.shortcuts {
			b := ui.Button{ID: shortcutID(key), Label: c.KeyLabel(key)}
			if key == p.moving {
				b.Label, b.Tone = "?", ui.Primary
			}
			if ui.DrawButton(c, keys.Column(i, len(control.shortcuts), 3), b) {
				p.moving = key
				c.Focus(b.ID)
			}
		}
		row = row.Inset(0, 7)
		if row.CutRight(ui.Gap); !control.others.IsZero() {
			c.Text(row.CutBottom(18), control.others.Local(), ui.Small)
		}
		c.Text(row, control.what.Local(), ui.Body)
	}
}
