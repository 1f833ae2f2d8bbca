package screen

import (
	"fmt"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/rooms"
	"shoal/game/internal/screen/round"
	"shoal/game/internal/screen/touch"
	"shoal/game/internal/ui"
)

// A fader draws the sheet or drawer that is open as it fades in, and the one before as it fades out.
type fader[T comparable] struct {
	shown, leaving T
	panels         [2]panel // of each
}

// A panel is where an open sheet or drawer stands.
type panel struct {
	scroll ui.List
	room   ui.Rect // in which top was chosen
	top    float64
	frames int // since then
}

func (f *fader[T]) draw(c *ui.Context, open T, draw func(part T, p *panel, away float64)) {
	var none T
	id := func(part T) string { return fmt.Sprintf("%T", part) }
	if open != f.shown {
		if open != f.leaving || open == none {
			c.Ease(id(open), 0) // or it would start out fully shown
		}
		f.shown, f.leaving, f.panels = open, f.shown, [2]panel{1: f.panels[0]}
	}
	if f.leaving != none && id(f.leaving) != id(open) {
		c.Reveal(id(f.leaving), false, func(away float64) { draw(f.leaving, &f.panels[1], away) })
	}
	if open != none {
		c.Reveal(id(open), true, func(away float64) { draw(open, &f.panels[0], away) })
	}
}

// drawSheet draws a sheet in its panel, which scrolls if it is too tall.
func drawSheet(d *hud.Display, s hud.Sheet, p *panel, away float64) {
	c, room, rim := d.UI, d.SheetRoom(), d.Rim()
	if corner := rooms.JoinCorner(d); !corner.Empty() && !d.Compact() && d.SheetOpenedItself() {
		room.CutLeft(corner.W + hud.Margin)
	}
	w, h := s.Size(d)
	content := h - 2*(hud.SheetRim-4)
	r := room.Middle(min(w, room.W), min(content+2*(rim-4), room.H))
	// A sheet may take a frame to measure itself. From then on its top stays put as it grows or shrinks, and so do its controls.
	if room != p.room {
		p.room, p.frames = room, 0
	}
	if p.frames++; p.frames <= 2 {
		p.top = room.Y + 0.3*(room.H-r.H)
	}
	r.Y, r.H = p.top+18*away, min(r.H, room.Bottom()-p.top)
	if hud.Is[round.StarvedSheet](s) && d.Drawer != nil { // the one sheet that a drawer stays open beside
		r.X = max(room.X, min(r.X, room.Right()-drawerWidth-hud.Margin-r.W))
	}
	d.Taken = append(d.Taken, r)
	c.Panel(r)
	c.Entrance()
	ui.Scroll(c, r.Inset(rim, rim-4), &p.scroll, content, func(r ui.Rect) { s.Draw(d, r) })
}

const (
	drawerWidth = 400
	drawerRim   = 18
)

// drawerRoom returns the part of the right-hand column that a drawer may fill,
// and whether that leaves the song card in sight. On a phone it takes the place of the corners.
func drawerRoom(d *hud.Display, column ui.Rect) (room ui.Rect, spare bool) {
	if d.Compact() {
		room = d.SheetRoom()
		return room.CutRight(min(room.W, drawerWidth)), false
	}
	if spare = column.H >= 440; spare {
		column.CutBottom(touch.DashButton + ui.Gap)
	}
	return column, spare
}

func drawDrawer(d *hud.Display, w hud.Drawer, room ui.Rect, p *panel, away float64) {
	const (
		around = ui.Row + ui.Gap + 2*(drawerRim-6)
		// Down to this height a drawer shortens its own list. Below it, the whole drawer scrolls.
		least = 236
	)
	c, wish := d.UI, w.Height(d)
	room.H = c.Ease(w.Title()+" height", min(room.H, wish+around))
	r := room.Shift(24*away, 0)
	d.Taken = append(d.Taken, r)
	c.Panel(r)
	r = r.Inset(drawerRim, drawerRim-6)
	var beside ui.Rect
	if hud.Heading(d, &r, w.Title(), func(r ui.Rect) { beside = r }) {
		d.Drawer = nil
	}
	ui.Scroll(c, r, &p.scroll, min(wish, least), func(r ui.Rect) { w.Draw(d, beside.Inset(10, 0).Shift(0, 2), r) })
}
