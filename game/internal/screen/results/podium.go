// Package results shows how rounds and matches ended, and keeps the player's records.
package results

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/screen/round"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The Podium shows how the last round ended.
type Podium struct {
	Options hud.Sheet
	Records *Records
	result  view.Result // kept, so that it can fade out after the room has moved on
	due     bool        // it has yet to be shown
	evening bool        // the table shows the evening's tally
	table   table
}

// Follow opens the podium for each new result, once nothing else is open.
func (p *Podium) Follow(d *hud.Display) {
	const fresh = 10 * time.Second // The podium of a round long over opens only for a player who missed their own result.
	result := d.View.Result
	if result != nil && (result.Round != p.result.Round || result.Ended != p.result.Ended) {
		*p = Podium{Options: p.Options, Records: p.Records, due: d.View.Time-result.Ended < fresh || p.Records.counted == uint32(result.Round)}
	}
	if d.Sheet == p && (d.InRound || d.View.Me.Screen && d.UI.Now()-d.OpenedAt > onBigScreenFor) {
		d.CloseSheet()
	}
	if result == nil || d.InRound {
		p.due = false
		return
	}
	if p.result = *result; p.due && !d.Bare && !d.SheetInFront() && !d.Chatting {
		d.Open(p)
	}
	p.due = p.due && d.Sheet != p
}

// Size implements hud.Sheet.
func (*Podium) Size(d *hud.Display) (w, h float64) { return size(d) }

// Draw implements hud.Sheet.
func (p *Podium) Draw(d *hud.Display, r ui.Rect) {
	c, left := d.UI, cutPicture(d, &r, 0.56)
	top := left.CutTop(30)
	if c.Touchscreen() && !d.View.Me.Screen && ui.DrawButton(c, top.CutRight(ui.Row).Middle(ui.Row, ui.Row), ui.Button{ID: "Chat", Icon: ui.Speech, Tone: ui.Bare}) {
		d.OpenChat()
	}
	mode := modes.Of(p.result.Mode)
	verdict := mode.Verdict(d, &p.result)
	c.Text(top, verdict, ui.Heading.Sized(24).DownTo(16))
	skipped := ""
	if p.result.Skipped {
		skipped = lang.T("Cut short")
	}
	under := left.CutTop(22)
	if p.Records.beaten {
		under.CutLeft(c.Text(under, lang.T("A new best!"), ui.Small.In(ui.Gold).Strong()).W + ui.Gap)
		c.Text(under, p.result.Track.Title, ui.Small)
	} else {
		c.Text(under, hud.Facts(skipped, hud.Capital(hud.Best(d, p.result.Track)), p.result.Track.Title), ui.Small)
	}
	p.drawSummary(d, &left)
	if len(p.result.Awards) > 0 {
		p.drawAwards(d, left.CutBottom(48))
		left.CutBottom(ui.Gap)
	}
	hud.DrawBubbles(d, left)
	mode.Picture(d, left, &p.result, ageOf(d, p))

	if evening := hud.Choose(c, "table", r.CutTop(ui.Row), p.evening, []bool{false, true}, lang.T("This song"), lang.T("All songs")); evening != p.evening {
		p.evening, p.table = evening, table{}
	}
	r.CutTop(ui.Gap)
	buttons := r.CutBottom(ui.Row + 4)
	r.CutBottom(4)
	next := r.CutBottom(ui.Row + 4)
	r.CutBottom(4)
	drawPodiumButtons(d, buttons) // first, so that Tab need not go through the table to reach them
	p.drawNext(d, next)
	p.drawTable(d, r)
}

// drawSummary cuts how the player did, if they played, off the top of r.
func (p *Podium) drawSummary(d *hud.Display, r *ui.Rect) {
	all, dashed := p.result.Standings, d.View.Me.Summary
	own := slices.IndexFunc(all, func(s wire.Standing) bool { return s.ID == d.View.Self })
	if own < 0 {
		return
	}
	place := 1
	for _, s := range all {
		if s.Points() > all[own].Points() {
			place++
		}
	}
	facts := []string{lang.T("You in this song: place %d of %d", place, len(all))}
	if dashed.Dashes > 0 {
		onBeat := hud.Percent(float64(dashed.OnBeat) / float64(dashed.Dashes))
		facts = append(facts, lang.T("%s of dashes on the beat", onBeat), lang.T("longest run %d", dashed.BestRun))
	}
	d.UI.Paragraph(r, hud.Facts(facts...), ui.Small.In(ui.Foam))
}

