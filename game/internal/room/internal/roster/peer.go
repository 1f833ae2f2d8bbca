package roster

import (
	"cmp"
	"time"

	"golang.org/x/time/rate"

	"shoal/game/internal/wire"
	"shoal/net/clock"
	"shoal/net/link"
)

// How long a peer's silences are.
const (
	// MaxInterval is the longest that a peer lets pass between two heartbeats.
	MaxInterval = 200 * time.Millisecond
	// Dropout is six missed heartbeats between a host and a follower.
	Dropout = 300 * time.Millisecond
	// Timeout is when the election counts a peer as gone. It leaves time for a new host within 1.5 s.
	Timeout = 900 * time.Millisecond
	// LongSilence is when players are told, and the room stops waiting for the peer.
	LongSilence = 2500 * time.Millisecond
)

// A Peer is one player's game, which may be this machine's own.
type Peer struct {
	path

	id        link.ID
	connected bool
	arrived   time.Time
	departure link.Reason
	route     link.Route

	heartbeat wire.Heartbeat
	heard     time.Time
	dropout   struct{ from, to time.Time } // the latest that has ended

	status    wire.Status
	hasStatus bool
	awaySince time.Time

	chat, requests *rate.Limiter
}

func newPeer(id link.ID) *Peer {
	return &Peer{id: id, chat: rate.NewLimiter(1, 5), requests: rate.NewLimiter(10, 3*wire.MaxQueue)}
}

// ID returns who the peer is.
func (p *Peer) ID() link.ID { return p.id }

// Name returns the name that the player asked for.
func (p *Peer) Name() string { return cmp.Or(p.status.Name, wire.Nameless) }

// Status returns the latest that the player has said of themselves. The caller must not change it.
func (p *Peer) Status() *wire.Status { return &p.status }

// HasStatus reports whether a status has come since the peer connected.
func (p *Peer) HasStatus() bool { return p.hasStatus }

// Connected reports whether the link has the peer.
func (p *Peer) Connected() bool { return p.connected }

// Arrived returns when the peer connected.
func (p *Peer) Arrived() time.Time { return p.arrived }

// Departure returns why the peer last disconnected, if it ever has.
func (p *Peer) Departure() link.Reason { return p.departure }

// Route returns how packets reach the peer.
func (p *Peer) Route() link.Route { return p.route }

// Heartbeat returns the peer's newest.
func (p *Peer) Heartbeat() wire.Heartbeat { return p.heartbeat }

// Heard returns when the newest heartbeat came.
func (p *Peer) Heard() time.Time { return p.heard }

// Live reports whether the peer has been heard within Timeout.
func (p *Peer) Live(now time.Time) bool { return p.connected && now.Sub(p.heard) < Timeout }

// Silent reports whether the peer has not been heard for LongSilence.
func (p *Peer) Silent(now time.Time) bool { return now.Sub(p.heard) > LongSilence }

// LastDropout returns when the peer's latest dropout began and ended. One that still lasts ends now.
func (p *Peer) LastDropout(now time.Time) (from, to time.Time) {
	if now.Sub(p.heard) > Dropout {
		return p.heard, now
	}
	return p.dropout.from, p.dropout.to
}

// Recovered returns when the peer was last heard again after a dropout.
func (p *Peer) Recovered() time.Time { return p.dropout.to }

// Allow reports whether the peer's message is within the rates that keep one
// player from flooding the chat, or from giving a host too much work.
func (p *Peer) Allow(m wire.Message, now time.Time) bool {
	switch m.(type) {
	case *wire.Say:
		return p.chat.AllowN(now, 1)
	case *wire.Register, *wire.Keep, *wire.Played: // each is long, or may be answered with the whole room
		return p.requests.AllowN(now, 10)
	case *wire.Enqueue, *wire.Revise, *wire.Order, *wire.Evening, *wire.Caller:
		return p.requests.AllowN(now, 1)
	}
	return true
}

// MaySay reports whether this machine's player may say more. It keeps a little
// inside the rate that listeners allow, so that jitter costs nobody a line.
func (p *Peer) MaySay(now time.Time) bool { return p.chat.TokensAt(now) >= 2 && p.chat.AllowN(now, 1) }

// SetStatus takes what the player says of themselves.
func (p *Peer) SetStatus(s wire.Status, now time.Time) {
	if s.Away && !p.status.Away {
		p.awaySince = now
	}
	p.status, p.hasStatus = s, true
}

// Hear takes a heartbeat, which may have been overtaken, and returns the round trip that it completes, if any.
func (p *Peer) Hear(h *wire.Heartbeat, at time.Time) (clock.Trip, bool) {
	if newest := p.count(h, at); newest {
		p.hearAt(at)
		p.heartbeat = *h
	}
	return p.trip(h, at)
}

func (p *Peer) hearAt(at time.Time) {
	if p.connected && at.Sub(p.heard) > Dropout {
		p.dropout.from, p.dropout.to = p.heard, at
	}
	p.heard = at
}
