package room

import (
	"math/rand/v2"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// hosting does what the election decides: it follows a host, or runs one.
type hosting struct {
	now      *moment
	rand     *rand.Rand
	state    *wire.RoomState
	roster   *roster
	election *election
	post     *post
	news     *news
	water    *water
	round    *round
	orders   *orders
	hostEnv  *hostEnv

	host       *host.Host // nil unless this machine hosts
	registered time.Time
	briefed    bool // the host has answered that registration
	// admitted is set once any registration has been answered. Until then the player's fish is
	// not reported, since the host may be about to give back the one from before a crash.
	admitted bool
}

func (h *hosting) step() {
	now := h.now.At
	if h.host == nil && h.post.link == nil {
		h.takeOver(nil)
		return
	}
	switch v := h.election.decide(localState{now: now, hosting: h.host != nil, cost: h.roster.cost(now, h.now.lag)}); v.move {
	case follow:
		h.stepDown(nil)
		h.follow(v.term)
	case takeOver:
		h.takeOver(nil)
	case renew:
		h.election.term = h.election.next(h.rand)
		h.host.Renew(h.election.term)
	case handOver:
		h.stepDown(v.heir)
	case stay:
		if h.host == nil && !h.briefed && h.election.hearsHost(now) && now.Sub(h.registered) > time.Second {
			h.register()
		}
	}
}

func (h *hosting) follow(term wire.Term) {
	e := h.election
	if term.Host != e.term.Host {
		e.former = e.term.Host
		h.now.clock.Follow()
		h.water.rehost()
		h.news.host(term.Host)
	}
	if e.adrift {
		h.now.clock.Doubt()
	}
	e.term, e.hostSeen = term, h.now.At
	h.register()
}

// register tells the host what this machine knows, and so asks for the whole room.
func (h *hosting) register() {
	if !h.now.settled {
		return
	}
	h.registered, h.briefed = h.now.At, false
	h.post.tellHost(&wire.Register{Newcomer: !h.admitted, Scores: h.round.scores, Queue: h.state.Queue})
	h.water.repeatBites()
	h.orders.repeat()
}

// brief notes that the host's answer to a registration is complete.
func (h *hosting) brief() { h.briefed, h.admitted = true, true }

// takeOver makes this machine the host, by a handover or, if that is nil, unasked.
func (h *hosting) takeOver(handover *wire.Handover) {
	e, now := h.election, h.now
	from := h.water.snapshot()
	if from.RoomState, from.Scores = h.state.Clone(), h.round.scores.Clone(); handover != nil {
		from.Pellets = handover.Pellets
	} else {
		from.Leftovers = h.water.leftovers(pond.TickAt(now.TimeAt(e.hostSeen)))
	}
	term := e.next(h.rand)
	h.host = host.New(h.hostEnv, term, from, now.tick, h.rand)
	e.adrift = e.adrift || !now.settled
	now.settled, h.admitted, e.since, e.outclassed = true, true, now.At, now.At
	for _, p := range h.roster.all {
		p.registered = false
	}
	h.follow(term)
	now.clock.Lead(now.At)
	h.post.hurry()
}

// stepDown ends this machine's term, if it has one, and hands over to heir unless that is nil.
func (h *hosting) stepDown(heir *peer) {
	if h.host == nil {
		return
	}
	pellets := h.host.Retire()
	h.host = nil
	if heir != nil {
		h.post.send(heir, &wire.Handover{Pellets: pellets})
	}
	h.post.hurry()
}

// resign hands over to the best of the followers, if this machine hosts.
func (h *hosting) resign() { h.stepDown(h.election.successor(h.now.At)) }

// thaw follows a freeze. The others may have replaced this host meanwhile, and
// their silence was this machine's own.
func (h *hosting) thaw() {
	if len(h.roster.others) > 0 {
		h.stepDown(nil)
	}
	h.election.hostSeen = h.now.At
}

// request passes a player's message to this machine's Host, if it has one.
func (h *hosting) request(from *peer, m wire.Message) {
	if h.host == nil {
		return
	}
	price := 0
	switch m.(type) {
	case *wire.Register, *wire.Keep:
		price = 10 // each may be answered with the whole room
	case *wire.Enqueue, *wire.Revise, *wire.Order:
		price = 1
	}
	if !from.requests.AllowN(h.now.At, price) {
		return
	}
	if register, ok := m.(*wire.Register); ok {
		h.welcome(from, register)
	}
	h.host.Handle(from.id, m)
}

// welcome gives a player who is back from a crash the fish that they had.
func (h *hosting) welcome(p *peer, register *wire.Register) {
	p.registered = true
	if fish, known := p.fish.Last(); register.Newcomer && known && !fish.Starved() && p.went != link.Goodbye {
		h.post.send(p, &wire.Welcome{Girth: fish.Girth, Length: fish.Length})
	}
}

// heartbeat returns what a peer is told of this machine, before its timing.
func (h *hosting) heartbeat() wire.Heartbeat {
	e, now := h.election, h.now.At
	p := wire.Heartbeat{Follows: wire.PrefixOf(e.term.Host), HearsHost: e.hearsHost(now), Cost: h.roster.cost(now, h.now.lag)}
	if h.host != nil {
		p.Weight, p.Term = e.weight(now), e.term.Number
	} else if e.term.Host == h.roster.self.id {
		p.HearsHost = false
	}
	return p
}
