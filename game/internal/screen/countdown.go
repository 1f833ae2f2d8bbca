package screen

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// drawCountdown counts the seconds to a round, and uses them to give its rules.
func drawCountdown(d *display) {
	c, round := d.ui, d.View.Round
	left, words := round.Starts-d.View.Time, wordsFor(round.Mode)
	const ring, width, height = 160, 300, 76 + 3*tipRow
	whole := c.Safe().Middle(width, ring+ui.Gap+height).Shift(0, -24)
	text := whole
	dial := text.CutTop(ring)
	text.CutTop(ui.Gap)
	if c.Safe().H < 520 {
		whole = c.Safe().Middle(ring+margin+width, height).Shift(0, -12)
		text = whole
		dial = text.CutLeft(ring)
		text.CutLeft(margin)
	}
	c.Reveal("countdown", d.countingIn() && !d.chatting && d.drawer == nil, func(float64) {
		d.taken = append(d.taken, whole)
		drawCount(d, dial.Centre(), max(left, 1))
		c.Fill(text, 20, ui.Glass.Fade(0.72))
		text = text.Inset(18, 8)
		c.Text(text.CutTop(32), round.Track.Title, c.Shrunk(round.Track.Title, ui.Heading.Sized(24).Centred(), text.W, 16))
		about := facts(words.name, cmp.Or(matchLine(d), count(round.Players, "player")), best(d, round.Track))
		c.Text(text.CutTop(22), about, c.Shrunk(about, ui.Body.Sized(14).In(ui.Mist).Centred(), text.W, 10))
		text.CutTop(6)
		tips := words.tips
		if team := d.player(d.View.Self).Team; team != pond.NoTeam {
			tips[0] = tip{teamSign(team), fmt.Sprintf("You score in the %v's clam", team)}
		} else if round.Mode == pond.Feast {
			tips[0] = tip{ui.Dart, "A dash on the beat is free"}
		}
		for _, t := range tips {
			row := text.CutTop(tipRow)
			c.Icon(t.icon, row.CutLeft(22).Centre(), 20, ui.Gold)
			row.CutLeft(ui.Gap)
			c.Text(row, t.text, ui.Body)
		}
	})
	const shoutFor = 1100 * time.Millisecond
	if d.feasting && left <= 0 && -left < shoutFor {
		style := c.Shrunk(words.shout, ui.Heading.Sized(76).In(ui.Gold.Fade(fading(-left, shoutFor))).Centred().Afloat(), 320, 30)
		style.Swell = -0.35 * settling(-left, 500*time.Millisecond)
		c.Text(c.Safe().Middle(330, 90).Shift(0, -40), words.shout, style)
	}
	if d.View.Me.Life == view.Reviving {
		c.Text(c.Safe().Middle(330, 30), "Starved! Back as a fry...", ui.Heading.Centred().Afloat())
	}
}

const tipRow = 28

// drawCount draws the seconds that are left, in a ring of bubbles that burst one by one.
func drawCount(d *display, centre ui.Point, left time.Duration) {
	const bubbles, radius, whole = 40, 72, 5 * time.Second
	c := d.ui
	c.Dot(centre, radius-12, ui.Glass.Fade(0.6))
	for i := range bubbles {
		there := max(0, min(bubbles*float64(left)/float64(whole)-float64(i), 1))
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / bubbles)
		c.Dot(centre.Add(ui.Point{X: radius * sin, Y: -radius * cos}), 3, ui.Foam.Fade(0.2).Mix(ui.Gold, there))
	}
	rounded := (left + time.Second - 1).Truncate(time.Second)
	style := ui.Heading.Sized(76).Centred()
	style.Swell = 0.3 * settling(rounded-left, 400*time.Millisecond)
	c.Text(ui.Around(centre, 2*radius, 2*radius), strconv.Itoa(int(rounded.Seconds())), style)
}
