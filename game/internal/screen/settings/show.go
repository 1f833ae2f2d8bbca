package settings

import (
	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// The ShowDrawer offers the big screen and the bare aquarium.
type ShowDrawer struct{}

// Title implements hud.Drawer.
func (ShowDrawer) Title() string { return lang.T("Ways to watch") }

// Height implements hud.Drawer.
func (ShowDrawer) Height(d *hud.Display) float64 {
	row := hud.SettingRow + 2*ui.Small.Leading()
	if offersPad(d) {
		return 3 * row
	}
	return 2 * row
}

func offersPad(d *hud.Display) bool { return d.Pad || len(d.View.Screens) > 0 && !d.View.Me.Screen }

// Draw implements hud.Drawer.
func (ShowDrawer) Draw(d *hud.Display, _, r ui.Rect) { drawShowSettings(d, &r) }

func drawShowSettings(d *hud.Display, r *ui.Rect) {
	big, bare, pad := d.View.Me.Screen, d.Bare, d.Pad
	if offersPad(d) {
		hud.ToggleSetting(d, r, &d.Pad, lang.T("Watch the big screen"), lang.T("This device only steers, with no pond and no music"))
	}
	hud.ToggleSetting(d, r, &big, lang.T("Big screen"), lang.T("For a television: large scores and a QR code, and no fish of its own"))
	hud.ToggleSetting(d, r, &d.Bare, lang.T("Aquarium only"), lang.T("Nothing but the water, until the pointer moves or a key is pressed"))
	if big && !d.View.Me.Screen && d.View.Leads() && len(d.People()) > 1 {
		d.Ask(lang.T("Become a big screen?"), lang.T("A big screen cannot lead, so a friend leads until you turn it off."), lang.T("Big screen"), func() {
			d.Do(intent.Screen{On: true})
			d.CloseSheet()
			d.Drawer, d.Pad = nil, false
		})
		return
	}
	if big != d.View.Me.Screen {
		d.Do(intent.Screen{On: big})
	}
	d.Pad = d.Pad && !big && !d.Bare
	if big && !d.View.Me.Screen || d.Bare && !bare || d.Pad && !pad {
		d.CloseSheet()
		d.Drawer = nil
	}
}
