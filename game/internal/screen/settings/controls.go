package settings

import (
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
)

// A control is a line of the settings' page of controls. Each word of keys is drawn as a key.
type control struct{ what, keys string }

var (
	swimmingKeys = []control{
		{"Steer", "pointer WASD arrows stick"},
		{"Dash", "click Space pad\u00a0A"},
		{"Chat", "Enter T"},
		{"Emotes", "1 2 3 4 5 6"},
		{"Go to the buttons", "Tab pad\u00a0Y"},
		{"Press one", "Enter Space pad\u00a0A"},
		{"Back, or settings", "Esc pad\u00a0B"},
	}
	roomKeys = []control{
		{"Start; how to play", "G H"},
		{"Invite friends", "I"},
		{"Join", "J"},
		{"Players; kept rooms", "P K"},
		{"Songs; big screen", "L B"},
		{"Mute", "M"},
		{"Network; full screen", "F3 F11"},
	}
)

func drawControls(d *hud.Display, r *ui.Rect) {
	switch {
	case d.UI.Touchscreen():
		hud.SmallSetting(d, r, 0, "Steer", "Put a thumb down anywhere, well clear of your koi, and slide it the way you want to swim.")
		hud.SmallSetting(d, r, 0, "Dash", "Tap with the other thumb, anywhere on the water. With one hand, tap the round button.")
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
		c.Text(row, control.what, ui.Body)
	}
}
