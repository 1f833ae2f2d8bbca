package room

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// stagger is how long each player in line is given to take over before the next does.
	stagger = 400 * time.Millisecond
	// secondHandWait is how long a player believes others who still hear its host.
	secondHandWait = 10 * time.Second
	// ownLine is how long a player who suddenly hears nobody blames its own line.
	ownLine = 3 * time.Second
	// A host gives way to a much better line once that has been better for
	// outclassFor, and not within minTenure of taking over. So hosting never flaps.
	outclassFor = 15 * time.Second
	minTenure   = 45 * time.Second
)

// An election decides whom this machine follows. It reads only the roster, and
// of each peer's heartbeats only the newest, so a lost or late message cannot wedge it.
//
// A follower stays with its host for as long as that host claims to be one.
// Only hosts compare claims, and the lighter yields; its followers then go to
// the heaviest claim that they hear. So one player back from an outage never
// draws anybody away from seven.
type election struct {
	roster *roster
	outage *outage

	term     wire.Term // whom it follows, or last followed
	former   link.ID   // the host before, whose last awards may still be on their way
	highest  uint32
	hostSeen time.Time
	adrift   bool // it has slept, or never had the room's time, so it loses a tie
	founding bool // it may be the first in the room, with nobody seated to wait for

	since      time.Time // when it began to host
	outclassed time.Time // when it last had no much better follower
}

// A localState is what an election needs to know of this machine.
type localState struct {
	now     time.Time
	hosting bool
	cost    int
}

// A verdict is what this machine should do next.
type verdict struct {
	move move
	term wire.Term // to follow
	heir *peer     // to hand over to
}

type move uint8

const (
	stay move = iota
	follow
	takeOver
	renew // carry on hosting, under a term above a rival's
	handOver
)

// decide surveys the claims, and returns what follows from them.
func (e *election) decide(s localState) verdict {
	ours, rival := e.survey(s.now)
	switch {
	case s.hosting:
		return e.defend(s, rival)
	case ours.weight > 0 && ours.term != e.term:
		return verdict{move: follow, term: ours.term}
	case ours.weight > 0:
		return verdict{}
	case rival.weight > 0:
		return verdict{move: follow, term: rival.term}
	case e.mayTakeOver(s.now):
		return verdict{move: takeOver}
	}
	return verdict{}
}

// defend is decide, for a host.
func (e *election) defend(s localState, rival claim) verdict {
	switch {
	case rival.beats(claim{weight: e.weight(s.now), term: e.term}):
		return verdict{move: follow, term: rival.term}
	case rival.term.Compare(e.term) > 0 && e.highest < wire.MaxTerm:
		return verdict{move: renew}
	}
	e.hostSeen = s.now
	if heir := cmp.Or(e.fitter(s.now), e.better(s.now, s.cost)); heir != nil {
		return verdict{move: handOver, heir: heir}
	}
	return verdict{}
}

// A claim is a host's standing: twice its followers and itself, then its term.
type claim struct {
	weight int
	term   wire.Term
}

func (c claim) beats(d claim) bool {
	return cmp.Or(cmp.Compare(c.weight, d.weight), c.term.Compare(d.term)) > 0
}

// backing returns the weight that a host has, by the heartbeats heard here.
func (e *election) backing(id link.ID, now time.Time) int {
	weight := 2
	for _, p := range e.roster.others {
		if p.id != id && p.live(now) && p.heartbeat.Follows == wire.PrefixOf(id) {
			weight += 2
		}
	}
	return weight
}

// weight returns the weight of this machine's own claim.
func (e *election) weight(now time.Time) int {
	weight := e.backing(e.roster.self.id, now)
	if e.outage.recovering(now) {
		weight = 2 // so that anyone who took over meanwhile keeps the room
	}
	if e.adrift {
		weight--
	}
	return weight
}

// survey returns the claim of this machine's host, and the heaviest of the
// others. A claim counts for no more than its backers can be heard to give it.
func (e *election) survey(now time.Time) (ours, rival claim) {
	for _, p := range e.roster.others {
		if !p.live(now) || p.heartbeat.Weight == 0 {
			continue
		}
		c := claim{min(p.heartbeat.Weight, e.backing(p.id, now)), wire.Term{Number: p.heartbeat.Term, Host: p.id}}
		e.highest = max(e.highest, c.term.Number)
		if p.id == e.term.Host {
			ours, e.hostSeen = c, p.heard
		} else if c.beats(rival) {
			rival = c
		}
	}
	return ours, rival
}

