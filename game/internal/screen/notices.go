package screen

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// notices are the window's own, which are shown among the room's.
type notices struct {
	own    []ownNotice
	silent bool // there was no sound in the frame before
}

type ownNotice struct {
	view.Notice
	at time.Duration
}

const (
	noticeWidth = 360
	mostNotices = 4
)

// Notify shows the player a sentence for a while.
func (s *Screen) Notify(text string, trouble bool) { s.notices.add(text, trouble, s.ui.Now()) }

func (n *notices) add(text string, trouble bool, now time.Duration) {
	n.own = append(n.own[max(0, len(n.own)+1-mostNotices):], ownNotice{view.Notice{Text: text, Trouble: trouble}, now})
}

func (n *notices) watchSound(trouble error, now time.Duration) {
	switch {
	case trouble != nil && !n.silent:
		n.add(trouble.Error(), true, now)
	case trouble == nil && n.silent:
		n.add("The sound is back", false, now)
	}
	n.silent = trouble != nil
}

// lifeOf is how long a notice takes to notice, and to read.
func lifeOf(n view.Notice) time.Duration {
	return min(3*time.Second+time.Duration(len(n.Text))*70*time.Millisecond, 12*time.Second)
}

// current returns the notices to show, the most pressing first.
func (s *Screen) current() []view.Notice {
	all := slices.Clone(s.View.Notices)
	for _, n := range s.notices.own {
		n.Age = s.ui.Now() - n.at
		all = append(all, n.Notice)
	}
	all = slices.DeleteFunc(all, func(n view.Notice) bool { return n.Age >= lifeOf(n) })
	slices.SortStableFunc(all, func(a, b view.Notice) int {
		if a.Trouble != b.Trouble { // so that a crowd's coming and going does not bury it
			if a.Trouble {
				return -1
			}
			return 1
		}
		return int((a.Age - b.Age).Milliseconds())
	})
	return slices.CompactFunc(all, func(a, b view.Notice) bool { return a.Text == b.Text })
}

// lasting returns what is so just now, and is said for as long as it is.
func (s *Screen) lasting() (text string, colour ui.Colour) {
	switch v := s.View; {
	case v.Connection.State == view.Reconnecting:
		return "Reconnecting... Swim on: your friends come back with the line.", ui.Coral
	case v.Clicks:
		return "Somebody is calibrating their sound, so clicks play in place of the music.", ui.Mint
	case v.Reading > 0 && s.drawer != songsDrawer:
		return "Reading " + count(v.Reading, "file"), ui.Mint
	}
	return "", ui.Colour{}
}

func (s *Screen) drawNotices(area ui.Rect) {
	c := s.ui
	area.W = min(area.W, noticeWidth)
	if text, colour := s.lasting(); text != "" {
		s.drawWaiting(s.drawNotice(&area, text, text, true), colour)
	}
	notices := s.current()
	for _, n := range notices[:min(len(notices), mostNotices)] {
		c.Faded(fading(n.Age, lifeOf(n)), func() {
			if at := s.drawNotice(&area, "notice "+n.Text, capital(n.Text), n.Trouble); n.Trouble {
				c.Icon(ui.Warning, at, 18, ui.Coral)
			}
		})
	}
}

// drawNotice cuts a notice off the top of area, and returns where its icon goes:
// off the screen, if there was no room for it.
func (s *Screen) drawNotice(area *ui.Rect, id, text string, hasIcon bool) ui.Point {
	const rim = 13
	c, style, indent := s.ui, ui.Body.Sized(14), 0.0
	if hasIcon {
		indent = 28
	}
	lines := c.Wrap(text, area.W-2*rim-indent, style)
	height := float64(len(lines))*style.Leading() + 14
	if height > area.H {
		return ui.Point{X: -ui.LeastWidth}
	}
	r := area.CutTop(height)
	area.CutTop(6)
	r.Y, r.W = c.Ease(id, r.Y), c.Widest(lines, style)+2*rim+indent
	s.taken = append(s.taken, r)
	c.Fill(r, ui.Corner, ui.Glass.Fade(0.78))
	r = r.Inset(rim, 7)
	icon := r.CutLeft(indent)
	c.Lines(r, lines, style)
	return ui.Point{X: icon.X + 9, Y: icon.Y + style.Leading()/2}
}

// drawStrip keeps what must not be missed in sight, in one line above a sheet.
func (s *Screen) drawStrip() {
	c, notices, chat := s.ui, s.current(), s.View.Chat
	text, opacity, style := "Reconnecting...", 1.0, ui.Small.In(ui.Coral).Centred()
	switch {
	case s.View.Connection.State == view.Reconnecting:
	case s.feasting && s.sheet != joinSheet:
		text, style.Colour = "A feast is on: press Esc to swim", ui.Gold
	case len(notices) > 0 && notices[0].Trouble:
		text, opacity = capital(notices[0].Text), fading(notices[0].Age, lifeOf(notices[0]))
	case len(chat) > 0 && chat[len(chat)-1].Age < lineFor:
		l := chat[len(chat)-1]
		text, opacity, style.Colour = l.Name+": "+cmp.Or(l.Text, emoteNames[l.Emote]), fading(l.Age, lineFor), inkOf(l.Look)
	default:
		return
	}
	r := ui.Around(ui.Point{X: c.Bounds().W / 2, Y: 15}, min(c.Width(text, style)+32, c.Bounds().W-2*margin), 24)
	s.taken = append(s.taken, r)
	c.Faded(opacity, func() {
		c.Fill(r, r.H/2, ui.Deep.Fade(0.9))
		c.Text(r.Inset(14, 0), text, style)
	})
}
