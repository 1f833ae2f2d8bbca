package screen

import (
	"slices"
	"strings"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

// chat is the line being typed. It is kept when the player thinks better of it.
type chat struct {
	line ui.Editor
}

const (
	chatField = "chat line"
	chatWidth = 360
	lineFor   = 14 * time.Second // in the history, while the chat is closed
)

var emoteNames = [...]string{wire.Heart: "Love", wire.Laugh: "Laugh", wire.Wow: "Wow", wire.Sad: "Sad", wire.Note: "Sing", wire.Star: "Bravo"}

func drawEmote(d *display, e wire.Emote, centre ui.Point, size float64) {
	c := d.ui
	switch e {
	case wire.Heart:
		c.Icon(ui.Heart, centre, size, ui.Coral)
	case wire.Note:
		c.Icon(ui.Note, centre, size, ui.Mint)
	case wire.Star:
		c.Icon(ui.Star, centre, size, ui.Gold)
	default:
		c.Icon(ui.Face, centre, size, ui.Gold)
		c.Icon([...]*ui.Icon{wire.Laugh: ui.Laughing, wire.Wow: ui.Amazed, wire.Sad: ui.Sorry}[e], centre, size, ui.Deep)
	}
}

// draw cuts the chat and its history off the bottom of area.
func (ch *chat) draw(d *display, area *ui.Rect, withHistory bool) {
	c := d.ui
	row := area.CutBottom(ui.Row)
	row.W = min(row.W, chatWidth)
	area.CutBottom(ui.Gap)
	if d.compact() && !d.chatting { // clear of whatever is beside the button
		area.CutBottom(shortRoster - ui.Row)
	}
	wasOpen := d.chatting
	c.Reveal("chat button", !wasOpen, func(float64) {
		buttons := row
		if ui.DrawButtonLeft(c, &buttons, ui.Button{ID: "Chat", Icon: ui.Speech, Tip: "Chat and emotes", Key: 't', Tone: ui.Floating}) {
			d.openChat()
		}
		if d.View.Me.Life == view.Watching && ui.DrawButtonLeft(c, &buttons, ui.Button{Label: "Swim again", Tone: ui.Primary}) {
			d.do(intent.Play{})
		}
		d.taken = append(d.taken, ui.Rect{X: row.X, Y: row.Y, W: row.W - buttons.W, H: row.H})
	})
	emotes := row.Shift(0, -ui.Row-ui.Gap)
	c.Reveal("chat open", wasOpen, func(float64) { ch.drawLine(d, row, emotes) })
	if wasOpen {
		area.CutBottom(ui.Row + ui.Gap)
	}
	if withHistory {
		drawHistory(d, area)
	}
}

func (ch *chat) drawLine(d *display, row, emotes ui.Rect) {
	c, line := d.ui, &ch.line
	d.taken = append(d.taken, row, emotes)
	field := ui.Field{ID: chatField, Placeholder: d.byDevice("Say something, then press Enter", "Say something"), Size: 15}
	sent := c.Touchscreen() && ui.DrawButtonRight(c, &row, ui.Button{ID: "Send", Icon: ui.Play, Tone: ui.Primary})
	if ui.DrawField(c, row, line, field) || sent {
		if text := strings.TrimSpace(line.String()); text != "" {
			d.do(intent.Say{Text: text})
		}
		line.Set("")
		d.closeChat()
	}
	for e := wire.Emote(1); e <= wire.Emotes; e++ {
		r := emotes.Column(int(e-1), wire.Emotes, 6)
		if ui.DrawButton(c, r, ui.Button{ID: emoteNames[e], Tone: ui.Floating}) {
			d.do(intent.Emote{Emote: e})
			d.closeChat()
		}
		if c.Touchscreen() {
			drawEmote(d, e, r.Centre(), 22)
			continue
		}
		drawEmote(d, e, r.Centre().Add(ui.Point{X: -6}), 22)
		c.Text(r.CutRight(19), string(rune('0'+e)), ui.Small.Sized(12))
	}
	if c.Splashed() {
		d.closeChat()
	}
}

// recentChat returns the lines that the history shows, newest first. An emote is
// left to its fish's bubble, if there is a fish.
func recentChat(d *display) []view.ChatLine {
	var lines []view.ChatLine
	for _, l := range slices.Backward(d.View.Chat) {
		if d.chatting || len(lines) < 4 && l.Age < lineFor && (l.Emote == 0 || d.fish(l.From) == nil) {
			lines = append(lines, l)
		}
	}
	return lines
}

func drawHistory(d *display, area *ui.Rect) {
	const rim = 11
	c, style := d.ui, ui.Body.Sized(14)
	room := min(0.6*area.H, 320)
	if d.compact() && !d.chatting {
		room = min(room, 110)
	}
	if d.countingIn() && !d.chatting {
		return
	}
	for _, l := range recentChat(d) {
		width := min(area.W, chatWidth) - 2*rim
		name := min(c.Width(l.Name, style), 0.35*width)
		lines := c.Wrap(l.Text, width-name-ui.Gap, style)
		height := float64(max(1, len(lines)))*style.Leading() + 8
		if room -= height + 4; room < 0 {
			return
		}
		r := area.CutBottom(height)
		area.CutBottom(4)
		r.W = name + ui.Gap + max(c.Widest(lines, style), 18) + 2*rim
		d.taken = append(d.taken, r)
		opacity := fading(l.Age, lineFor)
		if d.chatting {
			opacity = 1
		}
		c.Faded(opacity, func() {
			c.Fill(r, 14, ui.Glass.Fade(0.7))
			r = r.Inset(rim, 4)
			c.Lines(r.CutLeft(name), []string{l.Name}, style.In(inkOf(l.Look)))
			r.CutLeft(ui.Gap)
			if c.Lines(r, lines, style); l.Emote != 0 {
				drawEmote(d, l.Emote, r.Centre(), 18)
			}
		})
	}
}
