package roster

import (
	"time"

	"shoal/game/internal/wire"
	"shoal/net/clock"
)

// A path measures the round trip and the loss to one peer, from heartbeats.
type path struct {
	seq    uint16
	sent   [256]time.Time // by seq
	echoed uint16         // the newest of ours that has come back

	owed   bool // a heartbeat has come that is not yet echoed
	echo   uint16
	echoAt time.Time

	counting           bool
	newest             uint16
	expected, received float64 // heartbeats, with the old ones fading

	latest, roundTrip time.Duration // the second is smoothed
}

// Stamp fills in the timing of a heartbeat that leaves now.
func (p *path) Stamp(h *wire.Heartbeat, now clock.Reading) {
	p.seq++
	p.sent[uint8(p.seq)] = now.At
	h.Seq, h.Sent, h.Echo, h.Held = p.seq, now.Time, p.echo, now.At.Sub(p.echoAt)
	h.Echoes, p.owed = p.owed && h.Held >= 0 && h.Held <= wire.MaxHeld, false
}

// count notes a heartbeat for the loss and the next echo, and reports whether it is the newest so far.
func (p *path) count(h *wire.Heartbeat, at time.Time) (newest bool) {
	const memory = 0.99 // about five seconds of heartbeats
	gap := int(int16(h.Seq - p.newest))
	if !p.counting || gap < -len(p.sent) || gap > len(p.sent) {
		p.counting, gap = true, 1
	}
	p.owed, p.echo, p.echoAt = true, h.Seq, at
	p.expected, p.received = p.expected*memory+float64(max(0, gap)), p.received*memory+1
	if gap > 0 {
		p.newest = h.Seq
	}
	return gap > 0
}

// trip returns the round trip that a heartbeat completes, if it completes one.
func (p *path) trip(h *wire.Heartbeat, at time.Time) (clock.Trip, bool) {
	sent := p.sent[uint8(h.Echo)]
	took := at.Sub(sent) - h.Held
	const rounding = time.Millisecond
	if !h.Echoes || int(p.seq-h.Echo) >= len(p.sent) || sent.IsZero() || took < -rounding {
		return clock.Trip{}, false
	}
	p.echoed, p.latest = h.Echo, max(took, time.Microsecond)
	if p.roundTrip == 0 {
		p.roundTrip = p.latest
	}
	p.roundTrip += (p.latest - p.roundTrip) / 16
	return clock.Trip{Sent: sent, Back: at, Heard: h.Sent - h.Held, Answered: h.Sent}, true
}

// Unanswered returns how many heartbeats have left since the newest that came back.
func (p *path) Unanswered() int { return int(p.seq - p.echoed) }

// RoundTrip returns the smoothed round trip, or zero before the first.
func (p *path) RoundTrip() time.Duration { return p.roundTrip }

// Loss returns the share of the peer's recent heartbeats that never came.
func (p *path) Loss() float64 { return max(0, 1-(p.received+1)/(p.expected+1)) }
