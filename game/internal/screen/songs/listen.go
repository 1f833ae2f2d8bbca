package songs

import (
	"math"
	"math/cmplx"
	"runtime"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound/listen"
)

// The ListenSheet lets the leader listen along and correct the beat, and anybody else say how late they hear it.
type ListenSheet struct {
	takingOver bool // the leader wants to listen in place of another player
	tap        tapButton
	taps       int
	phase      complex128 // the sum of the taps' places in the beat, each as a point on a circle
}

// follow closes the sheet when a round is about to begin.
func (s *ListenSheet) follow(d *hud.Display) {
	if d.Sheet == s && d.CountingIn() {
		d.CloseSheet()
	}
	s.takingOver = s.takingOver && d.Sheet == s
}

// offered reports whether the sheet has anything for this player.
func (*ListenSheet) offered(d *hud.Display) bool {
	return d.View.Leads() || d.View.Live.Listener != link.ID{} || d.View.Live.Source != 0
}

// Size implements hud.Sheet.
func (*ListenSheet) Size(d *hud.Display) (w, h float64) {
	if d.Narrow() {
		return 480, 400
	}
	return 520, max(316, min(356, hud.Tallest(d)))
}

// Draw implements hud.Sheet.
func (s *ListenSheet) Draw(d *hud.Display, r ui.Rect) {
	c, live := d.UI, d.View.Live
	hud.SheetHeading(d, &r, lang.T("Listen along"))
	footer := r.CutBottom(ui.Row)
	r.CutBottom(2 * ui.Gap)
	if s.taps == enoughTaps || s.tap.stopped(d) {
		s.taps, s.phase = 0, 0
	}
	switch {
	case live.Source != 0:
		s.drawListening(d, r)
		if ui.DrawButtonLeft(c, &footer, ui.Button{Label: lang.T("Stop listening")}) {
			d.Do(intent.Listen{})
		}
	case live.Listener != link.ID{} && live.Listener != d.View.Self && !s.takingOver:
		s.drawDelay(d, r)
		if d.View.Leads() && len(live.Sources) > 0 && ui.DrawButtonLeft(c, &footer, ui.Button{Label: lang.T("Listen here")}) {
			s.takingOver = true
		}
	default:
		drawSources(d, r)
	}
	if ui.DrawButton(c, footer.CutRight(110), ui.Button{Label: lang.T("Done"), Tone: ui.Primary}) || d.DefaultPressed() {
		d.CloseSheet()
	}
}

func adviceStyle(d *hud.Display) ui.Style {
	if d.Compact() {
		return ui.Body.In(ui.Mist).Sized(14)
	}
	return ui.Body.In(ui.Mist)
}

func drawSources(d *hud.Display, r ui.Rect) {
	c, live := d.UI, d.View.Live
	advice, style := lang.T("Play music in any other program, and the room plays to its beat. No sound is sent or stored."), adviceStyle(d)
	if live.Failure != nil {
		advice, style.Colour = hud.Sentence(live.Failure), ui.Coral
	}
	c.Paragraph(&r, advice, style)
	r.CutTop(ui.Gap)
	if len(live.Sources) == 0 {
		c.Paragraph(&r, lang.T("This page cannot listen. Pass the lead to somebody who runs Shoal on a computer."), style.In(ui.Coral))
	}
	for _, source := range live.Sources {
		id, name, about := "Microphone", lang.T("Microphone"), lang.T("For music that plays in the room")
		if source == listen.Speakers {
			id, name, about = "Speakers", lang.T("This computer's sound"), lang.T("Whatever it plays, on speakers or headphones")
		}
		if source == listen.Speakers && runtime.GOOS == "js" {
			name, about = lang.T("Another tab"), lang.T("Choose the music's tab, and share its audio")
		}
		if hud.ButtonSetting(d, &r, ui.Button{ID: id, Label: lang.T("Listen"), Off: !d.View.Leads()}, name, about) {
			d.Do(intent.Listen{Source: source})
		}
	}
}

func (s *ListenSheet) drawListening(d *hud.Display, r ui.Rect) {
	c, playing := d.UI, d.View.Live.State == listen.Playing
	advice := lang.T("Play some music. Its beat is found in a few seconds.")
	if playing {
		advice = lang.T("Start plays a round to this music. If the pearl is not on the beat, tap it yourself.")
	}
	c.Paragraph(&r, advice, adviceStyle(d))
	if s.tap.draw(d, r.CutBottom(48), s.taps) {
		s.taps++
		d.Do(intent.TapBeat{})
	}
	r.CutBottom(ui.Gap)
	halve, double := cutPair(&r)
	if ui.DrawButton(c, halve, ui.Button{Label: lang.T("Halve"), Off: !playing}) {
		d.Do(intent.ScaleBeat{By: 0.5})
	}
	if ui.DrawButton(c, double, ui.Button{Label: lang.T("Double"), Off: !playing}) {
		d.Do(intent.ScaleBeat{By: 2})
	}
	drawLiveBeat(d, r)
}

