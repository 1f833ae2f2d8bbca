package people

import (
	"slices"
	"strings"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// Chat is the chat line and its history. A line that was not sent is kept.
type Chat struct {
	line ui.Editor
}

const (
	chatWidth = 360
	// ChatShownFor is how long a line stays in the history while the chat is closed.
	ChatShownFor = 14 * time.Second
)

// EmoteNames stand for the emotes where only text fits.
var EmoteNames = [...]lang.Message{wire.Heart: lang.M("Love"), wire.Laugh: lang.M("Laugh"), wire.Wow: lang.M("Wow"), wire.Sad: lang.M("Sad"), wire.Note: lang.M("Sing"), wire.Star: lang.M("Bravo"), wire.Here: lang.M("Here I am")}

// DrawEmote draws an emote's picture.
func DrawEmote(d *hud.Display, e wire.Emote, centre ui.Point, size float64) {
	c := d.UI
	switch e {
	case wire.Heart:
		c.Icon(ui.Heart, centre, size, ui.Coral)
	case wire.Here:
		c.Icon(ui.Eye, centre, size, ui.Foam)
	case wire.Note:
		c.Icon(ui.Note, centre, size, ui.Mint)
	case wire.Star:
		c.Icon(ui.Star, centre, size, ui.Gold)
	default:
		c.Icon(ui.Face, centre, size, ui.Gold)
		c.Icon([...]*ui.Icon{wire.Laugh: ui.Laughing, wire.Wow: ui.Amazed, wire.Sad: ui.Sorry}[e], centre, size, ui.Deep)
	}
}

// Draw cuts the chat and its history off the bottom of area.
func (ch *Chat) Draw(d *hud.Display, area *ui.Rect, withHistory bool) {
	c := d.UI
	row := area.CutBottom(ui.Row)
	row.W = min(row.W, chatWidth)
	area.CutBottom(ui.Gap)
	if d.Compact() && !d.Chatting { // clear of whatever is beside the button
		area.CutBottom(ShortRoster - ui.Row)
	}
	wasOpen := d.Chatting
	c.Reveal("chat button", !wasOpen, func(float64) {
		buttons := row
		if ui.DrawButtonLeft(c, &buttons, ui.Button{ID: "Chat", Icon: ui.Speech, Tip: lang.T("Chat and emotes"), Key: 't', Tone: ui.Floating}) {
			d.OpenChat()
		}
		if d.View.Me.Life == view.Watching && ui.DrawButtonLeft(c, &buttons, ui.Button{Label: lang.T("Swim again"), Tone: ui.Primary}) {
			d.Do(intent.Play{})
		}
		d.Taken = append(d.Taken, ui.Rect{X: row.X, Y: row.Y, W: row.W - buttons.W, H: row.H})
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

func (ch *Chat) drawLine(d *hud.Display, row, emotes ui.Rect) {
	c, line := d.UI, &ch.line
	d.Taken = append(d.Taken, row, emotes)
	field := ui.Field{ID: hud.ChatField, Most: wire.MaxChat, Placeholder: d.ByDevice(lang.T("Say something, then press Enter"), lang.T("Say something")), Size: 15}
	sent := c.Touchscreen() && ui.DrawButtonRight(c, &row, ui.Button{ID: "Send", Icon: ui.Play, Tone: ui.Primary})
	if ui.DrawField(c, row, line, field) || sent {
		if text := strings.TrimSpace(line.String()); text != "" {
			d.Do(intent.Say{Text: text})
		}
		line.Set("")
		d.CloseChat()
	}
	for e := wire.Emote(1); e <= wire.Emotes; e++ {
		r := emotes.Column(int(e-1), wire.Emotes, 6)
		if ui.DrawButton(c, r, ui.Button{ID: EmoteNames[e].String(), Tone: ui.Floating}) {
			d.Do(intent.Emote{Emote: e})
			d.CloseChat()
		}
		if c.Touchscreen() {
			DrawEmote(d, e, r.Centre(), 22)
			continue
		}
		DrawEmote(d, e, r.Centre().Add(ui.Point{X: -6}), 22)
		c.Text(r.CutRight(19), c.KeyLabel('0'+ui.Key(e)), ui.Small.Sized(12))
	}
	if c.WaterPressed() {
		d.CloseChat()
	}
}

// recentChat returns the lines that the history shows, newest first. An emote is
// left to its fish's bubble, if there is a fish.
func recentChat(d *hud.Display) []view.ChatLine {
	var lines []view.ChatLine
	for _, l := range slices.Backward(d.View.Chat) {
		if d.Chatting || len(lines) < 4 && l.Age < ChatShownFor && (l.Emote == 0 || d.Frame.FishOf(l.From) == nil) {
			lines = append(lines, l)
		}
	}
	return lines
}

func drawHistory(d *hud.Display, area *ui.Rect) {
	const rim = 11
	c, style := d.UI, ui.Body.Sized(14)
	room := min(0.6*area.H, 320)
	if d.Compact() && !d.Chatting {
		room = min(room, 110)
	}
	if d.CountingIn() && !d.Chatting {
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
		d.Taken = append(d.Taken, r)
		opacity := hud.Fading(l.Age, ChatShownFor)
		if d.Chatting {
			opacity = 1
		}
		c.Faded(opacity, func() {
			c.Fill(r, 14, ui.Glass.Fade(0.7))
			r = r.Inset(rim, 4)
			c.Lines(r.CutLeft(name), []string{l.Name}, style.In(hud.InkOf(l.Look)))
			r.CutLeft(ui.Gap)
			if c.Lines(r, lines, style); l.Emote != 0 {
				DrawEmote(d, l.Emote, r.Centre(), 18)
			}
		})
	}
}
