package room

import (
	"cmp"
	"time"

	"golang.org/x/time/rate"

	"shoal/game/internal/host"
	"shoal/game/internal/replica"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// hostSilence is how long a peer may be silent before it counts as gone in
	// the election: 18 lost heartbeats in a row, and still a new host within 1.5 s.
	hostSilence = 900 * time.Millisecond
	// longSilence is how long before players are told, and the lead passes on.
	longSilence = 2500 * time.Millisecond
)

// A peer is a player, this machine's own among them.
type peer struct {
	id        link.ID
	connected bool
	came      time.Time   // when it connected
	went      link.Reason // why it last departed
	route     link.Route
	stats     pathStats
	heartbeat wire.Heartbeat               // its newest
	heard     time.Time                    // when that came
	gap       struct{ from, to time.Time } // its latest silence that has ended

	awaySince  time.Time
	status     wire.Status
	known      bool // its status has come
	announced  bool // the player has been told that it is here
	ready      bool
	starved    bool
	muted      bool
	fish       replica.Fish
	registered bool // to this machine, since it began to host

	outbox   outbox
	chatter  *rate.Limiter
	requests *rate.Limiter // for what makes the host work
}

func newPeer(id link.ID) *peer {
	return &peer{id: id, chatter: rate.NewLimiter(1, 5), requests: rate.NewLimiter(10, 3*wire.MaxQueue)}
}

func (p *peer) name() string { return cmp.Or(p.status.Name, wire.Nameless) }

func (p *peer) live(now time.Time) bool { return p.connected && now.Sub(p.heard) < hostSilence }

func (p *peer) silent(now time.Time) bool { return now.Sub(p.heard) > longSilence }

// heldUpSince returns when a silence began that may still be holding up the
// peer's messages, if there is one.
func (p *peer) heldUpSince(now time.Time) (time.Time, bool) {
	if now.Sub(p.heard) > fallsSilent {
		return p.heard, true
	}
	return p.gap.from, now.Sub(p.gap.to) < host.LatestBite.Time()
}

func (p *peer) setStatus(s wire.Status, now time.Time) {
	if s.Away && !p.status.Away {
		p.awaySince = now
	}
	p.status, p.known = s, true
}

func (p *peer) heardAt(at time.Time) {
	if p.connected && at.Sub(p.heard) > fallsSilent {
		p.gap.from, p.gap.to = p.heard, at
	}
	p.heard = at
}

// hear takes a heartbeat, which may be older than the last.
func (p *peer) hear(heartbeat *wire.Heartbeat, at time.Time) {
	if !p.stats.hear(heartbeat, at) {
		return
	}
	p.heardAt(at)
	p.heartbeat = *heartbeat
}
