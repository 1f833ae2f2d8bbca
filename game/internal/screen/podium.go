package screen

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// The podiumSheet shows how the last feast ended.
type podiumSheet struct {
	play    *playSheet
	records *records
	result  view.Result // kept, so that it can fade out after the room has moved on
	due     bool        // it has yet to be shown
	evening bool        // the table shows the evening's tally
	table   ui.List
}

func (p *podiumSheet) follow(d *display) {
	const fresh = 10 * time.Second // A newcomer is not met by the podium of a feast long over.
	result := d.View.Result
	if result != nil && (result.ID != p.result.ID || result.Ended != p.result.Ended) {
		*p = podiumSheet{play: p.play, records: p.records, due: d.View.Time-result.Ended < fresh}
	}
	if result == nil || d.feasting {
		p.due = false
		return
	}
	const onShowFor = 30 * time.Second // where nobody is at the screen to close it
	if d.sheet == p && d.View.Me.Screen && d.ui.Now()-d.openedAt > onShowFor {
		d.closeSheet()
	}
	if p.result = *result; p.due && !d.bare && !d.veiled() && !d.chatting {
		p.open(d)
	}
}

func (p *podiumSheet) open(d *display) {
	p.due = false
	d.open(p)
}

func (*podiumSheet) size(d *display) (w, h float64) {
	if d.narrow() {
		return 440, max(500, min(640, tallest(d)))
	}
	return 760, max(300, min(422, tallest(d)))
}

func (p *podiumSheet) draw(d *display, r ui.Rect) {
	c := d.ui
	var left ui.Rect
	if d.narrow() {
		left = r.CutTop(0.56 * r.H)
		r.CutTop(ui.Gap)
	} else {
		left = r.CutLeft(r.W - max(228, 0.36*r.W) - d.rim())
		r.CutLeft(d.rim())
	}
	top := left.CutTop(30)
	if c.Touchscreen() && !d.View.Me.Screen && ui.DrawButton(c, top.CutRight(ui.Row).Middle(ui.Row, ui.Row), ui.Button{ID: "Chat", Icon: ui.Speech, Tone: ui.Bare}) {
		p.due = true // again, once the line is sent
		d.openChat()
	}
	mode := wordsFor(p.result.Mode)
	verdict := mode.verdict(d, &p.result)
	c.Text(top, verdict, c.Shrunk(verdict, ui.Heading.Sized(24), top.W, 16))
	skipped := ""
	if p.result.Skipped {
		skipped = "Cut short"
	}
	under := left.CutTop(22)
	if p.records.beaten {
		under.CutLeft(c.Text(under, "A new best!", ui.Small.In(ui.Gold).Strong()).W + ui.Gap)
		c.Text(under, p.result.Track.Title, ui.Small)
	} else {
		c.Text(under, facts(skipped, capital(best(d, p.result.Track)), p.result.Track.Title), ui.Small)
	}
	if len(p.result.Awards) > 0 {
		p.drawAwards(d, left.CutBottom(48))
		left.CutBottom(ui.Gap)
	}
	drawFizz(d, left)
	age := time.Hour // so that nothing moves
	if !c.Still && d.sheet == p {
		age = c.Now() - d.openedAt
	}
	mode.picture(d, left, &p.result, age)

	table := 0
	if p.evening {
		table = 1
	}
	p.evening = ui.Choice(c, "table", r.CutTop(ui.Row), table, "This song", "The evening") == 1
	r.CutTop(ui.Gap)
	buttons := r.CutBottom(ui.Row + 4)
	r.CutBottom(4)
	next := r.CutBottom(ui.Row + 4)
	r.CutBottom(4)
	drawPodiumButtons(d, buttons) // first, so that Tab need not go through the table to reach them
	p.drawNext(d, next)
	p.drawTable(d, r)
}

