package room

import (
	"math/rand/v2"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/election"
	"shoal/game/internal/room/internal/round"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// hosting carries out what the election decides: it registers with a host, or runs one.
type hosting struct {
	rand     *rand.Rand
	now      *moment
	state    *wire.RoomState
	election *election.Election
	round    *round.Round
	post     *post
	news     *news
	water    *water
	env      hostEnv

	host *host.Host // nil unless this machine hosts

	registered time.Time // when it last sent a Register
	answered   bool      // the host has answered that
	// admitted is set once any Register has been answered. Until then the player's fish is
	// not reported, since the host may be about to give back the one from before a crash.
	admitted bool
}

func (h *hosting) step() {
	if h.host == nil && h.post.link == nil {
		h.takeOver(nil)
		return
	}
	h.carryOut(h.election.Decide(h.now.local()), nil)
	if h.host == nil && !h.answered && h.election.HearsHost(h.now.At) && h.now.At.Sub(h.registered) > time.Second {
		h.register()
	}
}

// takeOver makes this machine the host at once. The handover is nil if the player is alone.
func (h *hosting) takeOver(handover *wire.Handover) {
	h.carryOut(h.election.TakeOver(h.now.local()), handover)
}

// resign hands over to the best follower, if this machine hosts.
func (h *hosting) resign() { h.carryOut(h.election.Resign(h.now.At), nil) }

func (h *hosting) carryOut(d election.Decision, handover *wire.Handover) {
	switch d.Move {
	case election.Follow:
		h.retire(link.ID{})
		h.follow(d)
	case election.TakeOver:
		h.host = host.New(&h.env, h.election.Term(), h.snapshot(d.OldSeen, handover), h.now.tick, h.rand)
		h.admitted = true
		h.follow(d)
		h.post.hurry()
	case election.Renew:
		h.host.Renew(h.election.Term())
	case election.StepDown:
		h.retire(d.Heir)
	case election.Stay:
	}
}

// snapshot returns this machine's copy of the room, for a new host to carry on from.
func (h *hosting) snapshot(oldHostSeen time.Time, handover *wire.Handover) host.Snapshot {
	s := h.water.snapshot()
	if s.RoomState, s.Scores = h.state.Clone(), h.round.Scores().Clone(); handover != nil {
		s.Pellets = handover.Pellets
	} else {
		s.Leftovers = h.water.leftovers(pond.TickAt(h.now.TimeAt(oldHostSeen)))
	}
	return s
}

// follow turns to the host of the election's term, which may be this machine.
func (h *hosting) follow(d election.Decision) {
	if d.NewHost {
		h.post.setHost(h.election.Term().Host)
		h.now.clock.Follow()
		h.water.rehost()
		h.news.logPlayer("host", h.post.host)
	}
	if d.Adrift {
		h.now.clock.Doubt()
	}
	if h.host != nil {
		h.now.lead()
	}
	h.register()
}

// register tells the host what this machine knows, and so asks for the whole room.
func (h *hosting) register() {
	if h.now.sync != synced {
		return
	}
	h.registered, h.answered = h.now.At, false
	h.post.tellHost(&h.state.Evening)
	h.post.tellHost(&wire.Register{Newcomer: !h.admitted, Scores: *h.round.Scores(), Queue: h.state.Queue})
	h.water.repeatBites()
	h.post.repeatOrders()
}

// answer notes that the host has sent the whole room.
func (h *hosting) answer() { h.answered, h.admitted = true, true }

// retire stops this machine's Host, if it has one, and hands over to heir unless that is zero.
func (h *hosting) retire(heir link.ID) {
	if h.host != nil {
		h.post.send(heir, &wire.Handover{Pellets: h.host.Retire(heir != link.ID{})})
		h.host = nil
		h.post.hurry()
	}
}

// request passes a player's message to this machine's Host, if it has one.
func (h *hosting) request(from link.ID, m wire.Message) {
	if h.host == nil {
		return
	}
	if r, ok := m.(*wire.Register); ok {
		h.election.SetRegistered(from, true)
		if fish, known := h.water.lastReport(from); r.Newcomer && known && !fish.Starved() { // it is back from a crash
			h.post.send(from, &wire.Welcome{Girth: fish.Girth, Length: fish.Length})
		}
	}
	h.host.Handle(from, m)
}
