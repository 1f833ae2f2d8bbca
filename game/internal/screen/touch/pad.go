package touch

import (
	"math"
	"slices"
	"strconv"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// DrawPad draws all that a controller shows of the game: the player's koi, in its
// colour and under its name as the big screen has them, the beat, and the score.
func DrawPad(d *hud.Display, r ui.Rect) {
	c, me := d.UI, d.Player(d.View.Self)
	var dial ui.Rect
	if d.Narrow() {
		dial = r.CutTop(r.H - padFacts)
	} else {
		dial = r.CutLeft(0.45 * r.W)
		r = r.Middle(r.W, padFacts)
	}
	drawDial(d, dial, me)
	name := r.CutTop(32)
	style := ui.Body.Sized(19).In(ui.Deep).Strong().Centred()
	name = name.Middle(min(name.W, c.Width(me.Name, style)+32), name.H)
	c.Fill(name, name.H/2, hud.TagColour(me.Look))
	c.Text(name.Inset(16, 0), me.Name, style)

	score, state := padScore(d, me)
	c.Text(r.CutTop(46), strconv.Itoa(score), ui.Heading.Sized(38).Centred())
	c.Text(r.CutTop(22), state, ui.Body.In(ui.Mist).Centred())
	row := r.CutBottom(ui.Row)
	row = row.Middle(min(row.W, 330), row.H)
	find := ui.Button{Label: lang.T("Find my koi"), Off: len(d.View.Screens) == 0 || d.Frame.FishOf(me.ID) == nil}
	if ui.DrawButton(c, row.Column(0, 2, ui.Gap), find) {
		d.Do(intent.Emote{Emote: wire.Here})
	}
	// In a round, a thumb that lands here means to steer.
	if ui.DrawButton(c, row.Column(1, 2, ui.Gap), ui.Button{Label: lang.T("Show the pond"), Off: d.InRound && len(d.View.Screens) > 0}) {
		d.Pad = false
	}
}

// padFacts is the height of what is written beside the koi.
const padFacts = 32 + 46 + 22 + 6 + ui.Row

// padScore returns the player's points or pellets, and the line to put under them.
func padScore(d *hud.Display, me view.Player) (score int, state string) {
	score, state = me.Pellets, lang.T("Slide a thumb anywhere to steer")
	if d.InRound {
		ranked := hud.Ranked(d)
		place := 1 + slices.IndexFunc(ranked, func(p view.Player) bool { return p.Points == me.Points })
		score, state = me.Points, lang.T("Place %d of %d", place, len(ranked))
	}
	switch {
	case len(d.View.Screens) == 0:
		state = lang.T("No big screen is in this room")
	case d.InRound && me.Team != pond.NoTeam:
		state = modes.TeamName(me.Team).Local()
	case hud.Hungry(d):
		state = hud.Capital(lang.T("hungry!"))
	}
	return score, state
}

// drawDial draws the koi in a disc of its colour, on which a ring closes with each beat.
func drawDial(d *hud.Display, r ui.Rect, me view.Player) {
	c, centre, beat := d.UI, r.Centre(), d.Frame.Beat
	reach := min(r.W, r.H)/2 - 4
	radius := math.Round(0.74 * reach)
	disc := ui.Around(centre, 2*radius, 2*radius)
	c.Dot(centre, radius, ui.Glass.Mix(hud.ColourOf(me.Look), 0.22))
	c.Outline(disc, radius, 5, hud.ColourOf(me.Look).Mix(ui.Foam, d.Beat()))
	c.Picture(disc.Inset(0.16*radius, 0), d.Portrait(me.Look))
	if d.InRound && me.Team != pond.NoTeam {
		c.Icon(modes.TeamSign(me.Team), centre.Add(ui.Point{Y: 0.65 * radius}), 0.4*radius, modes.TeamColour(me.Team))
	}
	if !beat.Shown {
		return
	}
	const dots = 24
	toGo := beat.Next.Seconds() / (beat.Since + beat.Next).Seconds()
	for i := range dots {
		c.Dot(centre.Add(pond.Polar(2*math.Pi*float64(i)/dots, radius+(reach-radius)*toGo)), 2.5, ui.Foam.Fade(0.7))
	}
}
