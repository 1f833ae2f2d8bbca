// Package election decides which machine hosts a room. It reads only each
// peer's newest heartbeat, so a lost or late message cannot wedge it. It sends
// nothing and starts nothing: it returns a Decision, for the room to carry out.
//
// A follower stays with its host for as long as that host claims to be one.
// Only hosts compare claims, and the lighter yields; its followers then go to
// the heaviest claim that they hear. So one player who is back from an outage
// never draws anybody away from seven.
package election

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// stagger is how long each candidate is given to take over before the next does.
	stagger = 400 * time.Millisecond
	// othersHearWait is added to the wait while other players still hear the host.
	othersHearWait = 10 * time.Second
	// cutOffWait is added while this machine hears nobody, and so suspects its own connection.
	cutOffWait = 3 * time.Second
	// shakyWait is added for a host that has come back from a dropout before, by a
	// candidate whose connection is no better: a change of host would gain nothing.
	shakyWait = time.Second
	// pairWait stands in for it in a room of two, where a dropout at either end, or one after the other,
	// is the same silence. A new host with only half of the room holds bites until then anyway.
	pairWait = roster.LongSilence - roster.Timeout
	// handoverWait is added for a host that has handed over, since the Handover may need resending.
	handoverWait = 2 * time.Second
)

// An Election is one machine's part in choosing the host.
type Election struct {
	outage

	roster *roster.Roster
	seats  func(link.ID) int // a player's place in seniority, or -1
	rand   *rand.Rand

	term     wire.Term // that it follows, or last followed
	hosting  bool
	heir     link.ID // to whom it has handed over that term, if it has
	former   link.ID
	ended    wire.Term // handed over to this machine. Heartbeats that the Handover overtook still claim it.
	highest  uint32    // the highest term number seen
	hostSeen time.Time // when the host last claimed its term
	adrift   bool      // it has slept, or never had the room's clock, so it loses a tie
	founding bool

	registered []link.ID // the followers who have the whole room from this host
	hostSince  time.Time
	bestAt     time.Time // when it last had no follower with a much better connection
}

// Local is what the election needs to know of this machine at one step.
type Local struct {
	Now      time.Time
	Lag      time.Duration // how late its steps finish
	HasClock bool          // it has had the room's time
}

// A Decision is what the room must do to match the election's new state.
type Decision struct {
	Move    Move
	NewHost bool      // for Follow and TakeOver: the host is another machine than before
	Adrift  bool      // for the same: this machine's room time may be wrong
	OldSeen time.Time // for the same: when the host before was last heard
	Heir    link.ID   // for StepDown: whom to hand over to, or zero
}

// A Move is a kind of Decision.
type Move uint8

// The moves.
const (
	Stay     Move = iota
	Follow        // stop hosting, if it does, and register with the host of Term
	TakeOver      // begin to host
	Renew         // carry on hosting, under a Term above a rival's
	StepDown      // stop hosting
)

// New returns an election that follows nobody yet. Seats gives a player's place in seniority, or -1.
func New(r *roster.Roster, seats func(link.ID) int, rand *rand.Rand, now time.Time) Election {
	return Election{roster: r, seats: seats, rand: rand, hostSeen: now}
}

// Term returns the term that this machine follows or hosts, or last did.
func (e *Election) Term() wire.Term { return e.term }

// Former returns the host before that, whose last awards may still be on their way.
func (e *Election) Former() link.ID { return e.former }

// Found says that the room may be empty, so that there may be no seated player to wait for.
func (e *Election) Found() { e.founding = true }

// SetAdrift says whether this machine's room time may be wrong, as after a sleep.
func (e *Election) SetAdrift(adrift bool) { e.adrift = adrift }

// Registered reports whether a follower has the whole room from this host.
func (e *Election) Registered(id link.ID) bool { return slices.Contains(e.registered, id) }

// SetRegistered says whether a follower has the whole room from this host, and so could take it over.
func (e *Election) SetRegistered(id link.ID, registered bool) {
	if e.registered = slices.DeleteFunc(e.registered, func(x link.ID) bool { return x == id }); registered {
		e.registered = append(e.registered, id)
	}
}

// Decide compares the claims that the peers make.
func (e *Election) Decide(l Local) Decision {
	ours, rival := e.survey(l.Now)
	switch {
	case e.hosting:
		return e.defend(l, rival)
	case ours.weight > 0 && ours.term != e.term:
		return e.follow(ours.term, l.Now)
	case ours.weight > 0:
	case rival.weight > 0:
		return e.follow(rival.term, l.Now)
	case e.mayTakeOver(l.Now):
		return e.takeOver(l)
	}
	return Decision{}
}

// defend is Decide for a host.
func (e *Election) defend(l Local, rival claim) Decision {
	switch {
	case rival.beats(claim{e.weight(l.Now), e.term}):
		return e.follow(rival.term, l.Now)
	case rival.term.Compare(e.term) > 0 && e.highest < wire.MaxTerm:
		e.term = e.nextTerm()
		return Decision{Move: Renew}
	}
	e.hostSeen = l.Now
	if heir := cmp.Or(e.fitterFollower(l.Now), e.fasterFollower(l)); heir != nil {
		return e.stepDown(heir)
	}
	return Decision{}
}

func (e *Election) follow(term wire.Term, now time.Time) Decision {
	d := Decision{Move: Follow, NewHost: term.Host != e.term.Host, Adrift: e.adrift, OldSeen: e.hostSeen}
	if d.NewHost {
		e.former = e.term.Host
	}
	e.term, e.hosting, e.heir, e.hostSeen = term, false, link.ID{}, now
	return d
}

