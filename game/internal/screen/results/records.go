package results

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/paint"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/screen/rooms"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// Records counts each result toward the player's bests and patterns.
type Records struct {
	counted uint32 // the last result that this run has counted
	beaten  bool   // that result beat a record
}

// Follow counts a new result, and tells the player of a pattern that it earns. A skipped song counts for nothing.
func (r *Records) Follow(d *hud.Display) {
	result, feats := cmp.Or(d.View.Latest, d.View.Result), &d.Settings.Feats
	if result == nil || uint32(result.Round) == feats.Counted {
		return
	}
	own := slices.IndexFunc(result.Standings, func(s wire.Standing) bool { return s.ID == d.View.Self })
	if r.beaten = false; own < 0 {
		return
	}
	if r.counted, feats.Counted = uint32(result.Round), uint32(result.Round); result.Skipped {
		return
	}
	standing := result.Standings[own]
	r.beaten = d.Settings.Score(result.Track, result.Mode, standing.Assisted, standing.Points())
	before := feats.Prizes()
	if standing.Points() > 0 {
		feats.Songs++
	}
	if r.beaten {
		feats.Records++
	}
	if standing.Won && standing.Points() > 0 {
		feats.Wins++
	}
	if result.Champion == d.View.Self && (standing.Points() > 0 || len(d.View.Match.Table) > 0 && d.View.Match.Table[0].Points > 0) {
		feats.Matches++
	}
	for i, prize := range feats.Prizes() {
		if prize.Earned() && !before[i].Earned() {
			d.Notify(lang.T("You have earned the %s pattern. Put it on under Rooms and records.", paint.PatternName(prize.Pattern)), false)
		}
	}
}

// The KeepsakesSheet is all that carries over to another evening: kept rooms, records and patterns.
type KeepsakesSheet struct {
	Rooms *rooms.Kept
	page  int
	list  ui.List
}

// Size implements hud.Sheet.
func (*KeepsakesSheet) Size(*hud.Display) (w, h float64) { return 520, 410 }

// Draw implements hud.Sheet.
func (s *KeepsakesSheet) Draw(d *hud.Display, r ui.Rect) {
	hud.SheetHeading(d, &r, lang.T("Rooms and records"))
	s.page = ui.Choice(d.UI, "keepsakes", r.CutTop(ui.Row), s.page, lang.T("Rooms"), lang.T("Records"), lang.T("Patterns"))
	r.CutTop(12)
	[...]func(*hud.Display, ui.Rect){s.Rooms.Draw, s.drawRecords, drawPrizes}[s.page](d, r)
}

func (s *KeepsakesSheet) drawRecords(d *hud.Display, r ui.Rect) {
	c, all := d.UI, d.Settings.Records()
	if len(all) == 0 {
		c.Paragraph(&r, lang.T("Your best score for each song is kept here, for you to beat."), ui.Body.Sized(14).In(ui.Mist))
	}
	ui.DrawList(c, r, &s.list, len(all), ui.Row, func(i int, row ui.Rect) {
		style := drawRow(d, row, i, false, len(all) > 7)
		c.Text(row.CutRight(56), strconv.Itoa(all[i].Points), ui.Body.In(ui.Gold).Strong().Righted())
		how := modes.Of(all[i].Mode).Name.Local()
		if all[i].Minute {
			how = hud.Facts(how, hud.Clock(time.Minute))
		}
		row.CutRight(c.Text(row, how, ui.Small.Righted()).W + ui.Gap)
		if all[i].Assisted {
			c.Icon(ui.Lifebuoy, row.CutRight(22).Centre(), 14, ui.Mist)
		}
		c.Text(row, all[i].Title, style)
	})
}

func drawPrizes(d *hud.Display, r ui.Rect) {
	prizes := d.Settings.Feats.Prizes()
	height := r.H / float64(len(prizes))
	for _, prize := range prizes {
		drawPrize(d, r.CutTop(height).Inset(0, 3), prize)
	}
}

func drawPrize(d *hud.Display, r ui.Rect, prize profile.Prize) {
	c, look, name := d.UI, d.Look(), paint.PatternName(prize.Pattern)
	worn := look.Pattern == prize.Pattern
	look.Pattern, look.Chosen = prize.Pattern, true
	tank := r.CutLeft(0.27 * r.W)
	r.CutLeft(10)
	c.Gradient(tank, 12, ui.Shallows.Fade(0.55), ui.Deep.Fade(0.6))
	c.Picture(tank.Inset(4, 0), d.Portrait(look))
	switch side := r.CutRight(64).Middle(64, ui.Row); {
	case !prize.Earned():
		c.Text(side.CutTop(24), lang.T("%d of %d", max(0, prize.Done), prize.Needed), ui.Small.Centred())
		c.Bar(side.Middle(side.W, 4), float64(prize.Done)/float64(prize.Needed), ui.Gold)
	case worn:
		c.Icon(ui.Check, side.Centre(), 20, ui.Mint)
	case ui.DrawButton(c, side, ui.Button{ID: "wear " + name, Label: lang.T("Wear"), Tone: ui.Primary}):
		d.Settings.Look = look
	}
	r = r.Middle(r.W, 40)
	c.Text(r.CutTop(22), name, ui.Body.Strong())
	c.Text(r, prize.Task.Local(), ui.Small.DownTo(10))
}
