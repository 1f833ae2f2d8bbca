package hud

import (
	"time"

	"shoal/game/internal/ui"
)

// An Overlay is what is open over the water: at most one sheet, one drawer and the chat line.
type Overlay struct {
	UI       *ui.Context
	Sheet    Sheet
	OpenedAt time.Duration
	Drawer   Drawer
	Chatting bool
	resume   Sheet // that the chat interrupted
}

// An automaticSheet opens by itself. A key that is pressed then was meant for the game, so Enter still opens the chat.
type automaticSheet interface{ OpensItself() }

// A smallSheet leaves the corners and any drawer in sight.
type smallSheet interface{ LeavesCorners() }

// The ids of the fields that lie on the water, and not on a sheet.
const (
	ChatField    = "chat line"
	WelcomeField = "first name"
)

// Is reports whether an open sheet or drawer is a T.
func Is[T any](open any) bool {
	_, ok := open.(T)
	return ok
}

// Open puts a sheet in front, in place of any other.
func (o *Overlay) Open(s Sheet) {
	o.Sheet, o.OpenedAt, o.Chatting, o.resume = s, o.UI.Now(), false, nil
	o.UI.Focus("")
}

// CloseSheet closes any sheet.
func (o *Overlay) CloseSheet() { o.Open(nil) }

// Toggle opens a drawer, or closes it if it is open.
func (o *Overlay) Toggle(d Drawer) {
	if o.Drawer == d {
		d = nil
	}
	o.Drawer = d
}

// OpenChat opens the chat line, in place of any sheet.
func (o *Overlay) OpenChat() {
	o.Sheet, o.resume, o.Chatting = nil, o.Sheet, true
	o.UI.Focus(ChatField)
}

// CloseChat closes it, and brings that sheet back.
func (o *Overlay) CloseChat() { o.Open(o.resume) }

// Busy reports whether the keys belong to the interface.
func (o *Overlay) Busy() bool { return o.Sheet != nil || o.UI.Focused() != "" }

// Typing reports whether the player is in a field that lies on the water.
func (o *Overlay) Typing() bool { return o.Chatting || o.UI.Focused() == WelcomeField }

// SheetInFront reports whether a sheet has taken the place of the corners.
func (o *Overlay) SheetInFront() bool { return o.Sheet != nil && !Is[smallSheet](o.Sheet) }

// Deliberate reports whether a sheet that opened by itself has been there long
// enough to be pressed on purpose, and not by a click that was meant for a dash.
func (o *Overlay) Deliberate() bool { return o.UI.Now()-o.OpenedAt > 700*time.Millisecond }

// DefaultPressed reports whether Enter or Space was pressed with no control to receive it.
func (o *Overlay) DefaultPressed() bool {
	return o.UI.Focused() == "" && (o.UI.Take(ui.Enter) || o.UI.Take(ui.Space))
}

// SheetOpenedItself reports whether the open sheet is one that opens by itself.
func (o *Overlay) SheetOpenedItself() bool { return Is[automaticSheet](o.Sheet) }

// A Sheet is a panel in the middle of the window. To add one, give its type a
// file, pass it to Display.Open, and add a scene that opens it to screentest.Scenes,
// which holds it to every size of window. It is a pointer, or a struct with no fields.
type Sheet interface {
	// Size returns the panel that it would like. It gets no wider than SheetRoom, and scrolls if it is taller.
	Size(d *Display) (w, h float64)
	// Draw fills r, which is the panel less its rim.
	Draw(d *Display, r ui.Rect)
}

// A Drawer is a panel that hangs from the menu, and does not stop the game.
type Drawer interface {
	Title() string
	// Height returns what it would like under its title.
	Height(d *Display) float64
	// Draw fills r, and may write beside the title.
	Draw(d *Display, beside, r ui.Rect)
}

// SheetRim is the distance from a sheet's edge to what is on it, on a desktop.
const SheetRim = 24

// Tallest returns the height for a sheet to ask for, to fill the room without scrolling.
func Tallest(d *Display) float64 { return d.SheetRoom().H + 2*(SheetRim-d.Rim()) }

// Heading cuts a title and a cross off the top of r, where they stay when the rest scrolls.
// beside, if given, fills the room between them. It reports whether the cross was pressed.
func Heading(d *Display, r *ui.Rect, title string, beside ...func(ui.Rect)) (closed bool) {
	ui.Pin(d.UI, r, ui.Row+ui.Gap, func(row ui.Rect) {
		row.CutBottom(ui.Gap)
		closed = ui.DrawButton(d.UI, row.CutRight(ui.Row-4).Middle(ui.Row, ui.Row).Shift(2, 0), ui.Button{ID: "Close", Icon: ui.Close, Tone: ui.Bare})
		d.UI.Entrance()
		row.CutLeft(d.UI.Text(row, title, ui.Heading).W)
		for _, draw := range beside {
			draw(row)
		}
	})
	return closed
}

// SheetHeading is Heading for a sheet, which the cross closes.
func SheetHeading(d *Display, r *ui.Rect, title string, beside ...func(ui.Rect)) {
	if Heading(d, r, title, beside...) {
		d.CloseSheet()
	}
}
