package room

import (
	"cmp"
	"time"

	"golang.org/x/time/rate"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound"
)

// maxLines is how much of the chat is kept.
const maxLines = 30

// chat is what has been said lately.
type chat struct {
	*core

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

func (c *chat) mute(id link.ID, on bool) { c.muted[id] = on && id != c.self }

func (c *chat) forget(id link.ID) { delete(c.limits, id) }

// say sends a line or an emote. It keeps a little inside the rate that listeners
// allow, so that jitter costs nobody a line.
func (c *chat) say(s wire.Say, pan float64) {
	switch {
	case s.Emote > wire.Here || s == wire.Say{}:
	case c.limit(c.self).TokensAt(c.now.At) < 2:
		c.news.trouble(lang.M("Not so fast: wait a second, then say it again"))
	default:
		c.hear(c.self, s, pan)
		c.post.tellOthers(&s)
	}
}

func (c *chat) hear(by link.ID, s wire.Say, pan float64) {
	if s != (wire.Say{}) && c.limit(by).AllowN(c.now.At, 1) && !c.muted[by] {
		c.lines = appendNewest(c.lines, said{s, by, c.called(by), c.now.At}, maxLines)
		c.news.cue(sound.Cue{Effect: sound.Chat, Pan: pan, Gain: 0.8})
	}
}

func (c *chat) view() (lines []view.ChatLine) {
	for _, s := range c.lines {
		if !c.muted[s.by] {
			name, look := c.shown(s.by)
			lines = append(lines, view.ChatLine{From: s.by, Name: cmp.Or(name, s.name), Look: look, Text: s.Text, Emote: s.Emote, Age: c.now.At.Sub(s.at)})
		}
	}
	return lines
}
