package signal

import (
	"slices"
	"sync"
	"time"
)

const (
	// maxAge outlasts noticing a dead connection and making a new one. An
	// older message would only confuse a handshake that has moved on.
	maxAge = 5 * time.Second
	// maxOutbox holds an offer and its candidates for everyone in a full room.
	maxOutbox = 512
)

// An outbox holds the envelopes of the last few seconds. Reading removes
// nothing: each connection has a cursor, and a new connection starts from zero,
// so it repeats whatever its predecessor may have lost.
type outbox struct {
	mu      sync.Mutex
	entries []outboxEntry
	total   cursor
}

type outboxEntry struct {
	envelope []byte
	written  time.Time
}

// A cursor counts the envelopes that a reader has passed.
type cursor int

func (o *outbox) add(envelope []byte, now time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.expire(now)
	if len(o.entries) == maxOutbox {
		o.entries = slices.Delete(o.entries, 0, 1)
	}
	o.entries = append(o.entries, outboxEntry{envelope, now})
	o.total++
}

// next returns the envelope after c, or nil, and moves c past it. It passes over
// those that have gone stale while their reader was busy.
func (o *outbox) next(c *cursor) []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.expire(time.Now())
	left := min(len(o.entries), int(o.total-*c))
	if left == 0 {
		return nil
	}
	*c = o.total - cursor(left) + 1
	return o.entries[len(o.entries)-left].envelope
}

func (o *outbox) expire(now time.Time) {
	o.entries = slices.DeleteFunc(o.entries, func(l outboxEntry) bool { return now.Sub(l.written) > maxAge })
}
