package songs

import (
	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
	"shoal/sound"
)

// The builtinSheet queues a song that needs no file: a written one, or a new one in any style.
type builtinSheet struct{}

// styleNames are by the names that sound.Styles gives.
var styleNames = map[string]lang.Message{
	"house": lang.M("House"), "waltz": lang.M("Waltz"), "reggae": lang.M("Reggae"), "chiptune": lang.M("Chiptune"),
	"bossa nova": lang.M("Bossa nova"), "festival": lang.M("Festival"), "swing": lang.M("Swing"), "lo-fi": lang.M("Lo-fi"),
}

const captionHeight = 32

func styleColumns(d *hud.Display) int {
	if d.Narrow() {
		return 2
	}
	return 4
}

func (builtinSheet) Size(d *hud.Display) (w, h float64) {
	styles := float64(len(styleNames)/styleColumns(d)) * (ui.Row + ui.Gap)
	return 520, 2*hud.SheetRim + ui.Row + float64(len(d.View.Songs.Builtins))*hud.ListRow + captionHeight + styles
}

func (builtinSheet) Draw(d *hud.Display, r ui.Rect) {
	hud.SheetHeading(d, &r, lang.T("Built-in songs"))
	for _, track := range d.View.Songs.Builtins {
		song := item{name: track.Title, kind: songItem, note: hud.Facts(hud.Best(d, track), hud.Clock(track.Length))}
		if drawItem(d, r.CutTop(hud.ListRow), track.Builtin, song) {
			d.Do(intent.QueueBuiltin{Name: track.Builtin})
			d.CloseSheet()
		}
	}
	d.UI.Text(r.CutTop(captionHeight), lang.T("Or have a new song composed:"), ui.Small)
	top, columns := r.CutTop(ui.Row), styleColumns(d)
	for i, style := range sound.Styles() {
		row := top.Shift(0, float64(i/columns)*(ui.Row+ui.Gap))
		if ui.DrawButton(d.UI, row.Column(i%columns, columns, ui.Gap), ui.Button{Label: styleNames[style].Local()}) {
			d.Do(intent.QueueComposed{Style: i})
			d.CloseSheet()
		}
	}
}
