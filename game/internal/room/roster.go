package room

import (
	"cmp"
	"math"
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// remember is how long a lost player's fish is kept for them.
const remember = 2 * time.Minute

// A roster is everyone who is in the room, or lately was.
type roster struct {
	state *wire.RoomState

	self   *peer
	all    []*peer // without self, in order of first arrival
	others []*peer // those of all who are connected
}

func newRoster(self link.ID, state *wire.RoomState) roster {
	me := newPeer(self)
	me.connected, me.known, me.announced = true, true, true
	return roster{state: state, self: me}
}

// find returns a player, connected or not, or nil.
func (r *roster) find(id link.ID) *peer {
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

// everyone yields this player, and then the others who are connected.
func (r *roster) everyone(yield func(*peer) bool) {
	if !yield(r.self) {
		return
	}
	for _, p := range r.others {
		if !yield(p) {
			return
		}
	}
}

// arrive starts a line afresh: the peer may have restarted, and lost all that it knew.
func (r *roster) arrive(e link.Arrived, now time.Time) *peer {
	p := r.find(e.Peer)
	if p == nil {
		p = newPeer(e.Peer)
		r.all = append(r.all, p)
	}
	if p.heardAt(now); !p.connected {
		p.connected, p.came, p.heartbeat = true, now, wire.Heartbeat{}
		r.others = append(r.others, p)
	}
	p.route, p.stats.hearing, p.registered = e.Route, false, false
	return p
}

func (r *roster) depart(p *peer, why link.Reason) {
	p.connected, p.went = false, why
	p.known, p.announced, p.ready, p.outbox = false, false, false, outbox{}
	r.others = slices.DeleteFunc(r.others, func(q *peer) bool { return q == p })
}

// prune forgets those who have been gone too long, or the longest gone if there are too many.
func (r *roster) prune(now time.Time) {
	excess := len(r.all) - wire.MaxSeats
	r.all = slices.DeleteFunc(r.all, func(p *peer) bool {
		if p.connected || excess <= 0 && now.Sub(p.heard) < remember {
			return false
		}
		excess--
		return true
	})
}

func (r *roster) seated(p *peer) bool { return r.state.Seat(p.id) >= 0 }

func (r *roster) bySeniority(p, q *peer) int {
	return r.bySeat(p, q, func(seat int) int64 { return int64(seat) })
}

func (r *roster) byArrival(p, q *peer) int {
	return r.bySeat(p, q, func(seat int) int64 { return int64(r.state.Seats[seat].Arrival) })
}

// bySeat orders players by a rank of their seats. Those with none come last.
func (r *roster) bySeat(p, q *peer, rank func(seat int) int64) int {
	of := func(p *peer) int64 {
		if seat := r.state.Seat(p.id); seat >= 0 {
			return rank(seat)
		}
		return math.MaxInt64
	}
	return cmp.Or(cmp.Compare(of(p), of(q)), p.id.Compare(q.id))
}

// absent reports whether nobody is at a player's game, to lead or to be waited for.
func (r *roster) absent(p *peer, now time.Time) bool {
	return p.status.Screen || p.status.Away && now.Sub(p.awaySince) > longSilence || p != r.self && p.silent(now)
}

// allReady reports whether a song could start with nobody left behind.
func (r *roster) allReady(now time.Time) bool {
	for p := range r.everyone {
		awaited := !p.status.Away && !r.absent(p, now)
		if p.announced && !p.ready && awaited {
			return false
		}
	}
	return true
}

// stranded reports whether there were others, and all of them are lost or silent.
func (r *roster) stranded(now time.Time) bool {
	missing := false
	for _, p := range r.all {
		if p.connected && !p.silent(now) {
			return false
		}
		missing = missing || p.connected || p.went == link.Lost
	}
	return missing
}

// latestTrip returns the newest round trip to a peer, or zero.
func (r *roster) latestTrip(id link.ID) time.Duration {
	if p := r.find(id); p != nil {
		return p.stats.latest
	}
	return 0
}

// cost returns how poor a host this machine would make, in milliseconds: what
// the others would wait for it, with loss and a slow processor counted as delay.
func (r *roster) cost(now time.Time, lag time.Duration) int {
	const perLoss, perSilence, perLag = 500 * time.Millisecond, time.Second, 3
	var sum time.Duration
	for _, p := range r.others {
		if sum += p.stats.roundTrip + time.Duration(p.stats.loss()*float64(perLoss)); !p.live(now) {
			sum += perSilence
		}
	}
	return int((sum/time.Duration(max(1, len(r.others))) + perLag*max(0, lag)).Milliseconds())
}
