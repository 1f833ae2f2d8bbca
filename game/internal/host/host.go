// Package host is the authority of a room: it serves the food, judges the
// bites, moves the shared bodies and the wild koi, and keeps the room state.
//
// It speaks only in messages, to its own machine as to any other. So the rest
// of the game never asks who hosts, and any player's copy of the room is enough
// to build a new Host from.
//
// A Host steps a few parts. Each owns its state, and uses only those above it:
//
//	world     the time, the room state and who is here
//	quorum    what may be confirmed, if the room has split
//	delivery  whether the next song is getting round the room
//	listener  who listens along, and what their music does to a round
//	teams     who is on which side
//	food      the pellets, and who bit each first
//	bodies    the pearl, the clams, the jellyfish and the pike
//	scorer    what each deed counts for
//	wild      the wild koi
package host

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/song"
)

// A Room is what a Host needs of the machine that it runs on.
type Room interface {
	// Guests returns everyone who is connected, this machine's player included.
	Guests() []Guest
	// Chart returns a song's beats, or an even pulse until they are known.
	Chart(wire.Track) song.Chart
	// Left reports whether a player has gone with a goodbye.
	Left(link.ID) bool
	Send(to link.ID, m wire.Message)
	Broadcast(wire.Message)
	BroadcastToOthers(wire.Message)
}

// A Guest is a connected player.
type Guest struct {
	ID     link.ID
	Status *wire.Status
	Fish   *pond.Fish    // nil unless it is swimming
	Delay  time.Duration // one way
	Absent bool          // nobody is there to lead or to be waited for: it is silent, away or a screen
	Silent bool          // nothing has been heard from it for a while
	HeldUp pond.Tick     // when its connection dropped out, while messages from then may still be coming; or zero
	// Followed is when its newest heartbeat came, if it has registered and follows this host. Otherwise it is zero.
	Followed pond.Tick
}

// A Snapshot is what a new host carries on from.
type Snapshot struct {
	RoomState wire.RoomState
	Scores    wire.Scores
	Pellets   []wire.Pellet // only from a host that handed over
	Leftovers []pond.Pellet // from one that did not, to be served again under new names
	Bodies    []Body
	Wild      [wire.WildKoi]*pond.Fish
}

// A Host is one term of hosting. It has no goroutine or lock.
type Host struct {
	world    world
	quorum   quorum
	delivery delivery
	listener listener
	teams    teams
	food     food
	bodies   bodies
	scorer   scorer
	wild     wild

	published  []byte    // the room state, as it was last sent
	quietUntil pond.Tick // the room state and the scores are not sent unasked before then
	idleSince  pond.Tick // when the next song could first have begun by itself
}

// New begins a term.
func New(room Room, term wire.Term, from Snapshot, now pond.Tick, r *rand.Rand) *Host {
	h := &Host{
		world:  world{room: room, rand: r, now: now, state: from.RoomState},
		quorum: newQuorum(from.RoomState.Term.Host, now), scorer: newScorer(from.Scores), wild: newWild(from.Wild), idleSince: now,
		listener: listener{heard: now},
	}
	h.Renew(term)
	if builtin := &h.world.state.Builtin; builtin.Seed == 0 {
		builtin.Seed = r.Uint32()
	}
	h.food.inherit(&h.world, from.Pellets, from.Leftovers)
	h.bodies.inherit(&h.world, from.Bodies)
	return h
}

// Renew carries on under a higher term.
func (h *Host) Renew(term wire.Term) { h.world.state.Term = term }

// Step runs the room for one tick.
func (h *Host) Step(now pond.Tick) {
	w := &h.world
	w.now = now
	w.refresh(h.wild.swimming)
	updateSeats(w)
	if sharedFood := h.quorum.step(w); sharedFood {
		h.redeal()
	}
	beginEvening(&w.state)
	h.delivery.dropStuck(&w.state, w.guests, now)
	h.listener.step(w)
	h.stepRound()
	h.stepVote()
	h.teams.step(w)
	if !w.state.Waiting {
		h.food.serve(w)
	}
	if goal, ok := h.bodies.step(w); ok {
		h.food.announce(w, pond.ClamBurst(goal.Place, now+shortNotice))
		h.scorer.sank(w, goal.by, goal.Team)
	}
	h.wild.step(w, &h.food, &h.bodies, &h.scorer)
	for _, f := range w.fish {
		if filled := h.scorer.watch(w, f); filled {
			h.food.announce(w, pond.RunBloom(f.Fish, now+shortNotice))
		}
	}
	h.settle()
	h.scorer.tellOwnPlayer(w, h.quorum.sure)
	if now >= h.quietUntil {
		h.publish()
	}
}

// settle confirms the deeds that the quorum is sure of, and gives each pellet to its
// first biter. What is done after a scored song waits for that song's result.
func (h *Host) settle() {
	w, last := &h.world, h.quorum.sure
	if round := w.state.Round; round.Closed || h.quorum.holds(w.now) {
		return
	} else if round.Mode.Scored() && !round.OnHold() {
		last = min(last, pond.TickAt(round.Ends()-1))
	}
	for _, p := range h.food.settle(min(last, h.quorum.sure-biteDelay(w.guests))) {
		h.scorer.ate(w, p.bite.by, p.Pellet, p.bite.tick)
		h.wild.feed(p.bite.by)
	}
	h.scorer.settle(w, last)
}

