package mesh

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"shoal/net/link"
)

// A quota is how many messages of one sort a peer may send: so many a second,
// after a burst that covers a stall of several seconds. A long message counts
// as several.
type quota struct {
	rate  rate.Limit
	burst int
	size  int // the bytes that count as one message
}

// Each quota is many times what the game sends.
var (
	laneQuotas = [...]quota{
		link.Fast:     {rate: 400, burst: 800, size: link.MaxFast + 1},
		link.Reliable: {rate: 1000, burst: 4000, size: 1 << 10},
		link.Bulk:     {rate: 8000, burst: 8000, size: 4 << 10},
	}
	// What a carrier passes on. It keeps to half, so that it is never dropped
	// for the flood of another.
	forwardQuotas = [...]quota{
		link.Fast:     {rate: 8000, burst: 8000, size: 2 << 10},
		link.Reliable: {rate: 400, burst: 2000, size: 2 << 10},
	}
)

// maxSlowed is how long a peer is held to a quota before it is dropped.
const maxSlowed = 3 * time.Second

var errFlood = errors.New("mesh: the peer sends far too much")

// A meter holds a stream of messages to a quota.
type meter struct {
	quota
	bucket *rate.Limiter
	slowed time.Duration // since the peer last let the bucket fill halfway
}

func newMeter(q quota) meter { return meter{quota: q, bucket: rate.NewLimiter(q.rate, q.burst)} }

func (m *meter) cost(bytes int) int { return max(1, (bytes+m.size-1)/m.size) }

// allow counts a message, unless it is over the quota.
func (m *meter) allow(bytes int) bool { return m.bucket.AllowN(time.Now(), m.cost(bytes)) }

// wait takes as long as the quota needs a message to, or fails if that has gone on too long.
func (m *meter) wait(ctx context.Context, bytes int) error {
	now := time.Now()
	if m.bucket.TokensAt(now) > float64(m.burst/2) {
		m.slowed = 0
	}
	delay := m.bucket.ReserveN(now, m.cost(bytes)).DelayFrom(now)
	if delay == 0 {
		return nil
	}
	err := sleep(ctx, delay)
	// A wait may overrun, but by much only if this machine slept, which is not the peer's doing.
	if m.slowed += min(time.Since(now), delay+tickEvery); m.slowed > maxSlowed {
		return errFlood
	}
	return err
}

// limits are the meters of one connection.
type limits struct {
	lanes      [len(laneQuotas)]meter
	forwardIn  [len(forwardQuotas)]meter
	forwardOut [len(forwardQuotas)]meter
}

func newLimits() (l limits) {
	for lane, q := range laneQuotas {
		l.lanes[lane] = newMeter(q)
	}
	for lane, q := range forwardQuotas {
		l.forwardIn[lane] = newMeter(q)
		l.forwardOut[lane] = newMeter(quota{q.rate / 2, q.burst / 2, q.size})
	}
	return l
}

// receive meters one message. A malformed one comes as the zero frame, and counts all the same.
func (l *limits) receive(ctx context.Context, lane link.Lane, f frame, bytes int) error {
	if f.forwarding() {
		return l.forwardIn[lane].wait(ctx, bytes)
	}
	return l.lanes[lane].wait(ctx, bytes)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
