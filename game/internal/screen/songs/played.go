package songs

import (
	"fmt"
	"slices"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// The playedSheet queues again one of the songs that the room has played.
type playedSheet struct{}

func (playedSheet) Size(d *hud.Display) (w, h float64) {
	return 400, 2*hud.SheetRim + ui.Row + float64(len(d.View.Songs.Played))*hud.ListRow
}

func (playedSheet) Draw(d *hud.Display, r ui.Rect) {
	hud.SheetHeading(d, &r, lang.T("Queue a song again"))
	for _, track := range slices.Backward(d.View.Songs.Played) {
		song := item{name: track.Title, kind: songItem, note: hud.Facts(hud.Best(d, track), hud.Clock(track.Length))}
		if drawItem(d, r.CutTop(hud.ListRow), fmt.Sprint("again ", track.Mark()), song) {
			d.Do(intent.QueueAgain{Track: track})
			d.CloseSheet()
		}
	}
}