// redeal replaces the food, in the water and to come, with some that no other host has.
func (h *Host) redeal() {
	if round := &h.world.state.Round; round.ID != 0 {
		round.Seed = h.world.rand.Uint32()
	}
	h.food.clear(&h.world)
	h.scorer.dropUnsettled()
}

// publish sends what has changed, and then keeps quiet for longer the more it
// sent. So a burst of changes costs one room state, and no guest can make the host
// flood the others.
func (h *Host) publish() {
	const rowsPerSong = 10 // by their size on the wire
	w := &h.world
	h.quietUntil = w.now + pond.Second/10
	h.quietUntil += pond.Tick(h.scorer.publish(w) / rowsPerSong) // first: a closed round is confirmed on sight
	if bytes.Equal(wire.Append(nil, w.state.Term.Host, &w.state), h.published) {
		return
	}
	if !h.quorum.inDoubt(w.now) {
		w.state.Decided = w.now
	}
	w.room.Broadcast(&w.state)
	h.published = wire.Append(nil, w.state.Term.Host, &w.state)
	h.quietUntil += pond.Tick(len(w.state.Queue.Entries))
}

// Handle takes a player's message. Those that are not for a host are ignored.
func (h *Host) Handle(from link.ID, m wire.Message) {
	w := &h.world
	w.refresh(h.wild.swimming)
	if register, ok := m.(*wire.Register); ok {
		h.admit(from, register)
	}
	if w.state.Seat(from) < 0 {
		return
	}
	switch m := m.(type) {
	case *wire.Bite:
		h.food.bite(w, from, m)
	case *wire.Push:
		h.bodies.push(w, from, m)
	case *wire.Evening:
		h.catchUp(m)
	case *wire.Confirm:
		if m.Round == w.state.Round.ID && w.state.Round.Closed {
			h.quorum.confirm(from)
		}
	case *wire.Scores:
		h.scorer.merge(w, m)
	case *wire.Live:
		h.listener.hear(w, from, m)
	case *wire.Stung:
		h.scorer.stung(w, from)
	case *wire.Enqueue:
		enqueue(&w.state, from, m)
	case *wire.Revise:
		revise(&w.state, from, m)
	case *wire.Keep:
		keep(&w.state, from, m)
	case *wire.Order:
		h.obey(from, m)
	}
}

// admit seats a player who has registered, merges what they know into the room,
// and sends them the whole of it.
func (h *Host) admit(id link.ID, register *wire.Register) {
	w := &h.world
	if slices.Contains(w.state.Barred, id) {
		return
	}
	seat(&w.state, id)
	updateSeats(w)
	w.state.Queue.Unite(register.Queue)
	if news := h.scorer.merge(w, &register.Scores); news && h.quorum.holds(w.now) {
		h.redeal() // another host has paid for pellets, which may be among this one's
	}
	w.room.Send(id, &w.state)
	w.room.Send(id, &h.scorer.scores)
	w.room.Send(id, &wire.Food{Whole: true, Pellets: h.food.list()})
	h.bodies.brief(w, id)
}

// catchUp takes a player's account of the evening, if a majority has changed the
// room since this host last had one.
func (h *Host) catchUp(theirs *wire.Evening) {
	w := &h.world
	if !h.quorum.inDoubt(w.now) || theirs.Decided <= w.state.Decided || theirs.Decided > w.now+pond.Second {
		return
	}
	for _, s := range w.state.Seats {
		if theirs.Seat(s.ID) < 0 && s.Present && len(theirs.Seats) < wire.MaxSeats {
			s.Voter, s.Arrival = false, nextArrival(theirs.Seats)
			theirs.Seats = append(theirs.Seats, s)
		}
	}
	w.state.Evening = *theirs
	h.scorer.keepRound(w)
	h.quorum.askAgain()
	h.redeal()
}

// Farewell notes that a player has left on purpose, or is reloading a page.
func (h *Host) Farewell(id link.ID) {
	if i := h.world.state.Seat(id); i >= 0 {
		h.world.state.Seats[i].Left = h.world.now
	}
}

// LateAward counts an award of the host before, and takes its pellet out of the water, where it may have a new name.
func (h *Host) LateAward(a *wire.Award, pellet wire.Name) {
	h.food.withdraw(pellet)
	h.scorer.merge(&h.world, &wire.Scores{Rows: a.Rows()})
}

// Retire ends the term, and returns the pellets that are left, for a successor. Players
// ask the next host for the bites that this one has not confirmed. A host that is not
// handing over has lost touch, and its last awards may have reached nobody.
func (h *Host) Retire(handsOver bool) []wire.Pellet {
	if handsOver {
		h.scorer.tellOwnPlayer(&h.world, math.MaxInt64)
	}
	h.publish()
	return h.food.list()
}

// AppendMotion adds to a player's fast packet the wild koi, and the bodies that
// are due. Sent counts that player's packets.
func (h *Host) AppendMotion(packet []byte, to link.ID, sent int) []byte {
	return h.bodies.appendMoves(&h.world, h.wild.appendSwims(&h.world, packet), to, sent)
}
