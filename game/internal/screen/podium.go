package screen

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

// The podium shows how the last feast ended.
type podium struct {
	result  view.Result // kept, so that it can fade out after the room has moved on
	due     bool        // it has yet to be shown
	record  bool        // the player beat their best
	evening bool        // the table shows the evening's tally
	table   ui.List
}

// songKey names a song in the table of best scores.
func songKey(t wire.Track) string { return cmp.Or(t.Builtin, hex.EncodeToString(t.Hash[:16])) }

// best returns the player's best score for a song, in words, if they have one.
func (s *Screen) best(t wire.Track) string {
	if points := s.settings.Best[songKey(t)]; points > 0 {
		return "your best " + strconv.Itoa(points)
	}
	return ""
}

func (s *Screen) followResult() {
	const fresh = 10 * time.Second // A newcomer is not met by the podium of a feast long over.
	p, result := &s.podium, s.View.Result
	if result != nil && (result.ID != p.result.ID || result.Ended != p.result.Ended) {
		*p = podium{due: s.View.Time-result.Ended < fresh}
		own := slices.IndexFunc(result.Standings, func(st view.Standing) bool { return st.ID == s.View.Self })
		if key := songKey(result.Track); own >= 0 && result.Standings[own].Points > s.settings.Best[key] {
			p.record, s.settings.Best[key] = s.settings.Best[key] > 0, result.Standings[own].Points
		}
	}
	if result == nil || s.feasting {
		p.due = false
		return
	}
	if p.result = *result; p.due && !s.veiled() && !s.chat.open {
		s.openPodium()
	}
}

func (s *Screen) openPodium() {
	s.podium.due = false
	s.open(podiumSheet)
}

func (s *Screen) drawPodium(r ui.Rect) {
	c, p := s.ui, &s.podium
	left := r.CutLeft(430)
	r.CutLeft(sheetRim)
	c.Text(left.CutTop(30), s.verdict(), ui.Heading.Sized(24))
	skipped := ""
	if p.result.Skipped {
		skipped = "Cut short"
	}
	under := left.CutTop(22)
	if p.record {
		under.CutLeft(c.Text(under, "A new best!", ui.Small.In(ui.Gold).Strong()).W + ui.Gap)
		c.Text(under, p.result.Track.Title, ui.Small)
	} else {
		c.Text(under, facts(skipped, capital(s.best(p.result.Track)), p.result.Track.Title), ui.Small)
	}
	if len(p.result.Awards) > 0 {
		s.drawAwards(left.CutBottom(54))
		left.CutBottom(12)
	}
	s.drawFizz(left)
	for column, place := range [...]int{1, 0, 2} {
		if place < len(p.result.Standings) {
			s.drawStep(left.Column(column, 3, ui.Gap), place)
		}
	}

	table := 0
	if p.evening {
		table = 1
	}
	p.evening = c.Choice("table", r.CutTop(ui.Row-2), table, "This feast", "The evening") == 1
	r.CutTop(ui.Gap)
	buttons := r.CutBottom(ui.Row + 4)
	if waiting := s.waitingFor(); waiting != "" {
		c.Text(r.CutBottom(28), waiting, ui.Small.Centred())
	}
	r.CutBottom(ui.Gap)
	s.drawPodiumButtons(buttons) // first, so that Tab need not go through the table to reach them
	s.drawTable(r)
}

func (s *Screen) verdict() string {
	switch standings := s.podium.result.Standings; {
	case len(standings) == 0 || standings[0].Points == 0:
		return "Nobody ate a thing"
	case len(standings) > 1 && standings[1].Points == standings[0].Points:
		return "A dead heat!"
	case standings[0].ID == s.View.Self:
		return "You win!"
	default:
		return standings[0].Name + " wins!"
	}
}

func (s *Screen) drawPodiumButtons(row ui.Rect) {
	c, leads := s.ui, s.View.Leads()
	back := ui.Button{Label: "Free swim"}
	width := row.W
	if leads {
		width = c.ButtonWidth(back)
	}
	if (c.Button(row.CutLeft(width), back) || !leads && s.defaulted()) && s.settled() {
		s.open(noSheet)
	}
	row.CutLeft(ui.Gap)
	again, anyway := s.startButton("Again")
	again.Tip = ""
	if leads && (c.Button(row, again) || s.defaulted()) && s.settled() {
		s.do(intent.Start{Anyway: anyway})
	}
}

