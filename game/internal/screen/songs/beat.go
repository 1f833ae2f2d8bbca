package songs

import (
	"math"
	"slices"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
	"shoal/sound/song"
)

// The beatSheet lets a song's owner fix its beat by ear, while a click marks each one.
type beatSheet struct {
	asked bool // the room has been told that it is open
	taps  []time.Duration
	tap   tapButton
}

func (b *beatSheet) drawButton(d *hud.Display, r ui.Rect) {
	if ui.DrawButton(d.UI, r, ui.Button{Icon: ui.Metronome, Tip: lang.T("Fix the beat"), Tone: ui.Bare}) {
		d.Open(b)
	}
}

func (b *beatSheet) follow(d *hud.Display) {
	if d.Sheet == b && d.CountingIn() {
		d.CloseSheet()
	}
	if open := d.Sheet == b; open != b.asked {
		*b = beatSheet{asked: open}
		d.Do(intent.FixBeat{On: open})
	}
}

func (*beatSheet) Size(d *hud.Display) (w, h float64) {
	if d.Narrow() {
		return 480, 380
	}
	return 480, max(336, min(356, hud.Tallest(d)))
}

func (b *beatSheet) Draw(d *hud.Display, r ui.Rect) {
	c, fix := d.UI, d.View.Songs.Fix
	hud.SheetHeading(d, &r, lang.T("Fix the beat"))
	footer := r.CutBottom(ui.Row)
	if fix != nil {
		b.drawFix(d, r, fix)
		if ui.DrawButtonLeft(c, &footer, ui.Button{Label: lang.T("Reset"), Tip: lang.T("Back to the beat that Shoal found"), Off: !fix.Changed}) {
			d.Do(intent.Retime{How: intent.AsFound})
		}
	} else if !d.View.Songs.Fixable {
		c.Paragraph(&r, lang.T("That song is over. Only a song of your own can be fixed, while it is on or is next."), ui.Body.In(ui.Mist))
	}
	if ui.DrawButton(c, footer.CutRight(110), ui.Button{Label: lang.T("Done"), Tone: ui.Primary}) || d.DefaultPressed() {
		d.CloseSheet()
	}
	if fix != nil && fix.Changed {
		c.Text(footer, d.BySize(lang.T("Kept for this song"), lang.T("Kept")), ui.Small.In(ui.Mint))
	}
}

func (b *beatSheet) drawFix(d *hud.Display, r ui.Rect, fix *view.BeatFix) {
	c, at := d.UI, d.Frame.Time-fix.Starts
	advice, style := lang.T("The click should fall where you would clap or step. If it does not, move it, or tap the beat yourself."), ui.Body.In(ui.Mist)
	if d.Settings.Muted || d.SoundTrouble != nil {
		advice, style.Colour = lang.T("This machine is silent, so there is nothing to hear. Unmute it, or check its sound device."), ui.Coral
	}
	c.Paragraph(&r, advice, style)

	r.CutBottom(2 * ui.Gap)
	b.drawTap(d, r.CutBottom(48), at)
	r.CutBottom(ui.Gap)
	row := r.CutBottom(ui.Row)
	for i, way := range [...]struct {
		label, tip string
		how        intent.Retiming
	}{
		{d.BySize(lang.T("Shift half a beat"), lang.T("Shift")), lang.T("The click falls between the beats"), intent.Shifted},
		{lang.T("Halve"), lang.T("The click is twice as fast as the beat"), intent.Halved},
		{lang.T("Double"), lang.T("The click is half as fast as the beat"), intent.Doubled},
	} {
		if ui.DrawButton(c, row.Column(i, 3, ui.Gap), ui.Button{ID: way.tip, Label: way.label, Tip: way.tip}) {
			d.Do(intent.Retime{How: way.how})
		}
	}
	r = r.Middle(r.W, 56)
	c.Text(r.CutBottom(20), hud.Facts(lang.T("%d beats a minute", int(math.Round(fix.Chart.BPM))), fix.Title), ui.Small.Centred())
	drawBar(d, r, fix.Chart, at)
}

// drawTap applies the taps once there are enough, or the player has stopped.
func (b *beatSheet) drawTap(d *hud.Display, r ui.Rect, at time.Duration) {
	if b.tap.draw(d, r, len(b.taps)) {
		b.taps = append(b.taps, at)
	}
	if n := len(b.taps); n == enoughTaps || b.tap.stopped(d) {
		if n >= song.LeastTaps {
			d.Do(intent.Retime{How: intent.Tapped, Taps: b.taps})
		}
		b.taps = nil
	}
}

// drawBar draws a pearl for each beat of the bar, and lights the one that was last heard.
func drawBar(d *hud.Display, r ui.Rect, chart *song.Chart, at time.Duration) {
	const most, spacing = 7, 40
	next, _ := slices.BinarySearch(chart.Beats, at)
	bar, _ := slices.BinarySearch(chart.Downbeats, next)
	first, beats := 0, 4
	if bar > 0 {
		first = chart.Downbeats[bar-1]
	}
	if bar > 0 && bar < len(chart.Downbeats) {
		beats = min(chart.Downbeats[bar]-first, most)
	}
	for i := range beats {
		centre, lit := r.Centre().Add(ui.Point{X: spacing * (float64(i) - float64(beats-1)/2)}), 0.0
		if next > 0 && (next-1-first)%beats == i {
			lit = hud.Settling(at-chart.Beats[next-1], 450*time.Millisecond)
		}
		drawPearl(d, centre, lit)
	}
}

func drawPearl(d *hud.Display, centre ui.Point, lit float64) {
	d.UI.Glow(ui.Around(centre, 20, 20), 10, 10, ui.Gold.Fade(0.5*lit))
	d.UI.Dot(centre, 7+4*lit, ui.Foam.Fade(0.2).Mix(ui.Gold, lit))
}
