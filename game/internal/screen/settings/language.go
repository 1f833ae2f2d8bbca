package settings

import (
	"slices"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// drawLanguages names each language in itself, so that it can be found by somebody who cannot read the rest.
func drawLanguages(d *hud.Display, r *ui.Rect) {
	names, codes := []string{lang.T("Automatic")}, []string{""}
	for _, l := range lang.Languages {
		names, codes = append(names, l.Name), append(codes, l.Code)
	}
	was := 0
	if saved, ok := lang.Find(d.Settings.Language); ok {
		was = slices.Index(codes, saved.Code)
	}
	if now := ui.Grid(d.UI, "language", r.CutTop(2*ui.Row+4), was, 4, names...); now != was {
		d.Settings.Language = codes[now]
		lang.Choose(codes[now])
	}
	r.CutTop(ui.Gap)
}