// drawNext says what Again would play, and leads to the choice of how.
func (p *podiumSheet) drawNext(d *display, r ui.Rect) {
	c, mode := d.ui, wordsFor(d.View.NextMode())
	how := ui.Button{ID: "How to play", Icon: mode.icon, Tip: "Feast, Pearl match or Together", Key: 'h'}
	if ui.DrawButton(c, r.CutLeft(ui.Row).Middle(ui.Row, ui.Row), how) && d.settled() {
		d.open(p.play)
	}
	r.CutLeft(ui.Gap)
	under := cmp.Or(waitingFor(d), cmp.Or(matchLine(d), "Next")+": "+mode.name)
	c.Text(r.CutBottom(18), under, c.Shrunk(under, ui.Small, r.W, 11))
	c.Text(r, d.View.Next, ui.Body.Sized(14))
}

func drawPodiumButtons(d *display, row ui.Rect) {
	c, leads := d.ui, d.View.Leads()
	back := ui.Button{Label: "Free swim"}
	width := row.W
	if leads {
		width = ui.ButtonWidth(c, back)
	}
	if ui.DrawButton(c, row.CutLeft(width), back) && d.settled() {
		d.closeSheet()
	}
	row.CutLeft(ui.Gap)
	again, anyway := startButton(d, againLabel(d))
	again.Tip = ""
	if leads && ui.DrawButton(c, row, again) && d.settled() {
		d.do(intent.Start{Anyway: anyway})
	}
}

func (p *podiumSheet) drawAwards(d *display, row ui.Rect) {
	c, awards := d.ui, p.result.Awards[:min(len(p.result.Awards), 3)]
	for i, a := range awards {
		r := row.Column(i, len(awards), ui.Gap)
		c.Fill(r, 12, ui.Foam.Fade(0.06))
		r = r.Inset(4, 4)
		title := a.Title + " ×" + strconv.Itoa(a.Count)
		c.Text(r.CutTop(20), title, c.Shrunk(title, ui.Small.In(ui.Gold).Centred(), r.W, 9))
		c.Text(r, a.Winner.Name, ui.Body.Sized(14).In(inkOf(a.Winner.Look)).Centred())
	}
}

// drawTable lists everyone: by this feast's points, or by the evening's wins and then its points.
func (p *podiumSheet) drawTable(d *display, r ui.Rect) {
	c := d.ui
	var rows []view.Player
	if p.evening {
		for _, t := range d.View.Tally {
			rows = append(rows, view.Player{ID: t.ID, Name: t.Name, Look: t.Look, Wins: t.Wins, Total: t.Total, Away: t.Gone})
		}
	} else {
		for _, st := range p.result.Standings {
			rows = append(rows, view.Player{ID: st.ID, Name: st.Name, Look: st.Look, Total: st.Points, Team: st.Team})
		}
	}
	ui.DrawList(c, r, &p.table, len(rows), 30, func(i int, r ui.Rect) {
		row, style := rows[i], ui.Body.Sized(14)
		if row.Away {
			style.Colour = ui.Mist
		}
		if row.ID == d.View.Self {
			style = style.Strong()
			c.Fill(r.Inset(0, 1), 10, ui.Foam.Fade(0.1))
		}
		if len(rows) > 8 && !c.Touchscreen() {
			c.Press("standing "+strconv.Itoa(i), r.Inset(3, 3), ui.Gap) // so that the keyboard can scroll
		}
		r = r.Inset(6, 0)
		place := slices.IndexFunc(rows, func(p view.Player) bool { return p.Wins == row.Wins && p.Total == row.Total })
		if first := r.CutLeft(22); row.Team != pond.NoTeam && !p.evening {
			c.Icon(teamSign(row.Team), first.Shift(-3, 0).Centre(), 15, teamColour(row.Team))
		} else {
			c.Text(first, strconv.Itoa(place+1), ui.Small)
		}
		c.Icon(ui.Fish, r.CutLeft(18).Centre(), 18, colourOf(row.Look))
		r.CutLeft(6)
		r.CutRight(max(36, c.Text(r, strconv.Itoa(row.Total), style.Righted()).W) + ui.Gap)
		if row.Wins > 0 {
			r.CutRight(c.Text(r, strconv.Itoa(row.Wins), style.In(ui.Gold).Righted()).W)
			c.Icon(ui.Star, r.CutRight(20).Centre(), 14, ui.Gold)
		}
		c.Text(r, row.Name, style)
	})
}