// drawStep draws one place on the podium. The steps rise in turn, the winner's last.
func (s *Screen) drawStep(r ui.Rect, i int) {
	c, standings := s.ui, s.podium.result.Standings
	standing := standings[i]
	place := slices.IndexFunc(standings, func(st view.Standing) bool { return st.Points == standing.Points }) // equals share one
	metal := [...]ui.Colour{ui.Gold, ui.Mist.Mix(ui.Foam, 0.5), ui.Coral.Mix(ui.Gold, 0.3)}[place]
	risen := 1.0
	if !c.Still && s.sheet == podiumSheet {
		risen -= settling(c.Now()-s.openedAt-time.Duration(2-place)*180*time.Millisecond, 700*time.Millisecond)
	}
	step := r.CutBottom(62 + [...]float64{62, 34, 10}[place]*risen)
	c.Faded(risen, func() {
		c.Wash(step, 12, metal.Mix(ui.Shallows, 0.15).Fade(0.42), ui.Shallows.Fade(0.05))
		c.Fill(ui.Rect{X: step.X + 12, Y: step.Y, W: step.W - 24, H: 2}, 1, metal)
		step = step.Inset(ui.Gap, ui.Gap)
		c.Text(step.CutTop(32), strconv.Itoa(standing.Points), ui.Heading.Sized(27).In(metal.Mix(ui.Foam, 0.3)).Centred())
		if standing.Points > 0 {
			c.Text(step.CutTop(20), [...]string{"first", "second", "third"}[place], ui.Small.In(ui.Foam).Centred())
		}
		c.Text(r.CutBottom(30), standing.Name, c.Shrunk(standing.Name, ui.Body.Strong().Centred(), r.W, 12))
		koi := r.CutBottom(70)
		c.Picture(koi.Inset(6, 0), s.portrait(standing.Look))
		if place == 0 && standing.Points > 0 {
			c.Icon(ui.Crown, r.CutBottom(26).Centre(), 26, ui.Gold)
		}
	})
}

func (s *Screen) drawAwards(row ui.Rect) {
	c, awards := s.ui, s.podium.result.Awards
	for i, a := range awards {
		r := row.Column(i, len(awards), ui.Gap)
		c.Fill(r, 12, ui.Foam.Fade(0.06))
		r = r.Inset(10, 7)
		c.Text(r.CutTop(20), a.Title+" ×"+strconv.Itoa(a.Count), ui.Small.In(ui.Gold).Centred())
		c.Text(r, a.Winner.Name, ui.Body.Sized(14).In(inkOf(a.Winner.Look)).Centred())
	}
}

// drawTable lists everyone: by this feast's points, or by the evening's wins and then its points.
func (s *Screen) drawTable(r ui.Rect) {
	c, p := s.ui, &s.podium
	var rows []view.Player
	if p.evening {
		rows = slices.SortedStableFunc(slices.Values(s.people()), func(a, b view.Player) int {
			return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Total, a.Total))
		})
	} else {
		for _, st := range p.result.Standings {
			rows = append(rows, view.Player{ID: st.ID, Name: st.Name, Look: st.Look, Total: st.Points})
		}
	}
	c.List(r, &p.table, len(rows), 30, func(i int, r ui.Rect) {
		row, style := rows[i], ui.Body.Sized(14)
		if row.ID == s.View.Self {
			style = style.Strong()
			c.Fill(r.Inset(0, 1), 10, ui.Foam.Fade(0.1))
		}
		if len(rows) > 8 {
			c.Press("standing "+strconv.Itoa(i), r.Inset(3, 3), ui.Gap) // so that the keyboard can scroll
		}
		r = r.Inset(6, 0)
		place := slices.IndexFunc(rows, func(p view.Player) bool { return p.Wins == row.Wins && p.Total == row.Total })
		c.Text(r.CutLeft(22), strconv.Itoa(place+1), ui.Small)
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
