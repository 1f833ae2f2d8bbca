package room

import (
	"time"

	"shoal/game/internal/wire"
	"shoal/sound"
)

// maxLines is how much of the talk is kept.
const maxLines = 30

// talk is what has been said lately.
type talk struct{ lines []said }

type said struct {
	by *peer
	wire.Say
	at time.Time
}

// say sends a line or an emote. It keeps a little inside the rate that listeners
// allow, so that jitter costs nobody a line.
func (r *Room) say(s wire.Say) {
	self, now := r.roster.self, r.reading.At
	if s.Emote > wire.Emotes || s.Emote == 0 && s.Text == "" {
		return
	}
	if self.chatter.TokensAt(now) < 2 {
		r.news.trouble("Not so fast: wait a second, then say it again", now)
		return
	}
	r.listen(self, &s)
	for _, p := range r.roster.others {
		r.send(p, &s)
	}
}

func (r *Room) listen(p *peer, s *wire.Say) {
	if s.Emote == 0 && s.Text == "" || !p.chatter.AllowN(r.reading.At, 1) || p.muted {
		return
	}
	r.talk.lines = appendNewest(r.talk.lines, said{p, *s, r.reading.At}, maxLines)
	place, _ := r.placeOf(p.id)
	r.news.cue(sound.Cue{Effect: sound.Chat, Pan: pan(place), Gain: 0.8})
}

// appendNewest appends an item, and drops the oldest to keep within most.
func appendNewest[T any](items []T, item T, most int) []T {
	if len(items) >= most {
		items = items[:copy(items, items[1:])]
	}
	return append(items, item)
}
