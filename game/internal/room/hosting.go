package room

import (
	"cmp"
	"math"
	"slices"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/song"
)

// elect acts on the election: it takes over, yields, or follows another host.
func (r *Room) elect() {
	e, now, peers := &r.election, r.reading.At, r.roster.others
	ours, rival := e.survey(peers, now)
	switch {
	case r.host != nil && rival.beats(claim{e.weight(peers, now), e.term}):
		r.abdicate(nil)
		r.follow(rival.term)
	case r.host != nil && rival.term.Compare(e.term) > 0 && e.highest < wire.MaxTerm:
		e.term = e.next(r.rand)
		r.host.Renew(e.term)
	case r.host != nil:
		e.hostSeen = now
		if heir := e.better(peers, now, r.roster.cost(now, r.lag)); heir != nil {
			r.abdicate(heir)
		}
	case ours.weight > 0 && ours.term != e.term:
		r.follow(ours.term)
	case ours.weight > 0:
		if !r.briefed && now.Sub(r.pledged) > time.Second {
			r.pledge()
		}
	case rival.weight > 0:
		r.follow(rival.term)
	case r.link == nil || e.mayTakeOver(peers, now, r.ahead()):
		r.takeOver(nil)
	}
}

// ahead returns how many players are before this one in the line to take over.
func (r *Room) ahead() (n int) {
	const newcomer = 8 // turns that it waits besides: it knows nothing of the room
	if r.charter.Seat(r.self) < 0 {
		n = newcomer
	}
	for _, p := range r.roster.others {
		if p.live(r.reading.At) && r.bySeniority(p, r.roster.self) < 0 {
			n++
		}
	}
	return n
}

func (r *Room) bySeniority(p, q *peer) int {
	return r.bySeat(p, q, func(seat int) int64 { return int64(seat) })
}

func (r *Room) byArrival(p, q *peer) int {
	return r.bySeat(p, q, func(seat int) int64 { return int64(r.charter.Seats[seat].Ticket) })
}

// bySeat orders players by a rank of their seats. Those with none come last.
func (r *Room) bySeat(p, q *peer, rank func(seat int) int64) int {
	of := func(p *peer) int64 {
		if seat := r.charter.Seat(p.id); seat >= 0 {
			return rank(seat)
		}
		return math.MaxInt64
	}
	return cmp.Or(cmp.Compare(of(p), of(q)), p.id.Compare(q.id))
}

// successor returns the most senior follower, unless another is much better, or nil.
func (r *Room) successor() (heir *peer) {
	for _, p := range slices.SortedFunc(slices.Values(r.roster.others), r.bySeniority) {
		if r.election.backedBy(p, r.reading.At) && (heir == nil || muchBetter(p.pulse.Cost, heir.pulse.Cost)) {
			heir = p
		}
	}
	return heir
}

func (r *Room) follow(term wire.Term) {
	e := &r.election
	if term.Host != e.term.Host {
		e.former = e.term.Host
		r.clock.Follow()
		r.water.rehost()
		r.news.host(term.Host)
	}
	if e.adrift {
		r.clock.Doubt()
	}
	e.term, e.hostSeen = term, r.reading.At
	r.pledge()
}

// pledge tells the host what this machine knows, and so asks for the whole room.
func (r *Room) pledge() {
	if !r.settled {
		return
	}
	r.pledged, r.briefed = r.reading.At, false
	r.tellHost(&wire.Pledge{Newcomer: r.charter.Term.Number == 0, Scores: r.scores, Queue: r.charter.Queue})
	for i := range r.water.pellets {
		if p := &r.water.pellets[i]; p.bitten {
			r.tellHost(&wire.Bite{Pellet: p.Name, Tick: p.bittenAt})
		}
	}
}

// takeOver makes this machine the host. Only the pellets that were handed over
// stay in the water: a host that vanished may still be feeding the rest to somebody.
func (r *Room) takeOver(pellets []wire.Pellet) {
	e := &r.election
	legacy := r.water.legacy(r.tick)
	legacy.Charter, legacy.Scores, legacy.Pellets = r.charter.Clone(), r.scores.Clone(), pellets
	term := e.next(r.rand)
	r.host = host.New(stage{r}, term, legacy, r.tick, r.rand)
	e.adrift = e.adrift || !r.settled
	r.settled, e.since, e.outclassed = true, r.reading.At, r.reading.At
	r.follow(term)
	r.clock.Lead(r.reading.At)
	r.post.nextPulse = r.tick
}

// abdicate ends this machine's term, if it has one, and hands over to heir unless that is nil.
func (r *Room) abdicate(heir *peer) {
	if r.host == nil {
		return
	}
	pellets := r.host.Retire()
	r.host = nil
	if heir != nil {
		r.send(heir, &wire.Handover{Pellets: pellets})
	}
	r.post.nextPulse = r.tick
}

// thaw follows a freeze. The others may have replaced this host meanwhile, and
// their silence was this machine's own.
func (r *Room) thaw(now time.Time) {
	if r.host != nil && len(r.roster.others) > 0 {
		r.abdicate(nil)
	}
	r.election.hostSeen = now
}

// stage is the Room as its Host sees it.
type stage struct{ *Room }

func (s stage) Guests() []host.Guest {
	s.guests = s.guests[:0]
	for p := range s.roster.everyone {
		if p.known {
			g := host.Guest{ID: p.id, Status: &p.status, Fish: s.swimming(p), Delay: p.line.roundTrip / 2}
			g.Absent = p != s.roster.self && p.silent(s.reading.At)
			s.guests = append(s.guests, g)
		}
	}
	return s.guests
}

func (s stage) Chart(t wire.Track) song.Chart { return s.playlist.chart(t) }

func (s stage) Send(to link.ID, m wire.Message) { s.send(s.roster.find(to), m) }

func (s stage) Broadcast(m wire.Message) { s.broadcast(m) }
