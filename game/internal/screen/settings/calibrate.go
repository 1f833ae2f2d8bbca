package settings

import (
	"math"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
	"shoal/sound"
)

func nudgeText(nudge time.Duration) string {
	if nudge > 0 {
		return "+" + hud.Milliseconds(nudge)
	}
	return hud.Milliseconds(nudge)
}

func drawNudge(d *hud.Display, r ui.Rect) {
	const most = float64(sound.MaxNudge / time.Millisecond)
	was := float64(d.Settings.Nudge) / float64(time.Millisecond)
	if now := ui.Slider(d.UI, "latency", r, was, ui.Range{Least: -most, Most: most, Step: 5}); now != was {
		d.Settings.Nudge = time.Duration(now) * time.Millisecond
	}
}

// The CalibrationSheet finds how late the speaker is, while every machine clicks in step.
type CalibrationSheet struct{}

// Size implements hud.Sheet.
func (CalibrationSheet) Size(d *hud.Display) (w, h float64) {
	switch {
	case d.Narrow():
		return 540, 380
	case d.Compact():
		return 620, 322
	}
	return 540, 384
}

// Draw implements hud.Sheet.
func (CalibrationSheet) Draw(d *hud.Display, r ui.Rect) {
	c := d.UI
	hud.SheetHeading(d, &r, lang.T("Calibrate your speaker"))
	advice, style := lang.T("Every machine is clicking in step. Move the slider until yours and a friend's sound as one, or until you hear the click as the pearl passes the ring. Bluetooth is often +150 to +250 ms."), ui.Body.In(ui.Mist)
	if d.Settings.Muted || d.SoundTrouble != nil {
		advice, style.Colour = lang.T("This machine is silent, so there is no click to hear. Unmute it, or check its sound device."), ui.Coral
	}
	buttons := r.CutBottom(ui.Row)
	if d.Compact() {
		style.Size = 14
		c.Text(buttons, nudgeText(d.Settings.Nudge), ui.Heading.Centred())
		r.CutBottom(ui.Gap)
	} else {
		r.CutBottom(27)
	}
	row := r.CutBottom(ui.Row)
	if !d.Compact() {
		c.Text(r.CutBottom(40), nudgeText(d.Settings.Nudge), ui.Heading.Sized(26).Centred())
	}
	drawPendulum(d, r.CutBottom(76))
	c.Paragraph(&r, advice, style)
	step := func(r ui.Rect, icon *ui.Icon, by time.Duration) {
		if ui.DrawButton(c, r, ui.Button{Icon: icon, Tip: nudgeText(by)}) {
			d.Settings.Nudge = max(-sound.MaxNudge, min(d.Settings.Nudge+by, sound.MaxNudge))
		}
	}
	step(row.CutLeft(ui.Row), ui.Previous, -time.Millisecond)
	later := row.CutRight(ui.Row)
	drawNudge(d, row.Inset(10, 0))
	step(later, ui.Next, time.Millisecond)
	if ui.DrawButtonLeft(c, &buttons, ui.Button{Label: lang.T("Reset"), Off: d.Settings.Nudge == 0}) {
		d.Settings.Nudge = 0
	}
	if ui.DrawButton(c, buttons.CutRight(96), ui.Button{Label: lang.T("Done"), Tone: ui.Primary}) || d.DefaultPressed() {
		d.CloseSheet()
	}
}

// drawPendulum swings a pearl through the middle on each whole second of room
// time, when the click is due. The eye times a passing better than a flash.
func drawPendulum(d *hud.Display, r ui.Rect) {
	c, centre, now := d.UI, r.Centre(), d.Frame.Time
	const beads, drop = 14, 42
	reach := min(170, r.W/2-20)
	on := func(swing float64) ui.Point {
		return centre.Add(ui.Point{X: reach * swing, Y: drop * (0.3 - swing*swing)})
	}
	swing := math.Sin(math.Pi * now.Seconds())
	for i := 2; i <= beads; i++ {
		for _, at := range [...]float64{float64(i) / beads, -float64(i) / beads} {
			c.Dot(on(at), 2, ui.Foam.Fade(max(0.16, 0.7-2.5*math.Abs(at-swing))))
		}
	}
	lit, gate := hud.Settling((now%time.Second+time.Second)%time.Second, 600*time.Millisecond), ui.Around(on(0), 36, 36)
	c.Glow(gate, 18, 14, ui.Gold.Fade(0.5*lit))
	c.Outline(gate, 18, 2, ui.Gold.Fade(0.5+0.5*lit))
	pearl := on(swing)
	c.Glow(ui.Around(pearl, 26, 26), 13, 10, ui.Foam.Fade(0.3))
	c.Gradient(ui.Around(pearl, 24, 24), 12, ui.Foam, ui.Coral.Mix(ui.Mist, 0.6))
	c.Dot(pearl.Add(ui.Point{X: -4, Y: -5}), 3, ui.Colour{R: 1, G: 1, B: 1, A: 1})
}
