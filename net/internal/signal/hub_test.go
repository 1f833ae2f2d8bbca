package signal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	testTopic = [16]byte{1, 2, 3}
	testKey   = [32]byte{4, 5, 6}
)

// A broker is a service in memory. Like MQTT, it echoes to the sender too.
type broker struct {
	mu        sync.Mutex
	conns     map[*brokerConn]bool
	cut       bool
	refusing  bool
	gone      bool // its name does not resolve
	dials     int
	published int
}

type brokerConn struct {
	broker *broker
	path   *path
}

func (b *broker) transport() transport {
	return transport{"broker", func(ctx context.Context, p *path) {
		p.keepConnected(ctx, func(ctx context.Context) (conn, error) { return b.dial(ctx, p) })
	}}
}

// dial behaves as dialTCP does on a line that loses everything.
func (b *broker) dial(ctx context.Context, p *path) (conn, error) {
	for {
		var cut, refusing, gone bool
		c := &brokerConn{b, p}
		b.with(func() {
			b.dials++
			if cut, refusing, gone = b.cut, b.refusing, b.gone; !cut && !refusing && !gone {
				b.conns[c] = true
			}
		})
		if gone {
			return nil, ErrUnreachable
		}
		if refusing {
			return nil, errors.New("go away")
		}
		if !cut {
			return c, nil
		}
		select {
		case <-ctx.Done():
			return nil, ErrUnreachable
		case <-time.After(redialEvery):
		}
	}
}

func (b *broker) with(f func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f()
}

// sever silently kills the connections that there are.
func (b *broker) sever(stayCut bool) { b.with(func() { clear(b.conns); b.cut = stayCut }) }

func (c *brokerConn) receive(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func (c *brokerConn) publish(_ context.Context, envelope []byte) error {
	c.broker.with(func() {
		if c.broker.conns[c] {
			c.broker.published++
			for other := range c.broker.conns {
				other.path.hear(envelope)
			}
		}
	})
	return nil
}

func (c *brokerConn) ping(ctx context.Context) error {
	var alive bool
	c.broker.with(func() { alive = c.broker.conns[c] })
	if alive {
		return nil
	}
	return c.receive(ctx)
}

func (c *brokerConn) close() { c.broker.with(func() { delete(c.broker.conns, c) }) }

func newBroker() *broker { return &broker{conns: map[*brokerConn]bool{}} }

func hubOn(t *testing.T, brokers ...*broker) *Hub {
	var transports []transport
	for _, b := range brokers {
		transports = append(transports, b.transport())
	}
	h := open(transports, func() string { return "home" }, testTopic, testKey)
	t.Cleanup(h.Close)
	synctest.Wait()
	return h
}

func wantHeard(t *testing.T, h *Hub, want ...string) {
	t.Helper()
	synctest.Wait()
	var got []string
	for len(h.Heard()) > 0 {
		got = append(got, string(<-h.Heard()))
	}
	if !slices.Equal(got, want) {
		t.Errorf("heard %.20q, want %.20q", got, want)
	}
}

func TestAMessageIsHeardOnceAndNotByItsSender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := newBroker(), newBroker()
		ann, bob := hubOn(t, a, b), hubOn(t, a, b)
		ann.Send([]byte("hello"))
		ann.Send([]byte("hello"))
		wantHeard(t, bob, "hello", "hello")
		wantHeard(t, ann)
	})
}

func TestOnlyMessagesWithinTheLimitAreSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBroker()
		ann, bob := hubOn(t, b), hubOn(t, b)
		ann.Send(make([]byte, MaxMessage+1))
		ann.Send(make([]byte, MaxMessage))
		wantHeard(t, bob, string(make([]byte, MaxMessage)))
	})
}

func TestADeadPathDelaysNeitherAMessageNorClosing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dead, silent, alive := newBroker(), newBroker(), newBroker()
		dead.sever(true)
		began := time.Now()
		ann, bob := hubOn(t, dead, silent, alive), hubOn(t, alive)
		silent.sever(true)
		ann.Send([]byte("goodbye"))
		ann.Close()
		wantHeard(t, bob, "goodbye")
		if took := time.Since(began); took > closeGrace {
			t.Errorf("took %v", took)
		}
	})
}

func TestAPathThatComesUpLateSendsOnlyWhatIsFresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBroker()
		bob := hubOn(t, b)
		b.with(func() { b.cut = true })
		ann := hubOn(t, b)
		ann.Send([]byte("stale"))
		time.Sleep(maxAge)
		ann.Send([]byte("fresh"))
		b.with(func() { b.cut = false })
		time.Sleep(redialEvery)
		wantHeard(t, bob, "fresh")
	})
}

