package settings

import (
	"slices"
	"strings"

	"shoal/assets"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// A licencesSheet shows assets.Licences.
type licencesSheet struct {
	list  ui.List
	width float64 // that lines are wrapped to
	lines []string
	rest  []string // paragraphs that have yet to be wrapped
}

// Size implements hud.Sheet.
func (*licencesSheet) Size(d *hud.Display) (w, h float64) { return 680, hud.Tallest(d) }

// Draw implements hud.Sheet.
func (s *licencesSheet) Draw(d *hud.Display, r ui.Rect) {
	c := d.UI
	hud.SheetHeading(d, &r, lang.T("Licences"))
	if r.W != s.width {
		s.width, s.lines, s.rest = r.W, nil, strings.Split(assets.Licences, "\n\n")
	}
	// A few in each frame: wrapping them all at once would stall a phone's sound.
	const perFrame, scrollBar = 8, 16
	for range min(perFrame, len(s.rest)) {
		for _, line := range unwrap(s.rest[0]) {
			s.lines = append(s.lines, c.Wrap(line, r.W-scrollBar, ui.Small)...)
		}
		s.lines, s.rest = append(s.lines, ""), s.rest[1:]
	}
	ui.DrawList(c, r, &s.list, len(s.lines), ui.Small.Leading(), func(i int, row ui.Rect) {
		c.Text(row, s.lines[i], ui.Small.In(ui.Foam))
	})
}

// unwrap joins a paragraph's lines, to be wrapped afresh, and leaves out rules such as "=====". Commands keep a line each.
func unwrap(paragraph string) []string {
	lines := slices.DeleteFunc(strings.Split(paragraph, "\n"), func(line string) bool { return strings.Trim(line, "=-* ") == "" })
	if strings.HasPrefix(paragraph, "    go ") {
		return lines
	}
	return []string{strings.Join(strings.Fields(strings.Join(lines, " ")), " ")}
}
