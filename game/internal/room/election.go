package room

import (
	"cmp"
	"math/rand/v2"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// turn is how long each player in line is given to take over before the next does.
	turn = 400 * time.Millisecond
	// hearsay is how long a player believes others who still hear its host.
	hearsay = 10 * time.Second
	// A host gives way to a much better machine once it has been better for
	// outclassFor, and not within minTenure of taking over. So hosting never flaps.
	outclassFor = 15 * time.Second
	minTenure   = 45 * time.Second
)

// An election decides whom this machine follows. It reads nothing but the
// peers' newest pulses, so a lost or late message cannot wedge it.
//
// A follower stays with its host for as long as that host claims to be one.
// Only hosts compare claims, and the lighter yields; its followers then go to
// the heaviest claim that they hear. So one player back from an outage never
// draws anybody away from seven.
type election struct {
	self     link.ID
	term     wire.Term // whom it follows, or last followed
	former   link.ID   // the host before, whose last awards may still be on their way
	highest  uint32
	hostSeen time.Time
	adrift   bool // it has slept, or never had the room's time, so it loses a tie

	since      time.Time // when it began to host
	outclassed time.Time // when it last had no much better follower
}

// A claim is a host's standing: twice its followers and itself, then its term.
type claim struct {
	weight int
	term   wire.Term
}

func (c claim) beats(d claim) bool {
	return cmp.Or(cmp.Compare(c.weight, d.weight), c.term.Compare(d.term)) > 0
}

// backing returns the weight that a host has, by the pulses heard here.
func backing(id link.ID, peers []*peer, now time.Time) int {
	weight := 2
	for _, p := range peers {
		if p.id != id && p.live(now) && p.pulse.Follows == wire.PrefixOf(id) {
			weight += 2
		}
	}
	return weight
}

// weight returns the weight of this machine's own claim.
func (e *election) weight(peers []*peer, now time.Time) int {
	if e.adrift {
		return backing(e.self, peers, now) - 1
	}
	return backing(e.self, peers, now)
}

// survey returns the claim of this machine's host, and the heaviest of the
// others. A claim counts for no more than its backers can be heard to give it.
func (e *election) survey(peers []*peer, now time.Time) (ours, rival claim) {
	for _, p := range peers {
		if !p.live(now) || p.pulse.Weight == 0 {
			continue
		}
		c := claim{min(p.pulse.Weight, backing(p.id, peers, now)), wire.Term{Number: p.pulse.Term, Host: p.id}}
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

// mayTakeOver reports whether it is this machine's turn, with that many ahead of it in line.
func (e *election) mayTakeOver(peers []*peer, now time.Time, ahead int) bool {
	wait := hostSilence + time.Duration(ahead)*turn
	for _, p := range peers {
		if p.live(now) && p.pulse.HearsHost && p.id != e.term.Host {
			wait += hearsay
			break
		}
	}
	return now.Sub(e.hostSeen) >= wait
}

// next returns a term above all that it has seen. How far above is random, so
// that a player who has crashed and forgotten does not open the same term again.
func (e *election) next(r *rand.Rand) wire.Term {
	e.highest = min(e.highest+1+r.Uint32N(1<<13), wire.MaxTerm)
	return wire.Term{Number: e.highest, Host: e.self}
}

// better returns a follower to hand over to, once one has long been much better.
func (e *election) better(peers []*peer, now time.Time, cost int) *peer {
	var best *peer
	for _, p := range peers {
		if e.backedBy(p, now) && muchBetter(p.pulse.Cost, cost) && (best == nil || p.pulse.Cost < best.pulse.Cost) {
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
	return p.live(now) && p.pulse.HearsHost && p.pulse.Follows == wire.PrefixOf(e.self)
}

func muchBetter(cost, than int) bool { return cost*13/10+25 < than }
