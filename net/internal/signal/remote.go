package signal

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"shoal/internal/lang"
)

const (
	// connectTimeout leaves room for a dead name server, TLS and a subscription.
	connectTimeout = 8 * time.Second
	// A connection that has been cut looks just like a quiet one, so it is
	// pinged: after sending, after a change of address, and otherwise every
	// heartbeat, which finds an outage before 20 s of it have passed.
	heartbeat = 10 * time.Second
	// redialEvery is how soon a second TCP attempt starts beside an unanswered one. The system's
	// own retries thin out, and would miss the return of the network by many seconds.
	redialEvery = 2 * time.Second
	// replyTimeout is how long a write or a ping may take.
	replyTimeout = 3 * time.Second
	// quickPingTimeout is how long a ping may take once the network may have changed. To
	// connect again needlessly costs little beside waiting on a dead connection.
	quickPingTimeout = 400 * time.Millisecond
	// pingGap keeps a burst of messages to one ping.
	pingGap = time.Second
	// closeGrace is how long Close lets a connection go on writing.
	closeGrace = 100 * time.Millisecond

	// A public broker may drop what comes faster than about 8 messages a second.
	// This pace never puts more than that in one second, and holds no lone join up.
	publicPace  = 5 // a second
	publicBurst = 3

	firstRetry = 250 * time.Millisecond
	maxRetry   = time.Minute
	// While no service at all can be reached, the network is probably down, and its
	// return should be noticed soon. The wait is then at most outageRetry, or that
	// share of the outage so far.
	outageRetry      = 2 * time.Second
	outageRetryShare = 20
)

var errSilent = lang.Errorf("it stopped answering")

// A conn is a subscription to one topic at a remote service. Its methods may
// run at the same time as each other, and return when their context ends.
type conn interface {
	// receive waits for one message, and hands any envelope in it to the path.
	receive(ctx context.Context) error
	publish(ctx context.Context, envelope []byte) error
	// ping returns once the service has answered. It needs receive to be running.
	ping(ctx context.Context) error
	close()
}

// keepConnected carries the path's traffic over one conn after another.
func (p *path) keepConnected(ctx context.Context, dial func(context.Context) (conn, error)) {
	retry, downSince := firstRetry, time.Now()
	for {
		began := time.Now()
		err := p.connect(ctx, dial)
		if ctx.Err() != nil {
			return
		}
		if wasUp := p.report(false, err); wasUp && time.Since(began) > connectTimeout { // It did not just accept us and hang up.
			retry, downSince = firstRetry, time.Now()
			if !p.hub.anyServiceUp() {
				p.hub.eachPath(func(other *path) { wake(other.allDown) })
			}
		}
		from := time.Now()
		if errors.Is(err, ErrUnreachable) && !p.hub.anyServiceUp() {
			retry = min(retry, max(outageRetry, time.Since(downSince)/outageRetryShare))
			from = began // An attempt that timed out has waited already.
		}
		next := from.Add(retry/2 + rand.N(retry/2)) // Jitter spreads a crowd that lost one service together.
		select {
		case <-ctx.Done():
			return
		case <-p.moved:
		case <-p.allDown:
			downSince = time.Now()
		case <-time.After(time.Until(next)):
		}
		retry = min(2*retry, maxRetry)
	}
}

// connect makes one conn and uses it until it fails or ctx ends.
func (p *path) connect(ctx context.Context, dial func(context.Context) (conn, error)) error {
	dialCtx, cancel := context.WithTimeout(ctx, connectTimeout)
	c, err := dial(dialCtx)
	late := dialCtx.Err() != nil
	cancel()
	if err != nil {
		if late && !errors.Is(err, ErrUnreachable) {
			return errSilent
		}
		return err
	}
	defer c.close()
	p.report(true, nil)

	// The connection outlives ctx by a moment, for a refusal or a goodbye that
	// was sent just before Close.
	lingering, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(closeGrace, hangUp) })()

	group, alive := errgroup.WithContext(lingering)
	sent := make(chan struct{}, 1)
	group.Go(func() (err error) {
		for err == nil {
			err = c.receive(alive)
		}
		return err
	})
	group.Go(func() error { return p.publishAll(alive, c, sent, ctx.Done()) })
	group.Go(func() error { return p.sendDatagrams(alive, c) })
	group.Go(func() error { return p.checkRegularly(alive, c, sent) })
	group.Go(func() error { return p.checkAfterMoves(alive, c) })
	return group.Wait()
}

// publishAll empties the outbox into c whenever it grows, and a last time on closing.
func (p *path) publishAll(ctx context.Context, c conn, sent chan<- struct{}, closing <-chan struct{}) error {
	var at cursor
	for last := false; ; {
		for envelope := p.hub.outbox.next(&at); envelope != nil; envelope = p.hub.outbox.next(&at) {
			if err := p.pace.Wait(ctx); err != nil {
				return err
			}
			if err := within(ctx, replyTimeout, func(ctx context.Context) error { return c.publish(ctx, envelope) }); err != nil {
				return err
			}
			wake(sent)
		}
		if last {
			return context.Canceled
		}
		select {
		case <-p.queued:
		case <-closing:
			last = true
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *path) checkRegularly(ctx context.Context, c conn, sent <-chan struct{}) error {
	for {
		select {
		case <-sent:
		case <-time.After(heartbeat - pingGap):
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := within(ctx, replyTimeout, c.ping); err != nil {
			return err
		}
		select {
		case <-time.After(pingGap):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *path) checkAfterMoves(ctx context.Context, c conn) error {
	for {
		select {
		case <-p.moved:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := within(ctx, quickPingTimeout, c.ping); err != nil {
			return err
		}
	}
}

func within(ctx context.Context, limit time.Duration, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := do(ctx)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errSilent
	}
	return err
}