// hearsHost turns false well before anybody would take over, so that the word has time to travel.
func (e *election) hearsHost(now time.Time) bool {
	return e.term.Number != 0 && now.Sub(e.hostSeen) < hostSilence*2/3
}

// byFitness puts first the games that should host: one that somebody is looking
// at, then one with a steady connection, then a willing one.
func byFitness(a, b wire.Status) int {
	last := func(a, b bool) int {
		switch {
		case a == b:
			return 0
		case a:
			return 1
		}
		return -1
	}
	return cmp.Or(last(a.Away, b.Away), last(a.Shaky, b.Shaky), last(a.Reluctant, b.Reluctant))
}

// byPlaceInLine orders those who might take over. One with no seat knows nothing of the room.
func (e *election) byPlaceInLine(p, q *peer) int {
	if e.roster.seated(p) && e.roster.seated(q) {
		return cmp.Or(byFitness(p.status, q.status), e.roster.bySeniority(p, q))
	}
	return e.roster.bySeniority(p, q)
}

// ahead returns how many players are before this one in the line to take over.
func (e *election) ahead(now time.Time) (n int) {
	const newcomer = 8 // places that one with no seat waits besides
	if !e.roster.seated(e.roster.self) && !e.founding {
		n = newcomer
	}
	for _, p := range e.roster.others {
		if p.live(now) && e.byPlaceInLine(p, e.roster.self) < 0 {
			n++
		}
	}
	return n
}

// mayTakeOver reports whether the host has been missing for long enough.
func (e *election) mayTakeOver(now time.Time) bool {
	wait := hostSilence + time.Duration(e.ahead(now))*stagger
	if slices.ContainsFunc(e.roster.others, func(p *peer) bool { return p.live(now) && p.heartbeat.HearsHost && p.id != e.term.Host }) {
		wait += secondHandWait
	}
	if e.outage.cutOff() {
		wait += ownLine
	}
	if e.outage.recovering(now) { // the host's heartbeat may simply not be the first to come
		return false
	}
	return now.Sub(e.hostSeen) >= wait
}

// next returns a term above all that it has seen. How far above is random, so
// that a player who has crashed and forgotten does not open the same term again.
func (e *election) next(r *rand.Rand) wire.Term {
	e.highest = min(e.highest+1+r.Uint32N(1<<13), wire.MaxTerm)
	return wire.Term{Number: e.highest, Host: e.roster.self.id}
}

// successor returns the follower who is first in line, unless one as fit has a
// much better line. It returns nil if there is no follower.
func (e *election) successor(now time.Time) (heir *peer) {
	for _, p := range slices.SortedFunc(slices.Values(e.roster.others), e.byPlaceInLine) {
		if e.backedBy(p, now) && (heir == nil || byFitness(p.status, heir.status) <= 0 && muchBetter(p.heartbeat.Cost, heir.heartbeat.Cost)) {
			heir = p
		}
	}
	return heir
}

// fitter returns a follower who should host in preference to this machine, or nil.
func (e *election) fitter(now time.Time) *peer {
	outranks := func(p *peer) bool {
		steady := e.roster.self.status // a dropout that is over is no reason to change hosts
		steady.Shaky = false
		return p.registered && (steady.Away || !p.status.Shaky) && byFitness(p.status, steady) < 0
	}
	if slices.ContainsFunc(e.roster.others, outranks) {
		if heir := e.successor(now); heir != nil && outranks(heir) {
			return heir
		}
	}
	return nil
}

// better returns a follower to hand over to, once its line has long been much better.
func (e *election) better(now time.Time, cost int) (best *peer) {
	for _, p := range e.roster.others {
		if e.backedBy(p, now) && byFitness(p.status, e.roster.self.status) <= 0 && muchBetter(p.heartbeat.Cost, cost) && (best == nil || p.heartbeat.Cost < best.heartbeat.Cost) {
			best = p
		}
	}
	if best == nil {
		e.outclassed = now
	}
	if now.Sub(e.outclassed) < outclassFor || now.Sub(e.since) < minTenure {
		return nil
	}
	return best
}

func (e *election) backedBy(p *peer, now time.Time) bool {
	return p.live(now) && p.heartbeat.HearsHost && p.heartbeat.Follows == wire.PrefixOf(e.roster.self.id)
}

func muchBetter(cost, than int) bool { return cost*13/10+25 < than }
