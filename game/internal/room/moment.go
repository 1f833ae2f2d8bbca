package room

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/election"
	"shoal/game/internal/room/internal/roster"
	"shoal/net/clock"
)

// A moment is the time of one step, which every part of a room shares.
type moment struct {
	clock.Reading
	tick pond.Tick
	sync syncState
	lag  time.Duration // how late the steps finish, smoothed
	woke time.Time     // when it last came out of a long freeze

	clock *clock.Clock
	wall  func() time.Time
}

// A syncState is how well this machine has known the time of the room that it is in.
type syncState uint8

const (
	unsynced  syncState = iota
	estimated           // from the first round trip: enough to show the other fish
	synced              // from enough round trips for the music, or because it hosts
)

func newMoment(wall func() time.Time) moment {
	now := wall()
	c := clock.New(now)
	return moment{Reading: c.Reading(now), clock: c, wall: wall}
}

// advance reads the clock for a new step. It returns how long it is since the
// last, and whether room time had to jump.
func (m *moment) advance() (gap time.Duration, jumped bool) {
	now := m.wall()
	gap, jumped = now.Sub(m.At), m.clock.Advance(now)
	if gap > roster.LongSilence {
		m.woke = now
	}
	if jumped {
		m.sync = synced
	} else if m.sync == unsynced && m.clock.Guess(now) {
		m.sync, jumped = estimated, true
	}
	m.Reading = m.clock.Reading(now)
	return gap, jumped
}

// justWoke reports whether the link may still be reporting what it missed during a freeze.
func (m *moment) justWoke() bool { return m.At.Sub(m.woke) < 5*time.Second }

// lead makes this machine's clock the room's.
func (m *moment) lead() {
	m.sync = synced
	m.clock.Lead(m.At)
}

// unsync forgets the time of the room that the player has left.
func (m *moment) unsync() { m.sync = unsynced }

// skipTo moves on to a tick.
func (m *moment) skipTo(tick pond.Tick) { m.tick = tick }

// nextTick returns when the next tick will surely have come.
func (m *moment) nextTick() time.Time {
	const rounding = 10 * time.Microsecond
	return m.Instant((m.tick + 1).Time() + rounding)
}

// measureLag is called at the end of a step that should have begun at due.
func (m *moment) measureLag(due time.Time) {
	m.lag += (min(m.wall().Sub(due), roster.Timeout) - m.lag) / 120
}

// overloaded reports whether this machine cannot keep up with its steps.
func (m *moment) overloaded() bool { return m.lag > pond.Tick(1).Time() }

func (m *moment) local() election.Local {
	return election.Local{Now: m.At, Lag: m.lag, HasClock: m.sync == synced}
}
