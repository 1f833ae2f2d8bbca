package room

import (
	"cmp"
	"time"

	"golang.org/x/time/rate"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// maxLines is how much of the chat is kept.
const maxLines = 30

// chat is what has been said lately.
type chat struct {
	now *moment

	lines  []said
	limits map[link.ID]*rate.Limiter
	muted  map[link.ID]bool
}

type said struct {
	wire.Say
	by   link.ID
	name string // for when the room has forgotten them
	at   time.Time
}

func (c *chat) limit(id link.ID) *rate.Limiter {
	if c.limits[id] == nil {
		c.limits[id] = rate.NewLimiter(1, 5)
	}
	return c.limits[id]
}

func (c *chat) mute(id link.ID, on bool) { c.muted[id] = on }

func (c *chat) forget(id link.ID) { delete(c.limits, id) }

// mayAdd reports whether this player may say more. It keeps a little inside the
// rate that listeners allow, so that jitter costs nobody a line.
func (c *chat) mayAdd(self link.ID) bool { return c.limit(self).TokensAt(c.now.At) >= 2 }

// add takes a line or an emote, and reports whether it is shown.
func (c *chat) add(by link.ID, name string, s wire.Say) bool {
	shown := c.limit(by).AllowN(c.now.At, 1) && !c.muted[by]
	if shown {
		c.lines = appendNewest(c.lines, said{s, by, name, c.now.At}, maxLines)
	}
	return shown
}

func (c *chat) view(names *names) (lines []view.ChatLine) {
	for _, s := range c.lines {
		if !c.muted[s.by] {
			name, look := names.shown(s.by)
			lines = append(lines, view.ChatLine{From: s.by, Name: cmp.Or(name, s.name), Look: look, Text: s.Text, Emote: s.Emote, Age: c.now.At.Sub(s.at)})
		}
	}
	return lines
}
