package screen

import (
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/people"
	"shoal/game/internal/screen/results"
	"shoal/game/internal/screen/settings"
	"shoal/game/internal/screen/songs"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// The menu is the row of buttons in the top right corner.
type menu struct {
	players   *people.Drawer
	songs     *songs.Drawer
	keepsakes *results.KeepsakesSheet
	settings  *settings.Sheet
}

// menuWidth leaves out, on a phone, what the settings or a drawer also have.
func menuWidth(d *hud.Display) float64 {
	if d.Narrow() {
		return 3*ui.Row + 2*ui.Gap
	}
	if d.Compact() {
		return 4*ui.Row + 3*ui.Gap
	}
	return 6*ui.Row + 5*ui.Gap
}

func (m *menu) draw(d *hud.Display, row ui.Rect) {
	c := d.UI
	d.Occupy("menu", row, func() {
		if ui.DrawButtonLeft(c, &row, ui.Button{Icon: ui.People, Tip: lang.T("Players"), Key: 'p', Tone: ui.Floating, On: d.Drawer == m.players}) {
			d.Toggle(m.players)
		}
		if ui.DrawButtonLeft(c, &row, ui.Button{Icon: ui.Note, Tip: lang.T("Songs"), Key: 'l', Tone: ui.Floating, On: d.Drawer == m.songs}) {
			d.Toggle(m.songs)
		}
		if !d.Compact() && ui.DrawButtonLeft(c, &row, ui.Button{ID: "Keepsakes", Icon: ui.Star, Tip: lang.T("Kept rooms, records and patterns"), Key: 'k', Tone: ui.Floating}) {
			d.Open(m.keepsakes)
		}
		show := ui.Button{Icon: ui.Television, Tip: lang.T("Big screen, or aquarium only"), Key: 'b', Tone: ui.Floating, On: hud.Is[settings.ShowDrawer](d.Drawer)}
		if !d.Compact() && ui.DrawButtonLeft(c, &row, show) {
			d.Toggle(settings.ShowDrawer{})
		}
		mute := ui.Button{ID: "Mute", Icon: ui.Sound, Tip: lang.T("Mute"), Key: 'm', Tone: ui.Floating}
		if d.Settings.Muted {
			mute.Icon, mute.Tip = ui.Muted, lang.T("Unmute")
		}
		if d.SoundTrouble != nil {
			mute.Icon, mute.Tip = ui.Muted, lang.T("No sound device")
		}
		badge := ui.Point{X: row.X + ui.Row - 5, Y: row.Y + 5}
		if !d.Narrow() && ui.DrawButtonLeft(c, &row, mute) {
			d.Settings.Muted = !d.Settings.Muted
		}
		if ui.DrawButtonLeft(c, &row, ui.Button{Icon: ui.Sliders, Tip: lang.T("Settings"), Tone: ui.Floating}) {
			m.settings.Open(d)
		}
		if d.SoundTrouble != nil {
			c.Dot(badge, 4, ui.Coral)
		}
	})
}
