// Package round shows a round from its options and its Start button to its last second.
package round

import (
	"slices"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The Card shows the song that is on or is next, and Start.
type Card struct {
	Options        hud.Sheet
	Podium         hud.Sheet
	start, playing ui.Rect // where each last was, to fade out there
}

// CardHeight is the height that a Card needs.
const CardHeight = 60

// Draw draws the card in r, or fades it out if r is empty.
func (k *Card) Draw(d *hud.Display, r ui.Rect) {
	c, shown := d.UI, !r.Empty()
	if shown && d.InRound {
		k.playing = r
	} else if shown {
		k.start = r
	}
	c.Reveal("start card", shown && !d.InRound, func(away float64) { k.drawStart(d, k.start.Shift(0, 12*away)) })
	c.Reveal("playing card", shown && d.InRound, func(away float64) { drawPlaying(d, k.playing.Shift(0, 12*away)) })
}

func (k *Card) drawStart(d *hud.Display, r ui.Rect) {
	c, v := d.UI, d.View
	mode := modes.Of(v.NextMode())
	how := ui.Button{ID: "How to play", Label: mode.Name.Local(), Icon: mode.Icon, Tip: lang.T("Choose how to play"), Key: 'h'}
	if r.W < 450 {
		how.Label = ""
	}
	title, under := v.Next, lang.T("Next: %v", mode.Name)
	if how.Label != "" {
		under = lang.T("Next song")
	}
	switch waiting, playingOn := hud.WaitingFor(d), v.Round.Phase != view.Idle; {
	case playingOn && v.Leads(): // Start is beside it, and begins another song.
		title, under = v.Round.Track.Title, lang.T("Next: %s", v.Next)
	case playingOn:
		title, under = v.Round.Track.Title, lang.T("Playing, %s left", hud.Clock(v.Round.Ends-max(v.Time, v.Round.Starts)))
	case v.Match.Open() && !slices.ContainsFunc(d.People(), func(p view.Player) bool { return !p.Ready }):
		under = hud.MatchLine(d)
	case waiting != "":
		under = waiting
	}
	start, press := StartButton(d, lang.T("Start"))
	if !v.Leads() && r.W < 560 {
		start.Label = ""
	}
	width := max(c.Width(title, ui.Body), c.Width(under, ui.Small), 110) + ui.ButtonWidth(c, how) + 36
	width += ui.ButtonWidth(c, start) + 12
	cover := v.Songs.Next.Cover
	if v.Round.Phase != view.Idle {
		cover = v.Songs.On.Cover
	}
	if d.Compact() {
		cover = nil
	}
	if cover != nil {
		width += CardHeight - 12
	}
	if v.Result != nil {
		width += ui.Row
	}
	if d.Narrow() {
		width = r.W
	}
	r = r.CutRight(c.Ease("card width", min(width, r.W)))
	d.Occupy("card", r, func() {
		c.Pane(r, CardHeight/2)
		r = r.Inset(10, 10)
		if ui.DrawButtonRight(c, &r, start) {
			d.Do(press)
		}
		results := ui.Button{Icon: ui.Podium, Tip: lang.T("The last round's results"), Tone: ui.Bare}
		if v.Result != nil && ui.DrawButton(c, r.CutRight(ui.Row).Middle(ui.Row, ui.Row), results) {
			d.Open(k.Podium)
		}
		if ui.DrawButton(c, r.CutLeft(max(r.H, ui.ButtonWidth(c, how))), how) {
			d.Open(k.Options)
		}
		r.CutLeft(8)
		if cover != nil {
			hud.DrawCover(d, r.CutLeft(r.H), cover)
			r.CutLeft(8)
		}
		r.CutRight(4)
		c.Text(r.CutBottom(18), under, ui.Small.DownTo(11))
		c.Text(r, title, ui.Body)
	})
}

// StartButton returns the button that starts the next song, and what a press asks for. While
// a friend is not ready it is Start anyway, and for anybody but the leader it opens a vote.
func StartButton(d *hud.Display, label string) (b ui.Button, press intent.Intent) {
	v := d.View
	b = ui.Button{ID: label, Label: label, Icon: ui.Play, Tone: ui.Primary, Key: 'g', Tip: modes.Of(v.NextMode()).About.Local()}
	anyway := slices.ContainsFunc(d.People(), func(p view.Player) bool { return !p.Ready })
	switch b.Off = v.Time < v.CeremonyEnds; {
	case !v.Leads():
		ask := lang.T("Ask to start")
		return ui.Button{ID: ask, Label: ask, Icon: ui.Play, Key: 'g', Tip: lang.T("Ask to start, by a vote"), Off: b.Off, On: slices.Contains(v.Vote.For, v.Self)}, intent.Order{Verb: wire.VoteStart}
	case anyway && len(d.People()) == 1: // There is nobody to wait for but the song itself, which fades in.
		b.Tip = ""
	case anyway:
		b.Label, b.Icon, b.Tone, b.Tip = lang.T("Start anyway"), nil, ui.Plain, lang.T("Friends who lack the song hear it as soon as it arrives")
	}
	return b, intent.Start{Anyway: anyway}
}

// DrawPause cuts the leader's button that pauses the song, or resumes it, off the right of row.
func DrawPause(d *hud.Display, row *ui.Rect) {
	verb := wire.Pause
	b := ui.Button{ID: "Pause", Icon: ui.Pause, Tip: lang.T("Pause for everybody"), Tone: ui.Bare, Key: 'u'}
	if d.View.Round.Paused {
		verb, b.Icon, b.Tip = wire.Resume, ui.Play, lang.T("Resume")
	}
	if d.View.Leads() && ui.DrawButton(d.UI, row.CutRight(ui.Row-6).Middle(ui.Row, ui.Row).Shift(3, 0), b) {
		d.Do(intent.Order{Verb: verb})
	}
}

func drawPlaying(d *hud.Display, r ui.Rect) {
	const lastCall = 10 * time.Second
	c, v := d.UI, d.View
	r = r.CutBottom(min(r.H, 52))
	r = r.CutRight(min(r.W, 340))
	left, style := v.Round.Ends-max(v.Time, v.Round.Starts), ui.Body.Sized(min(22, r.H/2)).Strong().Righted()
	if left < lastCall {
		style.Colour, style.Swell = ui.Gold, 0.25*hud.Settling(time.Second-left%time.Second, 400*time.Millisecond)
	}
	d.Occupy("card", r, func() {
		c.Fill(r, ui.Corner, ui.Glass.Fade(0.62))
		r = r.Middle(r.W-30, min(r.H-6, 38))
		if r.W > 200 {
			DrawPause(d, &r)
		}
		c.Text(r.CutRight(3*style.Size), hud.Clock(left), style)
		if cover := v.Songs.On.Cover; cover != nil && !d.Narrow() {
			hud.DrawCover(d, r.CutLeft(r.H).Shift(-6, 0), cover)
			r.CutLeft(2)
		}
		bar := r.CutBottom(r.H / 3)
		c.Bar(bar.Middle(bar.W, 4), hud.Played(d), ui.Gold)
		title, small := hud.Facts(v.Round.Track.Title, v.Songs.On.Artist), ui.Body.Sized(14)
		if c.Width(title, small) > r.W {
			title = v.Round.Track.Title
		}
		c.Text(r, title, small)
	})
}
