package settings

import (
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// A control is a line of the settings' page of controls. Each word of keys is drawn as a key.
type control struct {
	what lang.Message
	keys string
}

var (
	swimmingKeys = []control{
		{lang.M("Steer"), "pointer WASD arrows stick"},
		{lang.M("Dash"), "click Space pad\u00a0A"},
		{lang.M("Chat"), "Enter T"},
		{lang.M("Emotes"), "1 2 3 4 5 6"},
		{lang.M("Go to the buttons"), "Tab pad\u00a0Y"},
		{lang.M("Press one"), "Enter Space pad\u00a0A"},
		{lang.M("Back, or settings"), "Esc pad\u00a0B"},
	}
	roomKeys = []control{
		{lang.M("Start; how to play"), "G H"},
		{lang.M("Invite friends"), "I"},
		{lang.M("Join"), "J"},
		{lang.M("Players; kept rooms"), "P K"},
		{lang.M("Songs; big screen"), "L B"},
		{lang.M("Mute"), "M"},
		{lang.M("Network; full screen"), "F3 F11"},
	}
)

func drawControls(d *hud.Display, r *ui.Rect) {
	switch {
	case d.UI.Touchscreen():
		hud.SmallSetting(d, r, 0, lang.T("Steer"), lang.T("Put a thumb down anywhere, well clear of your koi, and slide it the way you want to swim."))
		hud.SmallSetting(d, r, 0, lang.T("Dash"), lang.T("Tap with the other thumb, anywhere on the water. With one hand, tap the round button."))
	case d.Compact():
		drawKeys(d, r, swimmingKeys)
		drawKeys(d, r, roomKeys)
	default:
		left := r.CutLeft(390)
		r.CutLeft(2 * hud.SheetRim)
		drawKeys(d, &left, swimmingKeys)
		drawKeys(d, r, roomKeys)
	}
}

func drawKeys(d *hud.Display, column *ui.Rect, controls []control) {
	c := d.UI
	for n, control := range controls {
		row := column.CutTop(44)
		if n > 0 {
			c.Rule(row.Middle(row.W, 1).Shift(0, -row.H/2))
		}
		ui.Keycaps(c, row.CutRight(ui.KeycapsWidth(c, control.keys)), control.keys)
		c.Text(row, control.what.Local(), ui.Body)
	}
}
