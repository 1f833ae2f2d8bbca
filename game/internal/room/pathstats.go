package room

import (
	"time"

	"shoal/game/internal/wire"
	"shoal/net/clock"
)

// pathStats measures the round trip and the loss to one peer, from heartbeats.
type pathStats struct {
	seq    uint16
	sent   [256]time.Time // by seq
	echoed uint16         // the newest of ours that has come back

	owed   bool // a heartbeat has come that is not yet echoed
	echo   uint16
	echoAt time.Time

	hearing            bool
	newest             uint16
	expected, received float64 // heartbeats, with the old ones fading

	latest, roundTrip time.Duration // the second is smoothed
}

// stamp fills in the timing of a heartbeat that leaves now.
func (l *pathStats) stamp(p *wire.Heartbeat, now clock.Reading) {
	l.seq++
	l.sent[uint8(l.seq)] = now.At
	p.Seq, p.Sent, p.Echo, p.Held = l.seq, now.Time, l.echo, now.At.Sub(l.echoAt)
	p.Echoes, l.owed = l.owed && p.Held >= 0 && p.Held <= wire.MaxHeld, false
}

// hear takes a heartbeat, and reports whether it is the newest so far.
func (l *pathStats) hear(p *wire.Heartbeat, at time.Time) (newest bool) {
	const memory = 0.99 // about five seconds of heartbeats
	gap := int(int16(p.Seq - l.newest))
	if !l.hearing || gap < -len(l.sent) || gap > len(l.sent) {
		l.hearing, gap = true, 1
	}
	l.owed, l.echo, l.echoAt = true, p.Seq, at
	l.expected, l.received = l.expected*memory+float64(max(0, gap)), l.received*memory+1
	if gap > 0 {
		l.newest = p.Seq
	}
	return gap > 0
}

// trip returns the round trip that a heartbeat completes, if it completes one.
func (l *pathStats) trip(p *wire.Heartbeat, at time.Time) (clock.Trip, bool) {
	sent := l.sent[uint8(p.Echo)]
	took := at.Sub(sent) - p.Held
	const rounding = time.Millisecond
	if !p.Echoes || int(l.seq-p.Echo) >= len(l.sent) || sent.IsZero() || took < -rounding {
		return clock.Trip{}, false
	}
	l.echoed, l.latest = p.Echo, max(took, time.Microsecond)
	if l.roundTrip == 0 {
		l.roundTrip = l.latest
	}
	l.roundTrip += (l.latest - l.roundTrip) / 16
	return clock.Trip{Sent: sent, Back: at, Heard: p.Sent - p.Held, Answered: p.Sent}, true
}

// crowded reports whether so many heartbeats are unanswered that more would not help.
func (l *pathStats) crowded() bool { return int(l.seq-l.echoed) > len(l.sent)/2 }

func (l *pathStats) loss() float64 { return max(0, 1-(l.received+1)/(l.expected+1)) }
