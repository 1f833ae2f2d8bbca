package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

const (
	rosterRow   = 25
	shortRoster = 3*rosterRow + 14 // its height on a phone
)

// rosterZoom returns how much larger than usual the roster is, to be read from a sofa.
func rosterZoom(d *display) float64 {
	if d.View.Me.Screen {
		return max(1, min(d.ui.Safe().W/720, d.ui.Safe().H/400, 1.2))
	}
	return 1
}

// rosterWidth returns the widest that the roster gets.
func rosterWidth(d *display) float64 {
	if d.compact() {
		return 176
	}
	return max(224*rosterZoom(d), 0.22*d.ui.Bounds().W)
}

// ranked returns those who are playing a round, wild koi and all, with the best first.
func ranked(d *display) []view.Player {
	players := slices.SortedStableFunc(slices.Values(d.View.Players), func(a, b view.Player) int { return cmp.Compare(b.Points, a.Points) })
	return slices.DeleteFunc(players, func(p view.Player) bool { return p.Watching && p.Points == 0 })
}

// drawRoster lists who is here, at the top of column. In a round it is the
// scoreboard. It returns the height that it took.
func drawRoster(d *display, column ui.Rect, wanted bool) (height float64) {
	c, zoom := d.ui, rosterZoom(d)
	players, row := d.people(), rosterRow*zoom
	if d.feasting {
		players = ranked(d)
	}
	most := max(5, min(int(0.36*c.Bounds().H/rosterRow), 8))
	score, head := wordsFor(d.View.Round.Mode).score, 0.0
	if d.feasting && score != nil {
		head = 1.5 * row
	}
	switch {
	case d.compact() && head > 0: // The room's score is the one that matters.
		players = nil
	case d.compact():
		most = 3
	case d.View.Me.Screen:
		most = 6
	}
	counted := len(players) > most && !d.compact() // a row says how many are left out
	if counted {
		most--
	}
	shown := shortlist(len(players), most, slices.IndexFunc(players, func(p view.Player) bool { return p.ID == d.View.Self }))
	rows := len(shown)
	if counted {
		rows++
	}
	c.Reveal("roster", wanted && (rows > 0 || head > 0), func(float64) {
		names := 0.0
		for _, i := range shown {
			names = max(names, c.Width(players[i].Name, ui.Body.Sized(14)))
		}
		const besides = 136 // what a row needs beside its name
		r := column.CutRight(c.Ease("roster width", min(zoom*max(names+besides, 200), rosterWidth(d))))
		r.H = c.Ease("roster height", head+float64(rows)*row+14)
		height = r.H
		d.occupy("roster", r, func() {
			c.Fill(r, ui.Corner, ui.Glass.Fade(0.62))
			r = r.Inset(12, 7)
			if head > 0 {
				score(d, r.CutTop(head).Inset(0, 2))
			}
			for line, i := range shown {
				p := &players[i]
				at := c.Ease("roster "+string(p.ID[:]), float64(line))
				rank := 1 + slices.IndexFunc(players, func(q view.Player) bool { return q.Points == p.Points }) // equals share one
				drawRosterRow(d, ui.Rect{X: r.X, Y: r.Y + at*row, W: r.W, H: row}, p, rank)
			}
			if counted {
				c.Text(r.CutBottom(row), fmt.Sprintf("and %d more", len(players)-len(shown)), ui.Small.Sized(13*zoom).Righted())
			}
		})
	})
	return height
}

// shortlist returns which of n lines to show in at most that many rows.
// The player's own line is always among them.
func shortlist(n, most, own int) []int {
	n = min(n, most)
	shown := make([]int, n)
	for i := range shown {
		shown[i] = i
	}
	if own >= n {
		shown[n-1] = own
	}
	return shown
}

func drawRosterRow(d *display, r ui.Rect, p *view.Player, rank int) {
	c, zoom := d.ui, r.H/rosterRow
	style := ui.Body.Sized(14 * zoom)
	if p.ID == d.View.Self {
		style = style.Strong()
		if len(d.people()) > 1 || d.feasting {
			c.Fill(r.Inset(-6, 0), 10, ui.Foam.Fade(0.12))
		}
	} else if p.Wild || p.Watching || p.Silent || p.Away {
		style.Colour = ui.Mist
	}
	score := p.Pellets
	if d.feasting {
		score = p.Points
		if first := r.CutLeft(18 * zoom); p.Team != pond.NoTeam {
			c.Icon(teamSign(p.Team), first.Centre(), 15*zoom, teamColour(p.Team))
		} else {
			c.Text(first, strconv.Itoa(rank), ui.Small.Sized(12*zoom).Centred())
		}
		r.CutLeft(3)
	} else {
		drawReadiness(d, r.CutRight(16), p)
		r.CutRight(ui.Gap)
	}
	c.Icon(ui.Fish, r.CutLeft(18*zoom).Centre(), 18*zoom, colourOf(p.Look))
	r.CutLeft(6)
	r.CutRight(c.Text(r, strconv.Itoa(score), style.Righted()).W + ui.Gap)
	if d.feasting { // when a crown would be taken for the winner's
		c.Text(r, p.Name, style)
	} else {
		drawName(d, r, p, style)
	}
}

// drawName draws a player's name, and after it the leader's crown.
func drawName(d *display, r ui.Rect, p *view.Player, style ui.Style) {
	const crown = 20
	if p.ID != d.View.Leader || len(d.people()) == 1 {
		d.ui.Text(r, p.Name, style)
		return
	}
	r.CutRight(crown)
	name := d.ui.Text(r, p.Name, style)
	d.ui.Icon(ui.Crown, ui.Point{X: name.Right() + crown/2 + 2, Y: r.Centre().Y}, 14, ui.Gold)
}

func drawReadiness(d *display, r ui.Rect, p *view.Player) {
	switch c := d.ui; {
	case p.Silent:
		c.Icon(ui.Warning, r.Centre(), 15, ui.Coral)
	case p.Ready:
		c.Icon(ui.Check, r.Centre(), 14, ui.Mint)
	default:
		c.Bar(r.Middle(r.W, 4), p.Progress, ui.Gold)
	}
}