// cutPair cuts a row off the bottom of r, for two controls.
func cutPair(r *ui.Rect) (left, right ui.Rect) {
	row := r.CutBottom(ui.Row)
	return row.Column(0, 2, ui.Gap), row.Column(1, 2, ui.Gap)
}

func (s *ListenSheet) drawDelay(d *hud.Display, r ui.Rect) {
	c, live, beat := d.UI, d.View.Live, d.Frame.Beat
	c.Paragraph(&r, lang.T("If you hear the music late, as on a call, tap along with it. Your beat moves to match."), adviceStyle(d))
	if period := beat.Since + beat.Next; s.tap.draw(d, r.CutBottom(48), s.taps) && live.State == listen.Playing && period > 0 {
		s.phase += cmplx.Rect(1, 2*math.Pi*float64(beat.Since)/float64(period))
		if s.taps++; s.taps == enoughTaps {
			d.Do(intent.HearLate{By: tappedDelay(live.Late, period, s.phase)})
		}
	}
	r.CutBottom(ui.Gap)
	delay, reset := cutPair(&r)
	c.Text(delay, lang.T("Delay: %s", hud.Milliseconds(live.Late)), ui.Body.Centred())
	if ui.DrawButton(c, reset, ui.Button{Label: lang.T("Reset"), Off: live.Late == 0}) {
		d.Do(intent.HearLate{})
	}
	drawLiveBeat(d, r)
}

// tappedDelay returns the delay that puts the beat on some taps. Taps cannot tell
// one beat from the next, so it is less than a period; and people tap a little early.
func tappedDelay(present, period time.Duration, phase complex128) time.Duration {
	const early = 60 * time.Millisecond
	delay := present + time.Duration(float64(period)*cmplx.Phase(phase)/(2*math.Pi))
	return max((delay+period+early)%period-early, 0).Round(time.Millisecond)
}

// drawLiveBeat lights a pearl on each beat, over a line that says what is heard.
func drawLiveBeat(d *hud.Display, r ui.Rect) {
	c := d.UI
	r = r.Middle(r.W, min(r.H, 60))
	c.Text(r.CutBottom(20), liveStatus(d), ui.Small.Centred())
	lit := 0.0
	if d.View.Live.State == listen.Playing {
		beat := d.Frame.Beat
		lit = hud.Settling(beat.Since, beat.Since+beat.Next+1)
	}
	drawPearl(d, r.Centre(), lit)
}

func liveStatus(d *hud.Display) string {
	switch live := d.View.Live; live.State {
	case listen.Playing:
		return lang.T("%d beats a minute", int(math.Round(live.BPM)))
	case listen.Paused:
		return lang.T("The music is paused")
	}
	return lang.T("No music yet")
}

// DrawMark shows, at the top left of r, that this machine is listening. A press opens the sheet.
func (s *ListenSheet) DrawMark(d *hud.Display, r *ui.Rect) {
	if d.View.Live.Source == 0 {
		return
	}
	b := ui.Button{ID: "Listening", Label: d.BySize(lang.T("Listening"), ""), Icon: ui.Microphone, Tip: liveStatus(d), Tone: ui.Floating}
	place := r.CutTop(ui.Row)
	place = place.CutLeft(ui.ButtonWidth(d.UI, b))
	r.CutTop(ui.Gap)
	d.Taken = append(d.Taken, place)
	if ui.DrawButton(d.UI, place, b) {
		d.Open(s)
	}
	d.UI.Dot(ui.Point{X: place.Right() - 5, Y: place.Y + 5}, 4.5, ui.Coral)
}

// DrawSmallMark stands in for the mark while the corners are hidden.
func DrawSmallMark(d *hud.Display) {
	if d.View.Live.Source != 0 {
		at := ui.Point{X: d.UI.Safe().Right() - 16, Y: d.UI.Safe().Y + 14}
		d.UI.Dot(at, 11, ui.Coral)
		d.UI.Icon(ui.Microphone, at, 14, ui.Deep)
	}
}