// drawNext says which song is next, and leads to the choice of how.
func (p *Podium) drawNext(d *hud.Display, r ui.Rect) {
	c, mode := d.UI, modes.Of(d.View.NextMode())
	how := ui.Button{ID: "How to play", Icon: mode.Icon, Tip: lang.T("Choose how to play"), Key: 'h'}
	if ui.DrawButton(c, r.CutLeft(ui.Row).Middle(ui.Row, ui.Row), how) && d.Deliberate() {
		d.Open(p.Options)
	}
	r.CutLeft(ui.Gap)
	under := cmp.Or(hud.WaitingFor(d), hud.Facts(hud.MatchLine(d), mode.Name.Local()))
	c.Text(r.CutBottom(18), under, ui.Small.DownTo(11))
	c.Text(r, d.View.Next, ui.Body.Sized(14))
}

func drawPodiumButtons(d *hud.Display, row ui.Rect) {
	c, starts := d.UI, !d.View.Me.Screen
	back := ui.Button{Label: lang.T("Free swim")}
	width := row.W
	if starts {
		width = ui.ButtonWidth(c, back)
	}
	if ui.DrawButton(c, row.CutLeft(width), back) && d.Deliberate() {
		d.CloseSheet()
	}
	row.CutLeft(ui.Gap)
	again, press := round.StartButton(d, againLabel(d))
	again.Tip = ""
	if starts && ui.DrawButton(c, row, again) && d.Deliberate() {
		d.Do(press)
	}
}

func (p *Podium) drawAwards(d *hud.Display, row ui.Rect) {
	c, awards := d.UI, p.result.Awards[:min(len(p.result.Awards), 3)]
	for i, a := range awards {
		r := row.Column(i, len(awards), ui.Gap)
		c.Fill(r, 12, ui.Foam.Fade(0.06))
		r = r.Inset(4, 4)
		title := a.Title.Local() + " ×" + strconv.Itoa(a.Count)
		c.Text(r.CutTop(20), title, ui.Small.In(ui.Gold).Centred().DownTo(9))
		c.Text(r, a.Winner.Name, ui.Body.Sized(14).In(hud.InkOf(a.Winner.Look)).Centred())
	}
}

// drawTable lists everyone: by this round's points, or by the evening's wins and then its points.
func (p *Podium) drawTable(d *hud.Display, r ui.Rect) {
	c := d.UI
	var rows []view.Player
	if p.evening {
		rows = d.View.Tally
	} else {
		for _, st := range p.result.Standings {
			rows = append(rows, view.Player{ID: st.ID, Name: st.Name, Look: st.Look, Total: st.Points(), Team: st.Team, Assisted: st.Assisted})
		}
	}
	own := slices.IndexFunc(rows, func(p view.Player) bool { return p.ID == d.View.Self })
	p.table.draw(d, r, len(rows), own, 30, func(i int, r ui.Rect) {
		row := rows[i]
		style := drawRow(d, r, i, row.ID == d.View.Self, len(rows) > 8)
		if row.Away {
			style.Colour = ui.Mist
		}
		r = r.Inset(6, 0)
		place := slices.IndexFunc(rows, func(p view.Player) bool { return p.Wins == row.Wins && p.Total == row.Total })
		if first := r.CutLeft(22); row.Team != pond.NoTeam && !p.evening {
			c.Icon(modes.TeamSign(row.Team), first.Shift(-3, 0).Centre(), 15, modes.TeamColour(row.Team))
		} else {
			c.Text(first, strconv.Itoa(place+1), ui.Small)
		}
		c.Icon(ui.Fish, r.CutLeft(18).Centre(), 18, hud.ColourOf(row.Look))
		r.CutLeft(6)
		r.CutRight(max(36, c.Text(r, strconv.Itoa(row.Total), style.Righted()).W) + ui.Gap)
		if row.Wins > 0 {
			r.CutRight(c.Text(r, strconv.Itoa(row.Wins), style.In(ui.Gold).Righted()).W)
			c.Icon(ui.Star, r.CutRight(20).Centre(), 14, ui.Gold)
		}
		if row.Assisted {
			c.Icon(ui.Lifebuoy, r.CutRight(18).Centre(), 14, ui.Mist)
		}
		c.Text(r, row.Name, style)
	})
}

// OpensItself marks the sheet as automatic.
func (*Podium) OpensItself() {}