func TestAPathIsBackWithinFiveSecondsOfTheLine(t *testing.T) {
	for outage := 20 * time.Second; outage < 3*time.Minute; outage += 1700 * time.Millisecond {
		synctest.Test(t, func(t *testing.T) {
			b := newBroker()
			ann := hubOn(t, b)
			time.Sleep(outage % heartbeat)
			<-ann.Changed()
			b.sever(true)
			time.Sleep(outage)
			if state := ann.Paths()[0]; state.Up || state.Err == nil || len(ann.Changed()) == 0 {
				t.Errorf("after %v of outage: %+v", outage, state)
			}
			b.sever(false)
			time.Sleep(5 * time.Second)
			if state := ann.Paths()[0]; !state.Up || state.Err != nil {
				t.Errorf("5 s after %v of outage: %+v", outage, state)
			}
		})
	}
}

func TestAMessageSurvivesAConnectionThatHadDiedUnnoticed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBroker()
		ann := hubOn(t, b)
		time.Sleep(time.Minute)
		b.sever(false)
		bob := hubOn(t, b)
		ann.Send([]byte("anyone?"))
		time.Sleep(5 * time.Second)
		wantHeard(t, bob, "anyone?")
	})
}

func TestAChangeOfAddressIsNoticedWithoutSending(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBroker()
		place := "home"
		h := open([]transport{b.transport()}, func() (now string) {
			b.with(func() { now = place })
			return now
		}, testTopic, testKey)
		defer h.Close()
		time.Sleep(2 * heartbeat)
		b.sever(false)
		b.with(func() { place = "cafe" })
		time.Sleep(5 * time.Second)
		b.with(func() {
			if len(b.conns) != 1 {
				t.Error("not connected again")
			}
		})
	})
}

func TestPublicServicesAreLeftInPeace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		willing, refusing := newBroker(), newBroker()
		refusing.refusing = true
		hubOn(t, willing, refusing)
		time.Sleep(10 * time.Minute)
		synctest.Wait()
		if willing.dials != 1 || willing.published != 0 || refusing.dials > 50 {
			t.Errorf("%d dials and %d messages to one, %d dials to the other", willing.dials, willing.published, refusing.dials)
		}
	})
}

func TestADeadBrokerIsTriedLessAndLessOften(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		alone, beside, alive := newBroker(), newBroker(), newBroker()
		alone.gone, beside.gone = true, true
		hubOn(t, alone)
		hubOn(t, beside, alive)
		triesIn := func(d time.Duration) (tries [2]int) {
			time.Sleep(d)
			for i, b := range []*broker{alone, beside} {
				b.with(func() { tries[i], b.dials = b.dials, 0 })
			}
			return tries
		}
		if first := triesIn(time.Minute); first[0] < 20 || first[1] > 10 {
			t.Errorf("in the first minute: %v", first)
		}
		triesIn(20 * time.Minute)
		if later := triesIn(10 * time.Minute); later[0] > 20 || later[1] > 20 {
			t.Errorf("in ten later minutes: %v", later)
		}
		beside.with(func() { beside.gone = false })
		alive.sever(true)
		time.Sleep(heartbeat + replyTimeout + time.Second)
		beside.with(func() {
			if len(beside.conns) != 1 {
				t.Error("it was not tried when the last other broker failed")
			}
		})
	})
}

func TestAFloodFillsNoQueueWithoutBound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBroker()
		ann, bob := hubOn(t, b), hubOn(t, b)
		for i := range 2 * maxUnread {
			ann.Send(fmt.Append(nil, i))
			synctest.Wait()
		}
		if len(ann.outbox.entries) != maxOutbox || len(bob.Heard()) != maxUnread {
			t.Errorf("%d queued, %d unread", len(ann.outbox.entries), len(bob.Heard()))
		}
	})
}

func TestAPublicServiceIsSentAtMostEightMessagesASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBroker()
		paced := transport{"broker", func(ctx context.Context, p *path) {
			p.slowDown()
			b.transport().run(ctx, p)
		}}
		h := open([]transport{paced}, func() string { return "home" }, testTopic, testKey)
		defer h.Close()
		for range 20 {
			h.Send(nil)
		}
		for _, want := range []int{3, 8, 13, 18, 20} {
			synctest.Wait()
			b.with(func() {
				if b.published != want {
					t.Errorf("%d were published, want %d", b.published, want)
				}
			})
			time.Sleep(time.Second + time.Millisecond)
		}
	})
}

func TestAPathCanBeAddedLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBroker()
		ann, bob := hubOn(t), hubOn(t, b)
		ann.start(b.transport(), false)
		synctest.Wait()
		bob.Send([]byte("hello"))
		wantHeard(t, ann, "hello")
	})
}
