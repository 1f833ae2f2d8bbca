package round

import (
	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// The StarvedSheet offers a player whose fish has starved another.
type StarvedSheet struct{}

// Follow opens the sheet once the fish has had time to sink, and closes it when there is a fish again.
func (s StarvedSheet) Follow(d *hud.Display) {
	own := d.Frame.FishOf(d.View.Self)
	sinking := own != nil && own.Starved > 0 && own.Starved < view.StarvedFor/2
	// On a phone there is no room for it beside a drawer.
	due := d.View.Me.Life == view.Starved && (d.Drawer == nil || !d.Compact())
	if due && !sinking && d.Sheet == nil && !d.Chatting && !d.Bare {
		d.Open(s)
	} else if !due && d.Sheet == s {
		d.CloseSheet()
	}
}

// Size implements hud.Sheet.
func (StarvedSheet) Size(*hud.Display) (w, h float64) { return 340, 164 }

// Draw implements hud.Sheet.
func (StarvedSheet) Draw(d *hud.Display, r ui.Rect) {
	c := d.UI
	c.Text(r.CutTop(ui.Row), lang.T("Your koi starved"), ui.Heading.Centred())
	c.Text(r.CutTop(26), lang.T("Eat a pellet now and then to stay alive."), ui.Body.In(ui.Mist).Centred())
	row := r.CutBottom(ui.Row + 4)
	again := ui.DrawButton(c, row.Column(0, 2, 12), ui.Button{Label: lang.T("Swim again"), Tone: ui.Primary}) || c.Focused() == "" && c.Take(ui.Space)
	watch := ui.DrawButton(c, row.Column(1, 2, 12), ui.Button{Label: lang.T("Just watch")})
	switch {
	case again && d.Deliberate():
		d.Do(intent.Play{})
	case watch && d.Deliberate():
		d.Do(intent.Watch{})
	}
}

// OpensItself marks the sheet as automatic.
func (StarvedSheet) OpensItself() {}

// LeavesCorners marks it as small.
func (StarvedSheet) LeavesCorners() {}
