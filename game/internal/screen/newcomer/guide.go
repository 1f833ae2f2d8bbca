// Package newcomer asks a new player for a name, and teaches them to play.
package newcomer

import (
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/settings"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// A Guide shows a new player one thing at a time: the question of a name, the
// request for a tap, the offer of the big screen, and the lessons. None stops the game.
type Guide struct {
	name    namePrompt
	lessons lessons
	offered time.Duration // for how long the big screen has been
	chosen  bool          // the player took that offer, and so gets the pond back if the big screen leaves
}

// NewGuide returns a guide, which asks for a name if the player has only a made-up one.
func NewGuide(s *settings.Sheet, askName bool) Guide {
	return Guide{name: namePrompt{settings: s, unanswered: askName}}
}

// Follow notes what the player has done.
func (g *Guide) Follow(d *hud.Display) {
	g.name.follow(d)
	g.lessons.follow(d)
	if g.chosen && len(d.View.Screens) == 0 {
		d.Pad, g.offered = false, 0
	}
	if g.chosen = g.chosen && d.Pad; d.Pad {
		g.offered = offerFor
	}
}

const offerFor = 15 * time.Second

// Draw shows the first thing that is due near the top of place, if the player is free to see it.
func (g *Guide) Draw(d *hud.Display, place ui.Rect, free bool) {
	free = !g.name.draw(d, place, free) && free

	tap := free && d.NeedsTap && !d.Pad && !d.Settings.Muted
	// The browser sees the tap for itself. The button only keeps it from being a dash.
	drawOffer(d, place, tap, ui.Button{ID: "Sound", Label: d.ByDevice(lang.T("Click for sound"), lang.T("Tap for sound")), Icon: ui.Muted})
	free = free && !tap

	offer := free && g.offered < offerFor && len(d.View.Screens) > 0 && d.UI.Touchscreen() && !d.InRound
	if offer {
		g.offered += d.UI.Elapsed()
	}
	if drawOffer(d, place, offer, ui.Button{ID: "Controller", Label: lang.T("Watch the big screen"), Icon: ui.Television}) {
		d.Pad, g.chosen = true, true
	}
	g.lessons.draw(d, place, free && !offer && !d.Pad)
}

// drawOffer shows a button near the top of place while it is on, and reports whether it was pressed.
func drawOffer(d *hud.Display, place ui.Rect, on bool, b ui.Button) (pressed bool) {
	b.Tone = ui.Floating
	width := min(ui.ButtonWidth(d.UI, b), place.W)
	r := d.Under(ui.Rect{X: place.Centre().X - width/2, Y: place.Y, W: width, H: 44})
	d.UI.Reveal(b.ID+" offer", on && r.Y < place.Centre().Y, func(float64) {
		d.Taken = append(d.Taken, r)
		pressed = ui.DrawButton(d.UI, r, b)
	})
	return pressed
}

// DrawTitle shows the game's name for its first seconds.
func DrawTitle(d *hud.Display, wanted bool) {
	const titleFor = 4 * time.Second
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
