package screen

import (
	"fmt"
	"slices"
	"strconv"

	"shoal/game/internal/paint"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

// records counts each result toward the player's bests and patterns.
type records struct {
	counted uint32 // the last result
	played  bool   // the player was here for the round that is on, or has just ended
	beaten  bool   // that result beat a record
}

// best returns the player's record for a song, as it is or would be played, in words, if they have one.
func best(d *display, t wire.Track) string {
	mode := d.View.NextMode()
	if d.feasting && t == d.View.Round.Track {
		mode = d.View.Round.Mode
	} else if result := d.View.Result; result != nil && t == result.Track {
		mode = result.Mode
	}
	if points := d.settings.Record(t, mode); points > 0 {
		return "your best " + strconv.Itoa(points)
	}
	return ""
}

func (r *records) follow(d *display) {
	result := d.View.Result
	if r.played = r.played || d.feasting; result == nil || result.ID == r.counted {
		return
	}
	own := slices.IndexFunc(result.Standings, func(s view.Standing) bool { return s.ID == d.View.Self })
	played := r.played
	if *r = (records{counted: result.ID}); own < 0 {
		return
	}
	standing, feats := result.Standings[own], &d.settings.Feats
	r.beaten = d.settings.Score(result.Track, result.Mode, standing.Points)
	if !played || result.Skipped { // one who comes back to an old result has counted it
		return
	}
	before := feats.Prizes()
	if standing.Points > 0 {
		feats.Songs++
	}
	if r.beaten {
		feats.Records++
	}
	if standing.Won && standing.Points > 0 {
		feats.Wins++
	}
	if m := d.View.Match; m.Champion == d.View.Self && len(m.Table) > 0 && m.Table[0].Points > 0 {
		feats.Matches++
	}
	for i, prize := range feats.Prizes() {
		if prize.Earned() && !before[i].Earned() {
			d.notify(fmt.Sprintf("You have earned the %s pattern. Put it on under Keepsakes.", paint.PatternName(prize.Pattern)), false)
		}
	}
}

// The keepsakesSheet is all that carries over to another evening: kept rooms, records and patterns.
type keepsakesSheet struct {
	rooms *keptRooms
	page  int
	list  ui.List
}

func (*keepsakesSheet) size(*display) (w, h float64) { return 520, 410 }

func (s *keepsakesSheet) draw(d *display, r ui.Rect) {
	sheetHeading(d, &r, "Keepsakes")
	s.page = ui.Choice(d.ui, "keepsakes", r.CutTop(ui.Row), s.page, "Rooms", "Records", "Patterns")
	r.CutTop(12)
	[...]func(*display, ui.Rect){s.rooms.draw, s.drawRecords, drawPrizes}[s.page](d, r)
}

func (s *keepsakesSheet) drawRecords(d *display, r ui.Rect) {
	c, all := d.ui, d.settings.Records()
	if len(all) == 0 {
		c.Paragraph(&r, "Your best score for each song is kept here, for you to beat.", ui.Body.Sized(14).In(ui.Mist))
	}
	ui.DrawList(c, r, &s.list, len(all), ui.Row, func(i int, row ui.Rect) {
		if len(all) > 7 && !c.Touchscreen() {
			c.Press("record "+strconv.Itoa(i), row.Inset(0, 3), ui.Gap) // so that the keyboard can scroll
		}
		c.Text(row.CutRight(56), strconv.Itoa(all[i].Points), ui.Body.In(ui.Gold).Strong().Righted())
		row.CutRight(c.Text(row, wordsFor(all[i].Mode).name, ui.Small.Righted()).W + ui.Gap)
		c.Text(row, all[i].Title, ui.Body.Sized(14))
	})
}

func drawPrizes(d *display, r ui.Rect) {
	prizes := d.settings.Feats.Prizes()
	height := r.H / float64(len(prizes))
	for _, prize := range prizes {
		drawPrize(d, r.CutTop(height).Inset(0, 3), prize)
	}
}

func drawPrize(d *display, r ui.Rect, prize profile.Prize) {
	c, look, name := d.ui, d.settings.Look, paint.PatternName(prize.Pattern)
	if p := d.player(d.View.Self); !look.Chosen && p.ID == d.View.Self {
		look = p.Look
	}
	worn := look.Pattern == prize.Pattern
	look.Pattern, look.Chosen = prize.Pattern, true
	tank := r.CutLeft(0.27 * r.W)
	r.CutLeft(10)
	c.Wash(tank, 12, ui.Shallows.Fade(0.55), ui.Deep.Fade(0.6))
	c.Picture(tank.Inset(4, 0), d.portrait(look))
	switch side := r.CutRight(64).Middle(64, ui.Row); {
	case !prize.Earned():
		c.Text(side.CutTop(24), fmt.Sprintf("%d of %d", max(0, prize.Done), prize.Needed), ui.Small.Centred())
		c.Bar(side.Middle(side.W, 4), float64(prize.Done)/float64(prize.Needed), ui.Gold)
	case worn:
		c.Icon(ui.Check, side.Centre(), 20, ui.Mint)
	case ui.DrawButton(c, side, ui.Button{ID: "wear " + name, Label: "Wear", Tone: ui.Primary}):
		d.settings.Look = look
	}
	r = r.Middle(r.W, 40)
	c.Text(r.CutTop(22), name, ui.Body.Strong())
	c.Text(r, prize.Task, c.Shrunk(prize.Task, ui.Small, r.W-4, 10))
}
