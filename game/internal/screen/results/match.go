package results

import (
	"math"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/rooms"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The MatchSheet follows the podium during a match. It shows how the match
// stands and, after the last song, crowns the champion.
type MatchSheet struct {
	Podium *Podium
	match  view.Match   // kept, so that it can fade out after the room has moved on
	after  wire.RoundID // the last result that it followed
	due    bool
	table  table
}

// againLabel names the button that starts the next song.
func againLabel(d *hud.Display) string {
	if m := d.View.Match; !m.Open() && m.Songs > 0 && d.View.Rules.Match > 0 {
		return lang.T("Rematch")
	}
	return lang.T("Next song")
}

// Follow opens the sheet a few seconds after the podium, and closes it for the next round.
func (m *MatchSheet) Follow(d *hud.Display) {
	const podiumFor, fresh = 5 * time.Second, 20 * time.Second
	result := d.View.Result
	if result == nil || d.View.Match.Played == 0 || d.InRound {
		if m.due = false; d.Sheet == m {
			d.CloseSheet()
		}
		return
	}
	age := d.View.Time - result.Ended
	if m.match = d.View.Match; result.Round != m.after {
		m.after, m.due = result.Round, age < fresh && !result.Skipped
	}
	free := d.Sheet == m.Podium || !m.match.Open() && !d.Bare && !d.SheetInFront() && !d.Chatting
	if m.due && age > podiumFor && free {
		m.due, m.table = false, table{}
		d.Open(m)
	}
	if d.Sheet == m && d.View.Me.Screen && d.UI.Now()-d.OpenedAt > onBigScreenFor {
		d.CloseSheet()
	}
}

// Size implements hud.Sheet.
func (*MatchSheet) Size(d *hud.Display) (w, h float64) { return size(d) }

// Draw implements hud.Sheet.
func (m *MatchSheet) Draw(d *hud.Display, r ui.Rect) {
	c, stage, age := d.UI, cutPicture(d, &r, 0.5), ageOf(d, m)
	if len(m.match.Table) > 0 {
		m.drawStage(d, stage, m.match.Table[0], age)
	}
	drawPodiumButtons(d, r.CutBottom(ui.Row+4))
	c.Text(r.CutBottom(26), hud.WaitingFor(d), ui.Small.Centred().DownTo(11)) // Its room is kept, or it would cover the player's row when it came.
	m.Podium.drawSummary(d, &r)                                               // The podium was gone before everybody had read it.
	r.CutTop(ui.Gap)
	own := slices.IndexFunc(m.match.Table, func(r view.Player) bool { return r.ID == d.View.Self })
	m.table.draw(d, r, len(m.match.Table), own, 44, func(i int, row ui.Rect) { m.drawRival(d, row, i, age) })
}

// drawStage shows who leads or, under a falling crown, who has won.
func (m *MatchSheet) drawStage(d *hud.Display, r ui.Rect, first view.Player, age time.Duration) {
	c, open := d.UI, m.match.Open()
	over := lang.T("After song %d of %d", m.match.Played, m.match.Songs)
	title, under := lang.T("%s is ahead", first.Name), lang.T("Up to 100 points a song")
	if first.ID == d.View.Self {
		title = lang.T("You are ahead")
	}
	switch {
	case !open:
		over, title, under = lang.T("Champion of the match"), first.Name, titlesIn(d, first)
	case len(m.match.Table) > 1 && m.match.Table[1].Points == first.Points:
		title = lang.T("First place is shared")
	}
	if open && m.match.Weight() > 1 {
		under = lang.T("The last song counts ×%d: anyone can win", m.match.Weight())
	}
	hud.DrawBubbles(d, r)
	if !open {
		drawPetals(d, r, first, age)
	}
	c.Text(r.CutTop(24), over, ui.Body.In(ui.Gold).Strong().Centred())
	c.Text(r.CutBottom(22), under, ui.Body.Sized(14).In(ui.Mist).Centred().DownTo(11))
	c.Text(r.CutBottom(44), title, ui.Heading.Sized(32).Centred().DownTo(15))
	crown := r.CutTop(0.3 * r.H)
	c.Picture(r.Middle(0.8*r.W, r.H), d.Portrait(first.Look))
	if !open {
		falling := hud.Settling(age-400*time.Millisecond, 1200*time.Millisecond)
		at := crown.Shift(0, crown.H*(0.3-0.5*falling)).Centre()
		c.Glow(ui.Around(at, 24, 24), 12, 36, ui.Gold.Fade(0.5*(1-falling)))
		c.Icon(ui.Crown, at, min(72, crown.H), ui.Gold.Fade(1-falling))
	}
}

// titlesIn says how many matches a champion has won in a kept room.
func titlesIn(d *hud.Display, champion view.Player) string {
	for _, row := range rooms.Champions(d.View.Kept.Wins) {
		if row.Player == champion.ID && d.View.Kept.Name != "" {
			return lang.T("%d titles in %s", row.Titles, d.View.Kept.Name)
		}
	}
	return lang.T("%d points", champion.Points)
}

// drawPetals lets gold, and the champion's colour, drift down through the water.
func drawPetals(d *hud.Display, r ui.Rect, champion view.Player, age time.Duration) {
	const petals = 60
	t := age.Seconds()
	for i := range petals {
		_, across := math.Modf(float64(i) * math.Phi)
		_, pace := math.Modf(float64(i) * math.Sqrt2)
		_, fallen := math.Modf(float64(i)*math.E + t*(0.1+0.12*pace))
		sway := math.Sin(t*(1+pace) + float64(i))
		at := ui.Point{X: r.X + 10 + (r.W-20)*across + 9*sway, Y: r.Y + r.H*fallen}
		tint := [...]ui.Colour{ui.Gold, hud.ColourOf(champion.Look), ui.Gold.Mix(ui.Foam, 0.6)}[i%3]
		d.UI.Fill(ui.Around(at, 3+5*math.Abs(sway), 5+2*pace), 3, tint.Fade(0.85*min(1, t)*math.Sin(math.Pi*fallen)))
	}
}

// drawRival draws one line of the table, whose bar grows by what the last song brought.
func (m *MatchSheet) drawRival(d *hud.Display, r ui.Rect, i int, age time.Duration) {
	c, table := d.UI, m.match.Table
	rival, style := table[i], drawRow(d, r, i, table[i].ID == d.View.Self, len(table) > 6)
	r = r.Inset(ui.Gap, 5)
	place := i
	if m.match.Open() {
		place = slices.IndexFunc(table, func(x view.Player) bool { return x.Points == rival.Points })
	}
	c.Text(r.CutLeft(22), strconv.Itoa(place+1), ui.Small)
	points := float64(rival.Points) - float64(rival.Gained)*hud.Settling(age-300*time.Millisecond, 1500*time.Millisecond)
	c.Bar(r.CutBottom(10).Inset(0, 3), points/float64(max(1, table[0].Points)), hud.ColourOf(rival.Look))
	c.Text(r.CutRight(40), strconv.Itoa(int(math.Round(points))), style.Strong().Righted())
	c.Text(r.CutRight(40), "+"+strconv.Itoa(rival.Gained), ui.Small.In(ui.Mint).Righted())
	c.Text(r, rival.Name, style)
}

// OpensItself marks the sheet as automatic.
func (*MatchSheet) OpensItself() {}
