// Package roster is who is in a room, as one machine hears them: each peer's
// status, its newest heartbeat, and the round trip and loss to it.
package roster

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// remember is how long a player who has gone stays on the roster, in case they come back.
const remember = 2 * time.Minute

// A Roster is everyone who is in the room, or lately was.
type Roster struct {
	self   *Peer
	all    []*Peer // without self, in order of first arrival
	others []*Peer // those of all who are connected
}

// New returns the roster of a player who is alone.
func New(self link.ID) Roster {
	p := newPeer(self)
	p.connected, p.hasStatus = true, true
	return Roster{self: p}
}

// Self returns this machine's player.
func (r *Roster) Self() *Peer { return r.self }

// Others returns the other players who are connected. The caller must not change the slice.
func (r *Roster) Others() []*Peer { return r.others }

// Everyone yields Self, and then Others.
func (r *Roster) Everyone(yield func(*Peer) bool) {
	if yield(r.self) {
		slices.Values(r.others)(yield)
	}
}

// Find returns a player, connected or not, or nil.
func (r *Roster) Find(id link.ID) *Peer {
	if id == r.self.id {
		return r.self
	}
	for _, p := range r.all {
		if p.id == id {
			return p
		}
	}
	return nil
}

// Arrive notes that a peer has connected, changed its route or restarted.
func (r *Roster) Arrive(e link.Arrived, now time.Time) *Peer {
	p := r.Find(e.Peer)
	if p == nil {
		p = newPeer(e.Peer)
		r.all = append(r.all, p)
	}
	if p.hearAt(now); !p.connected {
		p.connected, p.arrived, p.heartbeat = true, now, wire.Heartbeat{}
		r.others = append(r.others, p)
	}
	p.route, p.counting = e.Route, false // after a restart its heartbeats are numbered afresh
	return p
}

// Depart notes that a peer has disconnected.
func (r *Roster) Depart(p *Peer, why link.Reason) {
	p.connected, p.hasStatus, p.departure = false, false, why
	r.others = slices.DeleteFunc(r.others, func(q *Peer) bool { return q == p })
}

// Prune forgets those who have been gone too long, or the earliest if there are too many.
func (r *Roster) Prune(now time.Time) {
	excess := len(r.all) - wire.MaxSeats
	r.all = slices.DeleteFunc(r.all, func(p *Peer) bool {
		if p.connected || excess <= 0 && now.Sub(p.heard) < remember {
			return false
		}
		excess--
		return true
	})
}

// Absent reports whether nobody is at a player's game, to lead or to be waited for.
func (r *Roster) Absent(p *Peer, now time.Time) bool {
	return p.status.Screen || p.status.Away && now.Sub(p.awaySince) > LongSilence || p != r.self && p.Silent(now)
}

// Stranded reports whether there were others, and all of them are lost or silent.
func (r *Roster) Stranded(now time.Time) bool {
	missing := false
	for _, p := range r.all {
		if p.connected && !p.Silent(now) {
			return false
		}
		missing = missing || p.connected || p.departure == link.Lost
	}
	return missing
}

// LatestTrip returns the newest round trip to a peer, or zero.
func (r *Roster) LatestTrip(id link.ID) time.Duration {
	return cmp.Or(r.Find(id), r.self).latest
}
