package hud

import (
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// Ask opens a sheet that asks before something is done which cannot be undone.
// Either answer brings back the sheet that was open.
func (d *Display) Ask(title, consequence, yes string, do func()) {
	d.Open(&question{title, consequence, yes, do, d.Sheet})
}

type question struct {
	title, consequence, yes string
	do                      func()
	behind                  Sheet
}

func (q *question) Size(d *Display) (w, h float64) {
	w = min(400, d.SheetRoom().W)
	lines := d.UI.Wrap(q.consequence, w-2*SheetRim, ui.Body)
	return w, 2*SheetRim + 2*ui.Row + 2*ui.Gap + float64(len(lines))*ui.Body.Leading()
}

func (q *question) Draw(d *Display, r ui.Rect) {
	c := d.UI
	c.Text(r.CutTop(ui.Row), q.title, ui.Heading.DownTo(14))
	row := r.CutBottom(ui.Row)
	c.Paragraph(&r, q.consequence, ui.Body.In(ui.Mist))
	if ui.DrawButton(c, row.Column(0, 2, ui.Gap), ui.Button{Label: lang.T("Cancel")}) {
		d.Open(q.behind)
	}
	// The second press of a double one may land here.
	if ui.DrawButton(c, row.Column(1, 2, ui.Gap), ui.Button{Label: q.yes, Tone: ui.Primary}) && d.Deliberate() {
		d.Open(q.behind)
		q.do()
	}
}