// TakeOver makes this machine the host without a wait: it is alone, or has been handed the room.
func (e *Election) TakeOver(l Local) Decision {
	e.ended = e.term
	return e.takeOver(l)
}

func (e *Election) takeOver(l Local) Decision {
	e.adrift = e.adrift || !l.HasClock
	d := e.follow(e.nextTerm(), l.Now)
	e.hosting, e.hostSince, e.bestAt, e.registered = true, l.Now, l.Now, nil
	d.Move = TakeOver
	return d
}

// Resign hands over to the best follower, if this machine hosts.
func (e *Election) Resign(now time.Time) Decision { return e.stepDown(e.successor(now)) }

// Unfreeze says that this machine ran no steps for that long. The silence was
// then its own, and if it was a long one the others may have replaced this host.
func (e *Election) Unfreeze(frozen time.Duration, now time.Time) (d Decision) {
	if frozen > roster.Dropout {
		e.outage = outage{heard: now, lastSerious: e.lastSerious}
	}
	if frozen > roster.Timeout {
		if e.hostSeen = now; len(e.roster.Others()) > 0 {
			d = e.stepDown(nil)
		}
	}
	return d
}

func (e *Election) stepDown(heir *roster.Peer) Decision {
	if e.hosting && heir != nil {
		e.heir = heir.ID()
	}
	e.hosting = false
	return Decision{Move: StepDown, Heir: e.heir}
}

// Heartbeat returns what the peers are told of this machine's part in the election.
func (e *Election) Heartbeat(l Local) wire.Heartbeat {
	h := wire.Heartbeat{Follows: wire.PrefixOf(e.term.Host), HearsHost: e.HearsHost(l.Now), Cost: e.cost(l)}
	if e.hosting {
		h.Weight, h.Term = e.weight(l.Now), e.term.Number
	} else if e.term.Host == e.roster.Self().ID() {
		h.HearsHost = false
	}
	return h
}

// HearsHost turns false well before anybody would take over, so that the others learn of it in time.
func (e *Election) HearsHost(now time.Time) bool {
	return e.term.Number != 0 && now.Sub(e.hostSeen) < seriousOutage
}

// mayTakeOver reports whether the host has been missing for long enough.
func (e *Election) mayTakeOver(now time.Time) bool {
	wait := roster.Timeout + time.Duration(e.candidatesAhead(now))*stagger
	if slices.ContainsFunc(e.roster.Others(), func(p *roster.Peer) bool {
		return p.Live(now) && p.Heartbeat().HearsHost && p.ID() != e.term.Host
	}) {
		wait += othersHearWait
	}
	if p := e.roster.Find(e.heir); p != nil && p.Live(now) {
		wait += handoverWait
	}
	if e.CutOff() {
		wait += cutOffWait
	}
	wait += e.patience(now)
	// The host could not be heard during this machine's own outage.
	return min(now.Sub(e.hostSeen), now.Sub(e.lastSerious)) >= wait
}

// patience returns how much longer to wait, if the host's connection and this machine's have dropped out lately.
func (e *Election) patience(now time.Time) time.Duration {
	host, pair := e.roster.Find(e.term.Host), len(e.roster.Others()) == 1
	switch {
	case host == nil || !host.Connected():
	case pair && now.Sub(host.Recovered()) < shakyFor: // two players cannot tell whose connection it was
		return pairWait
	case !pair && host.Status().Shaky && e.Shaky(now):
		return shakyWait
	}
	return 0
}

// nextTerm returns a term above all that it has seen. How far above is random, so
// that a player who has crashed and forgotten does not open the same term again.
func (e *Election) nextTerm() wire.Term {
	e.highest = min(e.highest+1+e.rand.Uint32N(1<<13), wire.MaxTerm)
	return wire.Term{Number: e.highest, Host: e.roster.Self().ID()}
}

// A claim is a machine's claim to host. Its weight is two for itself and two for each follower.
type claim struct {
	weight int
	term   wire.Term
}

func (c claim) beats(d claim) bool {
	return cmp.Or(cmp.Compare(c.weight, d.weight), c.term.Compare(d.term)) > 0
}

// survey returns the claim of this machine's host, and the heaviest of the
// others. A claim counts only for the followers that this machine hears too.
func (e *Election) survey(now time.Time) (ours, rival claim) {
	for _, p := range e.roster.Others() {
		h := p.Heartbeat()
		term := wire.Term{Number: h.Term, Host: p.ID()}
		if !p.Live(now) || h.Weight == 0 || term == e.ended {
			continue
		}
		c := claim{min(h.Weight, e.backing(p.ID(), now)), term}
		e.highest = max(e.highest, h.Term)
		if p.ID() == e.term.Host {
			ours, e.hostSeen = c, p.Heard()
		} else if c.beats(rival) {
			rival = c
		}
	}
	return ours, rival
}

// backing returns the weight that a host has, by the heartbeats heard here.
func (e *Election) backing(id link.ID, now time.Time) int {
	weight := 2
	for _, p := range e.roster.Others() {
		if p.ID() != id && p.Live(now) && p.Heartbeat().Follows == wire.PrefixOf(id) {
			weight += 2
		}
	}
	return weight
}

// weight returns the weight of this machine's own claim.
func (e *Election) weight(now time.Time) int {
	weight := e.backing(e.roster.Self().ID(), now)
	if e.recovering(now) {
		weight = 2 // so that anyone who took over meanwhile keeps the room
	}
	if e.adrift {
		weight--
	}
	return weight
}
