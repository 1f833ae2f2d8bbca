package people

import (
	"slices"
	"strconv"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

const rosterRow = 25

// ShortRoster is the roster's height on a phone.
const ShortRoster = 3*rosterRow + 14

// RosterWidth returns the widest that the roster gets.
func RosterWidth(d *hud.Display) float64 {
	if d.Compact() {
		return 176
	}
	return max(224*hud.Zoom(d), 0.22*d.UI.Bounds().W)
}

// DrawRoster lists who is here, at the top of column. In a round it is the
// scoreboard. It returns the height that it took.
func DrawRoster(d *hud.Display, column ui.Rect, wanted bool) (height float64) {
	c, zoom := d.UI, hud.Zoom(d)
	players, row := d.People(), rosterRow*zoom
	if d.InRound {
		players = hud.Ranked(d)
	}
	most := max(5, min(int(0.36*c.Bounds().H/rosterRow), 8))
	score, head := modes.Of(d.View.Round.Mode).Score, 0.0
	if d.InRound && score != nil {
		head = 1.5 * row
	}
	switch {
	case d.Compact() && head > 0: // The room's score is the one that matters.
		players = nil
	case d.Compact():
		most = 3
	case d.View.Me.Screen:
		most = 6
	}
	counted := len(players) > most && !d.Compact() // a row says how many are left out
	if counted {
		most--
	}
	shown := slices.Clone(players[:min(len(players), most)])
	if own := slices.IndexFunc(players, func(p view.Player) bool { return p.ID == d.View.Self }); own >= most {
		shown[most-1] = players[own] // The player's own row is always among them.
	}
	rows := len(shown)
	if counted {
		rows++
	}
	c.Reveal("roster", wanted && (rows > 0 || head > 0), func(float64) {
		names := 0.0
		for _, p := range shown {
			names = max(names, c.Width(p.Name, ui.Body.Sized(14)))
		}
		const besides = 136 // what a row needs beside its name
		r := column.CutRight(c.Ease("roster width", min(zoom*max(names+besides, 200), RosterWidth(d))))
		r.H = c.Ease("roster height", head+float64(rows)*row+14)
		height = r.H
		d.Occupy("roster", r, func() {
			c.Fill(r, ui.Corner, ui.Glass.Fade(0.62))
			r = r.Inset(12, 7)
			if head > 0 {
				score(d, r.CutTop(head).Inset(0, 2))
			}
			for line, p := range shown {
				at := c.Ease("roster "+string(p.ID[:]), float64(line))
				rank := 1 + slices.IndexFunc(players, func(q view.Player) bool { return q.Points == p.Points }) // equals share one
				drawRosterRow(d, ui.Rect{X: r.X, Y: r.Y + at*row, W: r.W, H: row}, &p, rank)
			}
			if counted {
				c.Text(r.CutBottom(row), lang.T("and %d more", len(players)-len(shown)), ui.Small.Sized(13*zoom).Righted())
			}
		})
	})
	return height
}

func drawRosterRow(d *hud.Display, r ui.Rect, p *view.Player, rank int) {
	c, zoom := d.UI, r.H/rosterRow
	style := ui.Body.Sized(14 * zoom)
	if p.ID == d.View.Self {
		style = style.Strong()
		if len(d.People()) > 1 || d.InRound {
			c.Fill(r.Inset(-6, 0), 10, ui.Foam.Fade(0.12))
		}
	} else if p.Wild || p.Watching || p.Silent || p.Away {
		style.Colour = ui.Mist
	}
	score := p.Pellets
	if d.InRound {
		score = p.Points
		if first := r.CutLeft(18 * zoom); p.Team != pond.NoTeam {
			c.Icon(modes.TeamSign(p.Team), first.Centre(), 15*zoom, modes.TeamColour(p.Team))
		} else {
			c.Text(first, strconv.Itoa(rank), ui.Small.Sized(12*zoom).Centred())
		}
		r.CutLeft(3)
	} else {
		drawReadiness(d, r.CutRight(16), p)
		r.CutRight(ui.Gap)
	}
	c.Icon(ui.Fish, r.CutLeft(18*zoom).Centre(), 18*zoom, hud.ColourOf(p.Look))
	r.CutLeft(6)
	r.CutRight(c.Text(r, strconv.Itoa(score), style.Righted()).W + ui.Gap)
	if p.Assisted {
		c.Icon(ui.Lifebuoy, r.CutRight(18*zoom).Centre(), 14*zoom, ui.Mist)
	}
	if d.InRound { // when a crown would be taken for the winner's
		c.Text(r, p.Name, style)
	} else {
		drawName(d, r, p, style)
	}
}

func drawReadiness(d *hud.Display, r ui.Rect, p *view.Player) {
	switch c := d.UI; {
	case p.Silent:
		c.Icon(ui.Warning, r.Centre(), 15, ui.Coral)
	case p.Ready:
		c.Icon(ui.Check, r.Centre(), 14, ui.Mint)
	default:
		c.Bar(r.Middle(r.W, 4), p.Progress, ui.Gold)
	}
}
