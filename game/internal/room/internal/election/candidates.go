package election

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/wire"
)

// A host hands over to a much better connection once that has been better for
// betterFor, and not within minTenure of taking over. So hosting never flaps.
const (
	betterFor = 15 * time.Second
	minTenure = 45 * time.Second
)

// unfitness is lowest for the games that should host: first one that somebody is
// looking at, then one with a steady connection, then a willing one.
func unfitness(s *wire.Status) (n int) {
	for _, drawback := range [...]bool{s.Away, s.Shaky, s.Reluctant} {
		if n *= 2; drawback {
			n++
		}
	}
	return n
}

// byPrecedence orders the candidates to take over: by fitness, then by seniority.
// Those with no seat know nothing of the room, and come last.
func (e *Election) byPrecedence(p, q *roster.Peer) int {
	a, b := e.seats(p.ID()), e.seats(q.ID())
	if a < 0 || b < 0 {
		return cmp.Or(cmp.Compare(b, a), p.ID().Compare(q.ID()))
	}
	return cmp.Or(cmp.Compare(unfitness(p.Status()), unfitness(q.Status())), cmp.Compare(a, b))
}

// candidatesAhead returns how many players may take over before this one.
func (e *Election) candidatesAhead(now time.Time) (n int) {
	const unheard = 8 // seated players whom a newcomer may not have met yet
	if e.seats(e.roster.Self().ID()) < 0 && !e.founding {
		n = unheard
	}
	for _, p := range e.roster.Others() {
		if p.Live(now) && e.byPrecedence(p, e.roster.Self()) < 0 {
			n++
		}
	}
	return n
}

// successor returns the first follower by precedence, unless one as fit has a
// much better connection. It returns nil if there is no follower.
func (e *Election) successor(now time.Time) (heir *roster.Peer) {
	for _, p := range slices.SortedFunc(slices.Values(e.roster.Others()), e.byPrecedence) {
		if e.followedBy(p, now) && (heir == nil || muchBetter(p, heir.Status(), heir.Heartbeat().Cost)) {
			heir = p
		}
	}
	return heir
}

// fitterFollower returns a follower who should host in preference to this machine, or nil.
func (e *Election) fitterFollower(now time.Time) *roster.Peer {
	own := *e.roster.Self().Status()
	own.Shaky = false // a dropout that is over is no reason to change hosts
	fitter := func(p *roster.Peer) bool {
		return unfitness(p.Status()) < unfitness(&own) && e.Registered(p.ID())
	}
	if slices.ContainsFunc(e.roster.Others(), fitter) {
		if heir := e.successor(now); heir != nil && fitter(heir) {
			return heir
		}
	}
	return nil
}

// fasterFollower returns a follower whose connection has long been much better than this machine's, or nil.
func (e *Election) fasterFollower(l Local) (best *roster.Peer) {
	cost := e.cost(l)
	for _, p := range e.roster.Others() {
		if e.followedBy(p, l.Now) && muchBetter(p, e.roster.Self().Status(), cost) && (best == nil || p.Heartbeat().Cost < best.Heartbeat().Cost) {
			best = p
		}
	}
	if best == nil {
		e.bestAt = l.Now
	}
	if l.Now.Sub(e.bestAt) < betterFor || l.Now.Sub(e.hostSince) < minTenure {
		return nil
	}
	return best
}

func (e *Election) followedBy(p *roster.Peer, now time.Time) bool {
	h := p.Heartbeat()
	return p.Live(now) && h.HearsHost && h.Follows == wire.PrefixOf(e.roster.Self().ID())
}

// muchBetter reports whether p is as fit as a rival with that status and cost, and costs much less.
func muchBetter(p *roster.Peer, rival *wire.Status, cost int) bool {
	return unfitness(p.Status()) <= unfitness(rival) && p.Heartbeat().Cost*13/10+25 < cost
}

// cost returns how poor a host this machine would make, in milliseconds: what
// the others would wait for it, with loss and a slow processor counted as delay.
func (e *Election) cost(l Local) int {
	const perLoss, perSilence, perLag = 500 * time.Millisecond, time.Second, 3
	var sum time.Duration
	others := e.roster.Others()
	for _, p := range others {
		if sum += p.RoundTrip() + time.Duration(p.Loss()*float64(perLoss)); !p.Live(l.Now) {
			sum += perSilence
		}
	}
	return int((sum/time.Duration(max(1, len(others))) + perLag*max(0, l.Lag)).Milliseconds())
}
