package room

import (
	"cmp"
	"time"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/sound"
)

// maxLines is how much of the chat is kept.
const maxLines = 30

// chat is what has been said lately.
type chat struct {
	now    *moment
	roster *roster
	post   *post
	news   *news
	water  *water

	lines []said
}

type said struct {
	by *peer
	wire.Say
	at time.Time
}

// say sends a line or an emote. It keeps a little inside the rate that listeners
// allow, so that jitter costs nobody a line.
func (c *chat) say(s wire.Say) {
	if s.Emote > wire.Emotes || s.Emote == 0 && s.Text == "" {
		return
	}
	if c.roster.self.chatter.TokensAt(c.now.At) < 2 {
		c.news.trouble("Not so fast: wait a second, then say it again")
		return
	}
	c.hear(c.roster.self, &s)
	c.post.tellOthers(&s)
}

func (c *chat) hear(p *peer, s *wire.Say) {
	if s.Emote == 0 && s.Text == "" || !p.chatter.AllowN(c.now.At, 1) || p.muted {
		return
	}
	c.lines = appendNewest(c.lines, said{p, *s, c.now.At}, maxLines)
	cue := sound.Cue{Effect: sound.Chat, Gain: 0.8}
	if fish := c.water.fishOf(p.id); fish != nil {
		cue.Pan = pan(fish.Place)
	}
	c.news.cue(cue)
}

func (c *chat) view(who cast) (lines []view.ChatLine) {
	for _, s := range c.lines {
		if !s.by.muted {
			name, look := who.shown(s.by.id)
			lines = append(lines, view.ChatLine{From: s.by.id, Name: cmp.Or(name, s.by.name()), Look: look, Text: s.Text, Emote: s.Emote, Age: c.now.At.Sub(s.at)})
		}
	}
	return lines
}
