package hud

import (
	"image"
	"slices"

	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// The heights of a row of a list, and of a setting with one line of explanation.
const (
	ListRow    = 48
	SettingRow = 58
)

// Setting cuts a row off the top of r, labels and explains it, and returns the place for its control.
func Setting(d *Display, r *ui.Rect, label, explanation string) ui.Rect {
	if !d.Compact() {
		return SmallSetting(d, r, r.W-330, label, explanation)
	}
	SmallSetting(d, r, 0, label, explanation)
	r.CutTop(-ui.Gap / 2)
	control := r.CutTop(ui.Row)
	r.CutTop(ui.Gap)
	return control
}

// SmallSetting is Setting for a control of that width, which stays beside its label on a phone.
func SmallSetting(d *Display, r *ui.Rect, width float64, label, explanation string) ui.Rect {
	c := d.UI
	lines := c.Wrap(explanation, r.W-width-ui.Gap, ui.Small)
	row := r.CutTop(SettingRow + float64(len(lines)-1)*ui.Small.Leading())
	c.Rule(ui.Rect{X: row.X, Y: row.Y, W: row.W})
	control := row.CutRight(width).Middle(width, ui.Row)
	row.CutTop(ui.Gap)
	c.Text(row.CutTop(23), label, ui.Body)
	c.Lines(row, lines, ui.Small)
	return control
}

// ToggleSetting is Setting with a switch.
func ToggleSetting(d *Display, r *ui.Rect, on *bool, label, explanation string) {
	ui.Toggle(d.UI, label, SmallSetting(d, r, 44, label, explanation), on)
}

// ButtonSetting is Setting with a button, and reports whether it was pressed.
func ButtonSetting(d *Display, r *ui.Rect, b ui.Button, label, explanation string) bool {
	return ui.DrawButton(d.UI, SmallSetting(d, r, ui.ButtonWidth(d.UI, b), label, explanation), b)
}

// Choose offers values by name, and returns the one chosen. A value from a
// settings file that is none of them stands until another is picked.
func Choose[T comparable](c *ui.Context, id string, r ui.Rect, value T, values []T, names ...string) T {
	if i := ui.Choice(c, id, r, slices.Index(values, value), names...); i >= 0 {
		return values[i]
	}
	return value
}

// DrawCover draws a song's cover in a square, or a note if it has none.
func DrawCover(d *Display, r ui.Rect, cover image.Image) {
	if cover != nil {
		d.UI.Photo(r, cover)
		return
	}
	d.UI.Fill(r, ui.PhotoCorner*r.W, ui.Foam.Fade(0.07))
	d.UI.Icon(ui.Note, r.Centre(), 0.45*r.W, ui.Mist.Fade(0.7))
}

// Confirm asks, at the right of row, whether the button with that id was meant. Cancel takes
// that button's place and focus, so that a double press does nothing.
func Confirm(d *Display, row *ui.Rect, id, label string) (confirmed bool) {
	cancelled := ui.DrawButtonRight(d.UI, row, ui.Button{ID: id, Label: lang.T("Cancel")})
	confirmed = ui.DrawButtonRight(d.UI, row, ui.Button{ID: "confirm " + id, Label: label, Tone: ui.Primary})
	if confirmed || cancelled {
		d.Confirming = ""
	}
	return confirmed
}
