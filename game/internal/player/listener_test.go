package player

import (
	"errors"
	"sync"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/wire"
	"shoal/sound/listen"
)

// A microphone counts how it is used, and reports a calm beat ahead each second.
type microphone struct {
	mu         sync.Mutex
	open, taps int
	err        error
	last       time.Time
}

func (m *microphone) with(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

func (m *microphone) Take() (r listen.Report) {
	m.with(func() {
		if r.Err = m.err; time.Since(m.last) >= time.Second {
			m.last, r.Beats = time.Now(), []listen.Beat{{At: time.Now().Add(time.Second), Calm: true}}
		}
	})
	return r
}

func (m *microphone) Tap(time.Time) { m.with(func() { m.taps++ }) }
func (m *microphone) Close()        { m.with(func() { m.open-- }) }
func (*microphone) Scale(float64)   {}

// listening starts a player who has a microphone.
func (e *evening) listening(seed byte, c Config, first ...intent.Intent) (*Player, *microphone) {
	m := new(microphone)
	p := e.prepare(seed, c, first...)
	p.listener.open = func(listen.Source) recorder {
		m.with(func() { m.open++ })
		return m
	}
	e.running.Go(func() { p.Run(e.ctx) })
	return p, m
}

func (m *microphone) want(t *testing.T, p *Player, open int, when string) {
	t.Helper()
	m.with(func() {
		if marked := p.View().Live.Source != 0; m.open != open || marked != (open == 1) {
			t.Errorf("%s, the microphone is open %d times, and the mark is %v", when, m.open, marked)
		}
	})
}

func TestNothingIsHeardUntilThePlayerAsks(t *testing.T) {
	spend(t, func(t *testing.T, e *evening) {
		p, m := e.listening(1, Config{})
		pass(3 * time.Second)
		m.want(t, p, 0, "at first")
		p.Do(intent.Listen{Source: listen.Microphone})
		p.Do(intent.TapBeat{})
		pass(time.Second)
		if m.want(t, p, 1, "once asked"); p.View().Live.Listener != p.View().Self || m.taps != 1 {
			t.Errorf("the room has %+v, and the microphone %d taps", p.View().Live, m.taps)
		}
		p.Do(intent.Listen{})
		pass(time.Second)
		m.want(t, p, 0, "once stopped")
	})
}

func TestAListenerThatFailsSaysWhyAndStaysShut(t *testing.T) {
	spend(t, func(t *testing.T, e *evening) {
		p, m := e.listening(1, Config{Hear: listen.Microphone})
		pass(3 * time.Second)
		m.want(t, p, 1, "with --hear")
		unplugged := errors.New("unplugged")
		m.with(func() { m.err = unplugged })
		pass(time.Second)
		if m.want(t, p, 0, "after the failure"); !errors.Is(p.View().Live.Failure, unplugged) {
			t.Errorf("the view has %+v", p.View().Live)
		}
	})
}

func TestListeningStopsInARoomThatSomebodyElseLeads(t *testing.T) {
	spend(t, func(t *testing.T, e *evening) {
		ann := e.player(1, Config{Dial: e.net.Dial}, intent.Invite{})
		bob, m := e.listening(2, Config{Dial: e.net.Dial, Hear: listen.Microphone})
		pass(3 * time.Second)
		m.want(t, bob, 1, "alone")
		bob.Do(intent.Join{Code: ann.View().Connection.Code})
		pass(8 * time.Second)
		m.want(t, bob, 0, "as a guest")
		ann.Do(intent.Order{Verb: wire.PassLead, Player: bob.View().Self})
		pass(2 * time.Second)
		m.want(t, bob, 1, "as the leader")
	})
}
