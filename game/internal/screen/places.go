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
	lesson        ui.Rect // as near its top as there is room
	left          ui.Rect // the chat at its bottom, and notices at its top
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
	if d.Compact() && d.Typing() { // The system's keyboard leaves room for nothing else.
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
	if d.UI.Touchscreen() && d.View.Me.Life != view.Watching {
		k.dash = bottom.CutRight(touch.DashButton)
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
	switch k.left = area; {
	case !d.Compact():
		k.left.CutRight(area.Right() - k.card.X + hud.Margin)
	case !d.Narrow():
		k.left.CutRight(people.RosterWidth(d) + ui.Gap)
		k.lesson = k.left
	}
	return k
}
