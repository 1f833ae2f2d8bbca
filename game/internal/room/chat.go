package room

import (
	"cmp"
	"time"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// maxLines is how much of the chat is kept.
const maxLines = 30

// chat is what has been said lately.
type chat struct {
	lines []said
	muted map[link.ID]bool
}

type said struct {
	wire.Say
	by   link.ID
	name string // for when the room has forgotten them
	at   time.Time
}

func (c *chat) mute(id link.ID, on bool) { c.muted[id] = on }

// add takes a line or an emote, and reports whether it is shown.
func (c *chat) add(s said) bool {
	if !c.muted[s.by] {
		c.lines = appendNewest(c.lines, s, maxLines)
	}
	return !c.muted[s.by]
}

func (c *chat) view(names *names, now time.Time) (lines []view.ChatLine) {
	for _, s := range c.lines {
		if !c.muted[s.by] {
			name, look := names.shown(s.by)
			lines = append(lines, view.ChatLine{From: s.by, Name: cmp.Or(name, s.name), Look: look, Text: s.Text, Emote: s.Emote, Age: now.Sub(s.at)})
		}
	}
	return lines
}
