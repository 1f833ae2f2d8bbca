package room

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// callers are the players whom the lock has kept out, for the leader to answer.
type callers struct{ list []caller }

type caller struct {
	wire.Caller
	last     time.Time // when it last tried
	answered bool
}

// callerShownFor is how long a caller is shown after its last try.
const callerShownFor = time.Minute

// add notes a try, and reports whether the caller is news.
func (c *callers) add(k wire.Caller, now time.Time) bool {
	i := slices.IndexFunc(c.list, func(x caller) bool { return x.ID == k.ID })
	if i < 0 {
		c.list = appendNewest(c.list, caller{Caller: k, last: now}, link.MaxPlayers)
		return len(c.view(now)) == 1 // so that a stream of them makes one sound
	}
	c.list[i].last = now
	return false
}

func (c *callers) answer(id link.ID) {
	for i := range c.list {
		c.list[i].answered = c.list[i].answered || c.list[i].ID == id
	}
}

func (c *callers) view(now time.Time) (waiting []wire.Caller) {
	for _, x := range c.list {
		if !x.answered && now.Sub(x.last) < callerShownFor {
			waiting = append(waiting, x.Caller)
		}
	}
	return waiting
}
