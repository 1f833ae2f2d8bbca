package screen

import (
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/people"
	"shoal/game/internal/screen/round"
	"shoal/game/internal/screen/touch"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// places say where each of the corners goes, in a window of any shape. One that is not shown is empty.
type places struct {
	roomBar, menu ui.Rect
	roster        ui.Rect // at its top right
	right         ui.Rect // under the menu, for a drawer
	card          ui.Rect
	dash          ui.Rect
	pad           ui.Rect // a controller's koi and score
	lesson        ui.Rect // as near its top as there is room
	left          ui.Rect // the chat at its bottom, and notices at its top
	cramped       bool    // there is room only for what is being typed
}

func layOut(d *hud.Display) (k places) {
	area := d.UI.Safe().Inset(hud.Margin, hud.Margin)
	if d.Compact() {
		area = d.UI.Safe().Inset(10, 10)
	}
	top := area.CutTop(ui.Row)
	area.CutTop(ui.Gap)
	k.menu = top.CutRight(menuWidth(d))
	top.CutRight(ui.Gap)
	k.roomBar, k.right = top, area
	k.right = k.right.CutRight(min(drawerWidth, area.W))
	k.roster = k.right
	keyboard := d.UI.Safe().H < max(300, 0.7*d.UI.Bounds().H)
	if k.cramped = d.Compact() && (d.Chatting || d.Typing() && keyboard); k.cramped {
		k.left, k.lesson = area, area
		return k
	}
	k.lesson = area
	if d.Compact() && d.InRound { // The bottom is left to the clam and the thumbs.
		k.card = top
		k.card.CutLeft(ui.Row + ui.Gap)
	} else if d.Narrow() {
		k.card = area.CutBottom(round.CardHeight)
		area.CutBottom(ui.Gap)
	}
	bottom := area
	bottom = bottom.CutBottom(touch.DashButton)
	if (d.UI.Touchscreen() || d.Pad) && d.View.Me.Life != view.Watching {
		side := float64(touch.DashButton)
		if d.Pad {
			side = touch.PadDashButton
		}
		k.dash = bottom.CutRight(side)
		k.dash.Y, k.dash.H = k.dash.Bottom()-side, side
		bottom.CutRight(hud.Margin)
	}
	if bottom.CutLeft(ui.Row + ui.Gap); d.View.Me.Life == view.Watching {
		bottom.CutLeft(120) // for Swim again
	}
	if d.Narrow() && d.InRound && !k.dash.Empty() { // under the pond, where it hides no fish
		k.roster = bottom
		k.roster.CutTop(touch.DashButton - people.ShortRoster)
	}
	if k.card.Empty() {
		bottom = bottom.CutBottom(round.CardHeight)
		k.card = bottom.CutRight(min(max(drawerWidth, 0.38*area.W), bottom.W))
	}
	k.pad = padPlace(d, area, k.dash)
	switch k.left = area; {
	case !d.Compact():
		k.left.CutRight(area.Right() - k.card.X + hud.Margin)
	case !d.Narrow():
		k.left.CutRight(people.RosterWidth(d) + ui.Gap)
		k.lesson = k.left
	}
	return k
}

// padPlace leaves the top of area to notices, and its bottom to the thumbs or the song's card.
func padPlace(d *hud.Display, area, dash ui.Rect) ui.Rect {
	if d.Narrow() {
		area.CutTop(70)
		area.CutBottom(touch.PadDashButton + ui.Gap)
		return area.Middle(area.W, min(area.H, 400))
	}
	area.CutBottom(round.CardHeight + ui.Gap)
	area.CutTop(66)
	area.CutRight(dash.W + hud.Margin)
	return area.Middle(min(area.W, 560), min(area.H, 260))
}
