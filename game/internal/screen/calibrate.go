package screen

import (
	"fmt"
	"math"
	"time"

	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
)

func nudgeText(nudge time.Duration) string {
	if nudge > 0 {
		return "+" + milliseconds(nudge)
	}
	return milliseconds(nudge)
}

func (s *Screen) drawNudge(r ui.Rect) {
	const most = float64(profile.MaxNudge / time.Millisecond)
	was := float64(s.settings.Nudge) / float64(time.Millisecond)
	if now := s.ui.Slider("latency", r, was, ui.Range{Least: -most, Most: most, Step: 5}); now != was {
		s.settings.Nudge = time.Duration(now) * time.Millisecond
	}
}

func (s *Screen) drawCalibration(r ui.Rect) {
	c := s.ui
	s.sheetHeading(&r, "Calibrate your speaker")
	advice, style := "Every machine is clicking in step. Move the slider until yours and a friend's sound as one, "+
		"or until you hear the click as the pearl passes the middle. Bluetooth is often +150 to +250 ms.", ui.Body.In(ui.Mist)
	if s.settings.Muted || s.SoundTrouble != nil {
		advice, style.Colour = "This machine is silent, so there is no click to hear. Unmute it (M), or check its sound device.", ui.Coral
	}
	text := r.CutTop(3*style.Leading() + ui.Gap)
	c.Paragraph(&text, advice, style)
	s.drawPendulum(r.CutTop(76))
	c.Text(r.CutTop(40), nudgeText(s.settings.Nudge), ui.Heading.Sized(26).Centred())
	row := r.CutTop(ui.Row)
	step := func(r ui.Rect, icon *ui.Icon, by time.Duration) {
		if c.Button(r, ui.Button{Icon: icon, Tip: fmt.Sprintf("%+d ms", by.Milliseconds())}) {
			s.settings.Nudge = max(-profile.MaxNudge, min(s.settings.Nudge+by, profile.MaxNudge))
		}
	}
	step(row.CutLeft(ui.Row), ui.Previous, -time.Millisecond)
	later := row.CutRight(ui.Row)
	s.drawNudge(row.Inset(10, 0))
	step(later, ui.Next, time.Millisecond)
	buttons := r.CutBottom(ui.Row)
	if c.ButtonLeft(&buttons, ui.Button{Label: "Reset", Off: s.settings.Nudge == 0}) {
		s.settings.Nudge = 0
	}
	if c.Button(buttons.CutRight(120), ui.Button{Label: "Done", Tone: ui.Primary}) || s.defaulted() {
		s.open(noSheet)
	}
}

// drawPendulum swings a pearl through the middle on each whole second of room
// time, when the click is due. The eye times a passing better than a flash.
func (s *Screen) drawPendulum(r ui.Rect) {
	c, centre, now := s.ui, r.Centre(), s.Frame.Time
	const reach = 170
	c.Fill(r.Middle(2*reach, 2), 1, ui.Foam.Fade(0.16))
	since := (now%time.Second + time.Second) % time.Second
	lit := settling(since, 600*time.Millisecond)
	c.Glow(r.Middle(40, 40), 20, 14, ui.Gold.Fade(0.5*lit))
	c.Outline(r.Middle(40, 40), 20, 2, ui.Mist.Mix(ui.Gold, lit))
	c.Dot(centre.Add(ui.Point{X: reach * math.Sin(math.Pi*now.Seconds())}), 11, ui.Foam)
}
