package songs

import (
	"cmp"
	"slices"
	"strconv"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
)

// The todaySheet offers today's song, and shows how a kept room's members have done on it.
type todaySheet struct{ list ui.List }

func (*todaySheet) Size(*hud.Display) (w, h float64) { return 480, 340 }

func (s *todaySheet) Draw(d *hud.Display, r ui.Rect) {
	c, v, about := d.UI, d.View, ui.Body.Sized(14).In(ui.Mist)
	hud.SheetHeading(d, &r, lang.T("Today's song"))
	track := v.Songs.Today
	row := r.CutTop(hud.ListRow)
	button := row.Middle(row.W, ui.Row)
	queued := slices.ContainsFunc(v.Queue, func(e view.Entry) bool { return e.Track.Builtin == track.Builtin })
	label := lang.T("Add it")
	if v.Leads() {
		label = lang.T("Play it next")
	}
	if ui.DrawButtonRight(c, &button, ui.Button{Label: label, Tone: ui.Primary, Off: queued}) {
		d.Do(intent.QueueBuiltin{Name: track.Builtin})
		d.CloseSheet()
	}
	row.W = button.W
	c.Text(row.CutBottom(20), hud.Facts(hud.Clock(track.Length), hud.Best(d, track)), ui.Small)
	c.Text(row, track.Title, ui.Body.Sized(17).Strong())
	c.Rule(r.CutTop(2 * ui.Gap))

	switch members := bestsOf(v.Kept.Bests, v.Songs.Day); {
	case v.Kept.Name == "":
		c.Paragraph(&r, lang.T("Everybody in the world gets this song today, with the same food and twists. Keep a room with your friends to see each other's best scores here."), about)
	case len(members) == 0:
		c.Paragraph(&r, lang.T("Nobody in this room has a score this week. Play the song as a feast, here or alone, and your best shows here."), about)
	default:
		s.drawTable(d, r, members)
	}
}

// A member is one row of the table: the points of the Best are today's.
type member struct {
	wire.Best
	week int
}

// bestsOf returns those who have played this week, by today's points and then the week's.
func bestsOf(bests []wire.Best, today wire.Day) (all []member) {
	rows := map[link.ID]int{}
	for _, b := range bests {
		if b.Day.Monday() != today.Monday() {
			continue
		}
		if _, listed := rows[b.Player]; !listed { // by their latest name
			rows[b.Player] = len(all)
			all = append(all, member{Best: wire.Best{Player: b.Player, Name: b.Name, Look: b.Look}})
		}
		m := &all[rows[b.Player]]
		if m.week = max(m.week, b.Points); b.Day == today {
			m.Points = b.Points
		}
	}
	slices.SortStableFunc(all, func(a, b member) int { return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.week, a.week)) })
	return all
}

func (s *todaySheet) drawTable(d *hud.Display, r ui.Rect, members []member) {
	const column = 76
	c, heading := d.UI, r.CutTop(22)
	c.Text(heading.CutRight(column), lang.T("This week"), ui.Small.Righted().DownTo(9))
	c.Text(heading.CutRight(column), lang.T("Today"), ui.Small.Righted().DownTo(9))
	ui.DrawList(c, r, &s.list, len(members), ui.Row, func(i int, row ui.Rect) {
		m, today := members[i], "–"
		if m.Points > 0 {
			today = strconv.Itoa(m.Points)
		}
		c.Icon(ui.Fish, row.CutLeft(24).Centre(), 22, hud.ColourOf(m.Look))
		row.CutLeft(ui.Gap)
		c.Text(row.CutRight(column), strconv.Itoa(m.week), ui.Body.Righted())
		c.Text(row.CutRight(column), today, ui.Body.In(ui.Gold).Strong().Righted())
		c.Text(row, m.Name, ui.Body)
	})
}
