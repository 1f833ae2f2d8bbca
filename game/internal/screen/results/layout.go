package results

import (
	"strconv"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
)

// onBigScreenFor is how long results stay where nobody is there to close them.
const onBigScreenFor = 30 * time.Second

// size is that of each sheet of results, so that no button moves when one follows another.
func size(d *hud.Display) (w, h float64) {
	if d.Narrow() {
		return 440, max(500, min(640, hud.Tallest(d)))
	}
	return 760, max(300, min(422, hud.Tallest(d)))
}

// cutPicture cuts the place for a picture off a sheet: a share of its height in
// one column, or else all but the table's width.
func cutPicture(d *hud.Display, r *ui.Rect, share float64) ui.Rect {
	if d.Narrow() {
		defer r.CutTop(ui.Gap)
		return r.CutTop(share * r.H)
	}
	defer r.CutLeft(d.Rim())
	table := max(228, 0.36*r.W)
	return r.CutLeft(r.W - table - d.Rim())
}

// ageOf returns how far a sheet's animation has come. With reduced motion it is over at once.
func ageOf(d *hud.Display, s hud.Sheet) time.Duration {
	if d.UI.ReducedMotion || d.Sheet != s {
		return time.Hour
	}
	return d.UI.Now() - d.OpenedAt
}

// drawRow highlights the player's own row of a table, and returns the style of its text.
// The keyboard can reach the rows of a long table, and so scroll it.
func drawRow(d *hud.Display, r ui.Rect, i int, own, long bool) ui.Style {
	if long && !d.UI.Touchscreen() {
		d.UI.Press("row "+strconv.Itoa(i), r.Inset(3, 3), ui.Gap)
	}
	if !own {
		return ui.Body.Sized(14)
	}
	d.UI.Fill(r.Inset(0, 1), 10, ui.Foam.Fade(0.1))
	return ui.Body.Sized(14).Strong()
}

// A table is a list of results that opens at the player's own row.
type table struct {
	ui.List
	placed bool
}

func (t *table) draw(d *hud.Display, r ui.Rect, rows, own int, height float64, row func(i int, r ui.Rect)) {
	if !t.placed && float64(own+1)*height > r.H {
		t.Show(r, own, height)
	}
	t.placed = true
	ui.DrawList(d.UI, r, &t.List, rows, height, row)
}
