package round

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// DrawCountdown counts the seconds to a round, and uses them to give its rules.
func DrawCountdown(d *hud.Display) {
	c, round := d.UI, d.View.Round
	left, words := round.Starts-d.View.Time, modes.Of(round.Mode)
	const ring, width, height = 160, 300, 76 + 3*tipRow
	whole := c.Safe().Middle(width, ring+ui.Gap+height).Shift(0, -24)
	text := whole
	dial := text.CutTop(ring)
	text.CutTop(ui.Gap)
	if c.Safe().H < 520 && !d.Narrow() {
		whole = c.Safe().Middle(ring+hud.Margin+width, height).Shift(0, -12)
		text = whole
		dial = text.CutLeft(ring)
		text.CutLeft(hud.Margin)
	}
	c.Reveal("countdown", d.CountingIn() && !d.Chatting && d.Drawer == nil, func(float64) {
		d.Taken = append(d.Taken, whole)
		drawCount(d, dial.Centre(), max(left, 1))
		c.Fill(text, 20, ui.Glass.Fade(0.72))
		text = text.Inset(18, 8)
		c.Text(text.CutTop(32), round.Track.Title, ui.Heading.Sized(24).Centred().DownTo(16))
		about := hud.Facts(words.Name.Local(), cmp.Or(hud.MatchLine(d), lang.T("%d players", round.Players)), hud.Best(d, round.Track))
		c.Text(text.CutTop(22), about, ui.Body.Sized(14).In(ui.Mist).Centred().DownTo(10))
		text.CutTop(6)
		tips := words.Tips
		if team := d.Player(d.View.Self).Team; team != pond.NoTeam {
			tips[0], tips[1] = modes.Tip{Icon: modes.TeamSign(team), Text: lang.M("You are in %v", modes.TeamName(team))}, tips[0]
		}
		for _, t := range tips {
			row := text.CutTop(tipRow)
			c.Icon(t.Icon, row.CutLeft(22).Centre(), 20, ui.Gold)
			row.CutLeft(ui.Gap)
			c.Text(row, t.Text.Local(), ui.Body)
		}
	})
	const shoutFor = 1100 * time.Millisecond
	if d.InRound && left <= 0 && -left < shoutFor {
		style := ui.Heading.Sized(76).In(ui.Gold.Fade(hud.Fading(-left, shoutFor))).Centred().Shadowed().DownTo(30)
		style.Swell = -0.35 * hud.Settling(-left, 500*time.Millisecond)
		c.Text(c.Safe().Middle(min(330, c.Safe().W), 90).Shift(0, -40), words.Shout.Local(), style)
	}
	drawPause(d)
	if d.View.Me.Life == view.Reviving {
		r := c.Safe().Middle(min(330, c.Safe().W-2*hud.Margin), 30)
		d.Taken = append(d.Taken, r)
		c.Text(r, lang.T("Starved! You are back in a moment"), ui.Heading.Centred().Shadowed().DownTo(12))
	}
}

// drawPause shows, where every player is looking, that the round is paused, and then counts to its resumption.
func drawPause(d *hud.Display) {
	c, round := d.UI, d.View.Round
	centre, free := c.Safe().Centre(), d.InRound && !d.CountingIn() && !d.Chatting && d.Drawer == nil
	c.Reveal("paused", free && round.Paused, func(float64) {
		c.Dot(centre, 48, ui.Glass.Fade(0.6))
		c.Icon(ui.Pause, centre, 56, ui.Foam)
	})
	c.Reveal("resuming", free && round.Resumes > d.View.Time, func(float64) {
		d.Taken = append(d.Taken, ui.Around(centre, 120, 120))
		drawCount(d, centre, max(round.Resumes-d.View.Time, 1))
	})
}

const tipRow = 28

// drawCount draws the seconds that are left, in a ring of bubbles that burst one by one.
func drawCount(d *hud.Display, centre ui.Point, left time.Duration) {
	const bubbles, radius, whole = 40, 72, 5 * time.Second
	c := d.UI
	c.Dot(centre, radius-12, ui.Glass.Fade(0.6))
	for i := range bubbles {
		there := max(0, min(bubbles*float64(left)/float64(whole)-float64(i), 1))
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / bubbles)
		c.Dot(centre.Add(ui.Point{X: radius * sin, Y: -radius * cos}), 3, ui.Foam.Fade(0.2).Mix(ui.Gold, there))
	}
	rounded := (left + time.Second - 1).Truncate(time.Second)
	style := ui.Heading.Sized(76).Centred()
	style.Swell = 0.3 * hud.Settling(rounded-left, 400*time.Millisecond)
	c.Text(ui.Around(centre, 2*radius, 2*radius), strconv.Itoa(int(rounded.Seconds())), style)
}
