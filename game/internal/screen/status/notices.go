// Package status shows notices, and the network's figures.
package status

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/people"
	"shoal/game/internal/screen/rooms"
	"shoal/game/internal/screen/round"
	"shoal/game/internal/screen/songs"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// Notices are the window's own, which are shown among the room's.
type Notices struct {
	own     []ownNotice
	silence string // what was said when the sound went, until it is back
}

type ownNotice struct {
	view.Notice
	at time.Duration
}

const (
	noticeWidth = 360
	mostNotices = 4
)

// Add shows a notice from now on.
func (n *Notices) Add(text string, trouble bool, now time.Duration) {
	n.own = append(n.own[max(0, len(n.own)+1-mostNotices):], ownNotice{view.Notice{Text: lang.M("%s", text), Trouble: trouble}, now})
}

// Follow says when the sound goes, and when it comes back.
func (n *Notices) Follow(d *hud.Display) {
	trouble, now := d.SoundTrouble, d.UI.Now()
	switch {
	case trouble != nil && n.silence == "":
		n.silence = lang.Explain(trouble)
		n.Add(n.silence, true, now)
	case trouble == nil && n.silence != "":
		n.own = slices.DeleteFunc(n.own, func(own ownNotice) bool { return own.Text.String() == n.silence })
		n.silence = ""
		n.Add(lang.T("The sound is back"), false, now)
	}
}

// lifeOf is how long a notice stays: long enough to be seen and read.
func lifeOf(n view.Notice) time.Duration {
	return min(3*time.Second+time.Duration(len(n.Text.String()))*70*time.Millisecond, 12*time.Second)
}

// current returns the notices to show, the most pressing first.
func (n *Notices) current(d *hud.Display) []view.Notice {
	all := slices.Clone(d.View.Notices)
	for _, own := range n.own {
		own.Age = d.UI.Now() - own.at
		all = append(all, own.Notice)
	}
	all = slices.DeleteFunc(all, func(n view.Notice) bool { return n.Age >= lifeOf(n) })
	slices.SortStableFunc(all, func(a, b view.Notice) int { return cmp.Compare(rank(a), rank(b)) })
	return slices.CompactFunc(all, func(a, b view.Notice) bool { return a.Text.String() == b.Text.String() })
}

// rank puts trouble first, so that arrivals and departures do not bury it, and then the newest.
func rank(n view.Notice) time.Duration {
	if n.Trouble {
		return n.Age - time.Hour
	}
	return n.Age
}

// lasting returns the notice of a state, which is shown for as long as that lasts.
func lasting(d *hud.Display) (text string, colour ui.Colour) {
	switch v := d.View; {
	case v.Connection.State == view.Reconnecting && v.Connection.Reach.Advice != nil:
		return hud.Sentence(v.Connection.Reach.Advice), ui.Coral
	case v.Connection.State == view.Reconnecting:
		return lang.T("The connection is lost. Keep swimming while Shoal tries again."), ui.Coral
	case v.Clicks:
		return lang.T("Somebody is calibrating their sound, so clicks play in place of the music."), ui.Mint
	case v.Reading > 0 && !hud.Is[*songs.Drawer](d.Drawer):
		return lang.T("Reading %s", hud.ReadingLeft(v)), ui.Mint
	}
	return "", ui.Colour{}
}

// Draw draws as many notices as fit at the top of area.
func (n *Notices) Draw(d *hud.Display, area ui.Rect) {
	c := d.UI
	area.W = min(area.W, noticeWidth)
	if text, colour := lasting(d); text != "" {
		hud.DrawWaiting(d, drawNotice(d, &area, text, text, true), colour)
	}
	notices := n.current(d)
	for _, n := range notices[:min(len(notices), mostNotices)] {
		c.Faded(hud.Fading(n.Age, lifeOf(n)), func() {
			if at := drawNotice(d, &area, "notice "+n.Text.String(), hud.Capital(n.Text.Local()), n.Trouble); n.Trouble {
				c.Icon(ui.Warning, at, 18, ui.Coral)
			}
		})
	}
}

// drawNotice cuts a notice off the top of area, and returns where its icon goes:
// off the screen, if there was no room for it.
func drawNotice(d *hud.Display, area *ui.Rect, id, text string, hasIcon bool) ui.Point {
	const rim = 13
	c, style, indent := d.UI, ui.Body.Sized(14), 0.0
	if hasIcon {
		indent = 28
	}
	lines := c.Wrap(text, area.W-2*rim-indent, style)
	height := float64(len(lines))*style.Leading() + 14
	if height > area.H {
		return ui.Point{X: -ui.DeskWidth}
	}
	r := area.CutTop(height)
	area.CutTop(6)
	r.Y, r.W = c.Ease(id, r.Y), c.Widest(lines, style)+2*rim+indent
	d.Taken = append(d.Taken, r)
	c.Fill(r, ui.Corner, ui.Glass.Fade(0.78))
	r = r.Inset(rim, 7)
	icon := r.CutLeft(indent)
	c.Lines(r, lines, style)
	return ui.Point{X: icon.X + 9, Y: icon.Y + style.Leading()/2}
}

// strip returns what must not be missed while a sheet hides the corners, if there is anything.
func (n *Notices) strip(d *hud.Display) (text string, style ui.Style, age time.Duration, opacity float64) {
	notices, chat := n.current(d), d.View.Chat
	style = ui.Small.In(ui.Coral).Centred()
	switch {
	case d.View.Connection.State == view.Reconnecting:
		return lang.T("Reconnecting..."), style, d.UI.Now(), 1
	case len(notices) > 0 && notices[0].Trouble:
		return hud.Capital(notices[0].Text.Local()), style, notices[0].Age, hud.Fading(notices[0].Age, lifeOf(notices[0]))
	case round.Waiting(d) != "":
		return lang.T("%s: close this to see more", round.Waiting(d)), style.In(ui.Gold), d.UI.Now(), 1
	case d.InRound && d.Sheet != nil && !hud.Is[*rooms.JoinSheet](d.Sheet):
		return d.ByDevice(lang.T("A round is on: press Esc to swim"), lang.T("A round is on: close this to swim")), style.In(ui.Gold), d.UI.Now(), 1
	case len(chat) > 0 && chat[len(chat)-1].Age < people.ChatShownFor:
		l := chat[len(chat)-1]
		return l.Name + ": " + cmp.Or(l.Text, people.EmoteNames[l.Emote].Local()), style.In(hud.InkOf(l.Look)), l.Age, hud.Fading(l.Age, people.ChatShownFor)
	}
	return "", style, 0, 0
}

// DrawStrip draws one line at the top of the window. A longer text takes turns there, so that the sheet below need not move.
func (n *Notices) DrawStrip(d *hud.Display) {
	const turn = 2500 * time.Millisecond
	c := d.UI
	text, style, age, opacity := n.strip(d)
	lines := c.Wrap(text, c.Safe().W-2*hud.Margin-28, style)
	if lines == nil {
		return
	}
	r := c.Safe().Shift(0, 2)
	r = r.CutTop(hud.StripHeight).Middle(c.Widest(lines, style)+28, hud.StripHeight)
	d.Taken = append(d.Taken, r)
	c.Faded(opacity, func() {
		c.Fill(r, 11, ui.Deep.Fade(0.9))
		c.Text(r, lines[int(age/turn)%len(lines)], style)
	})
}
