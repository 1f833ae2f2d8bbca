// Package host is the authority of a room: it serves the food, judges the
// bites, moves the shared bodies and the wild koi, and keeps the room state.
//
// It speaks only in messages, to its own machine as to any other. So the rest
// of the game never asks who hosts, and any player's copy of the room is enough
// to build a new Host from.
//
// A Host is a few parts, each with state of its own, which it steps in turn:
//
//	rounds   when a song begins and ends, and its result
//	teams    who is on which side
//	food     the pellets, and who bit each first
//	bodies   the pearl, the clams, the jellyfish and the pike
//	wild     the wild koi
//	scorer   what each deed counts for
package host

import (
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
	Send(to link.ID, m wire.Message)
	Broadcast(wire.Message)
}

// A Guest is a connected player.
type Guest struct {
	ID     link.ID
	Status *wire.Status
	Fish   *pond.Fish    // nil unless it is swimming
	Delay  time.Duration // one way
	Absent bool          // it has been silent too long to lead, or to be waited for
	HeldUp pond.Tick     // when its line dropped out, while messages from then may still be coming; or zero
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
	world      world
	quietUntil pond.Tick // the room state and the scores are not sent unasked before then
	sure       pond.Tick // see Step

	delivery delivery
	rounds   rounds
	teams    teams
	food     food
	bodies   bodies
	wild     wild
	scorer   scorer
}

// New begins a term.
func New(room Room, term wire.Term, from Snapshot, now pond.Tick, r *rand.Rand) *Host {
	h := &Host{
		world:      world{room: room, rand: r, now: now, state: from.RoomState},
		quietUntil: now, sure: now, rounds: rounds{idleSince: now}, wild: newWild(from.Wild), scorer: newScorer(from.Scores),
	}
	h.Renew(term)
	h.world.refresh(&h.wild)
	for _, p := range from.Leftovers {
		from.Pellets = append(from.Pellets, wire.Pellet{Name: h.world.name(), Pellet: p})
	}
	h.food.inherit(&h.world, from.Pellets)
	h.bodies.inherit(&h.world, from.Bodies)
	return h
}

// Renew carries on under a higher term.
func (h *Host) Renew(term wire.Term) { h.world.state.Term, h.world.amended = term, true }

// Step runs the room for one tick. Bites made after sure must wait: this machine
// has heard nobody since, and another may have taken over with the same food.
func (h *Host) Step(now, sure pond.Tick) {
	w := &h.world
	w.now, h.sure = now, sure
	w.refresh(&h.wild)
	markPresent(w)
	w.amended = updateLooks(w.state.Seats, w.guests) || w.amended
	w.amended = beginEvening(&w.state) || w.amended
	w.amended = h.delivery.dropStuck(&w.state, w.guests, now) || w.amended
	switch over, skipped := h.rounds.over(w); {
	case over:
		h.finish(skipped)
	case h.rounds.playsOn(w):
		h.begin(pond.FreeSwim)
	}
	h.teams.step(w)
	h.food.serve(w)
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
	h.settleBites(max(biteDelay(w.guests), now-sure))
	if now >= h.quietUntil {
		h.publish()
	}
}

// begin starts the next song, to be played in that mode.
func (h *Host) begin(mode pond.Mode) {
	h.rounds.begin(&h.world, mode)
	h.teams.deal(&h.world)
	h.publish()
}

// finish ends the round.
func (h *Host) finish(skipped bool) {
	h.settleBites(0)
	h.rounds.finish(&h.world, &h.scorer.scores, h.wild.present(), skipped)
	h.scorer.scores.Keep(0)
	h.publish() // at once: the next Start wipes the result
}

// settleBites gives each pellet that was bitten at least that long ago to its first biter.
func (h *Host) settleBites(delay pond.Tick) {
	for _, p := range h.food.settle(h.world.now - delay) {
		h.scorer.ate(&h.world, p.bite.by, p.Pellet, p.bite.tick)
		h.wild.feed(p.bite.by)
	}
}

// publish sends what has changed, and then keeps quiet for longer the more it
// sent. So a burst of changes costs one room state, and no guest can make the host
// flood the others.
func (h *Host) publish() {
	const rowsPerSong = 10 // by their size on the wire
	w := &h.world
	h.quietUntil = w.now + pond.Second/10
	if w.amended {
		w.room.Broadcast(&w.state)
		h.quietUntil += pond.Tick(len(w.state.Queue.Entries))
	}
	if h.scorer.merged {
		w.room.Broadcast(&h.scorer.scores)
		h.quietUntil += pond.Tick(len(h.scorer.scores.Rows) / rowsPerSong)
	}
	w.amended, h.scorer.merged = false, false
}

// Handle takes a player's message. Those that are not for a host are ignored.
func (h *Host) Handle(from link.ID, m wire.Message) {
	w := &h.world
	w.refresh(&h.wild)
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
	case *wire.Scores:
		h.scorer.merge(w, m)
	case *wire.Stung:
		h.scorer.stung(w, from)
	case *wire.Enqueue:
		enqueue(&w.state.Queue, from, m)
		w.amended = true
	case *wire.Revise:
		revise(&w.state, from, m)
		w.amended = true
	case *wire.Keep:
		w.amended = keep(&w.state, from, m) || w.amended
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
	markPresent(w)
	updateLooks(w.state.Seats, w.guests)
	w.state.Queue.Unite(register.Queue)
	h.scorer.merge(w, &register.Scores)
	w.amended = true
	w.room.Send(id, &w.state)
	w.room.Send(id, &h.scorer.scores)
	w.room.Send(id, &wire.Food{Whole: true, Pellets: h.food.list()})
	h.bodies.brief(w, id)
}

// obey carries out an order, if its giver has the right.
func (h *Host) obey(from link.ID, o *wire.Order) {
	w, c := &h.world, &h.world.state
	leads := from == c.Leader()
	switch {
	case leads && o.Verb == wire.Start && !c.Round.Mode.Scored() && meantNext(c, o):
		openMatch(c)
		h.begin(c.Rules.NextMode(c.Match))
	case leads && o.Verb == wire.Skip:
		h.finish(true)
	case amend(w, from, o):
		if w.amended = true; leads {
			h.publish()
		}
	}
}

// Farewell makes a player who left on purpose the most junior, should they come back.
func (h *Host) Farewell(id link.ID) { demote(&h.world, id) }

// Withdraw takes a leftover out of the water: the host before had already given it to somebody.
func (h *Host) Withdraw(name wire.Name) {
	h.food.pellets = slices.DeleteFunc(h.food.pellets, func(p pellet) bool { return p.Name == name })
}

// Retire ends the term: it settles every bite that it can be sure of, and returns
// the pellets that are left, for a successor.
func (h *Host) Retire() []wire.Pellet {
	if doubt := h.world.now - h.sure; doubt > pond.Second/4 {
		h.settleBites(doubt)
	} else {
		h.settleBites(-pond.Second)
	}
	h.publish()
	return h.food.list()
}

// AppendMotion adds to a player's fast packet the wild koi, and the bodies that
// are due. Sent counts that player's packets.
func (h *Host) AppendMotion(packet []byte, to link.ID, sent int) []byte {
	return h.bodies.appendMoves(&h.world, h.wild.appendSwims(&h.world, packet), to, sent)
}
