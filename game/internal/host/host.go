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
//	delivery  whether the next song is getting round the room
//	teams     who is on which side
//	food      the pellets, and who bit each first
//	bodies    the pearl, the clams, the jellyfish and the pike
//	scorer    what each deed counts for
//	wild      the wild koi
package host

import (
	"bytes"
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
	world    world
	delivery delivery
	teams    teams
	food     food
	bodies   bodies
	scorer   scorer
	wild     wild

	published  []byte    // the room state, as it was last sent
	quietUntil pond.Tick // the room state and the scores are not sent unasked before then
	idleSince  pond.Tick // when the next song could first have begun by itself
	sure       pond.Tick // see Step
}

// New begins a term.
func New(room Room, term wire.Term, from Snapshot, now pond.Tick, r *rand.Rand) *Host {
	h := &Host{
		world:  world{room: room, rand: r, now: now, state: from.RoomState},
		scorer: newScorer(from.Scores), wild: newWild(from.Wild), idleSince: now, sure: now,
	}
	h.Renew(term)
	h.food.inherit(&h.world, from.Pellets, from.Leftovers)
	h.bodies.inherit(&h.world, from.Bodies)
	return h
}

// Renew carries on under a higher term.
func (h *Host) Renew(term wire.Term) { h.world.state.Term = term }

// Step runs the room for one tick. Bites made after sure must wait: this machine
// has heard nobody since, and another may have taken over with the same food.
func (h *Host) Step(now, sure pond.Tick) {
	w := &h.world
	w.now, h.sure = now, sure
	w.refresh(h.wild.swimming)
	updateSeats(w)
	beginEvening(&w.state)
	h.delivery.dropStuck(&w.state, w.guests, now)
	h.stepRound()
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
	h.settleBites(min(now-biteDelay(w.guests), sure))
	if now >= h.quietUntil {
		h.publish()
	}
}

// settleBites gives each pellet that was bitten by that tick to its first biter.
func (h *Host) settleBites(by pond.Tick) {
	for _, p := range h.food.settle(by) {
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
	if state := wire.Append(nil, w.state.Term.Host, &w.state); !bytes.Equal(state, h.published) {
		w.room.Broadcast(&w.state)
		h.published, h.quietUntil = state, h.quietUntil+pond.Tick(len(w.state.Queue.Entries))
	}
	h.quietUntil += pond.Tick(h.scorer.publish(w) / rowsPerSong)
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
	case *wire.Scores:
		h.scorer.merge(w, m)
	case *wire.Stung:
		h.scorer.stung(w, from)
	case *wire.Enqueue:
		enqueue(&w.state.Queue, from, m)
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
	h.scorer.merge(w, &register.Scores)
	w.room.Send(id, &w.state)
	w.room.Send(id, &h.scorer.scores)
	w.room.Send(id, &wire.Food{Whole: true, Pellets: h.food.list()})
	h.bodies.brief(w, id)
}

// obey carries out an order. Only the leader may give one, except to unqueue a song of one's own.
func (h *Host) obey(from link.ID, o *wire.Order) {
	c := &h.world.state
	entry, seat, leads := c.Queue.Index(o.Entry), c.Seat(o.Player), from == c.Leader()
	switch {
	case o.Verb == wire.Unqueue && entry >= 0 && (leads || c.Queue.Entries[entry].Owner == from):
		c.Queue.Remove(o.Entry)
	case !leads:
	case o.Verb == wire.Start && !c.Round.Mode.Scored() && meantNext(c, o):
		openMatch(c)
		h.begin(c.Rules.NextMode(c.Match))
	case o.Verb == wire.Skip:
		h.finish(true)
	case o.Verb == wire.Reorder && entry >= 0:
		move(c.Queue.Entries, entry, min(o.To, len(c.Queue.Entries)-1))
	case o.Verb == wire.Shuffle:
		c.Queue.Shuffle(h.world.rand)
	case o.Verb == wire.SetRules:
		if c.Rules.Locked = o.Rules.Locked; c.Rules != o.Rules { // The lock is not kept, so it does not count as a change.
			c.Rules, c.Kept.RulesSet = o.Rules, max(c.Kept.RulesSet+1, o.At)
		}
		if c.Match.Open() && c.Match.Songs != c.Rules.Match {
			c.Match = wire.Match{}
		}
	case o.Verb == wire.Remove && o.Player != from && wire.Wild(o.Player) == 0 && !slices.Contains(c.Barred, o.Player):
		c.Seats = slices.DeleteFunc(c.Seats, func(s wire.Seat) bool { return s.ID == o.Player })
		c.Barred = append(c.Barred[max(0, len(c.Barred)+1-wire.MaxSeats):], o.Player)
	case o.Verb == wire.PassLead && seat >= 0 && c.Seats[seat].Present:
		move(c.Seats, seat, 0)
	}
	if leads {
		h.publish()
	}
}

// Farewell makes a player who left on purpose the most junior, should they come back.
func (h *Host) Farewell(id link.ID) { demote(&h.world.state, id) }

// Withdraw takes a leftover out of the water: the host before had already given it to somebody.
func (h *Host) Withdraw(name wire.Name) { h.food.withdraw(name) }

// Retire ends the term: it settles every bite that it can be sure of, and returns
// the pellets that are left, for a successor.
func (h *Host) Retire() []wire.Pellet {
	if h.settleBites(h.sure); h.world.now-h.sure <= pond.Second/4 {
		h.settleBites(h.world.now + pond.Second)
	}
	h.publish()
	return h.food.list()
}

// AppendMotion adds to a player's fast packet the wild koi, and the bodies that
// are due. Sent counts that player's packets.
func (h *Host) AppendMotion(packet []byte, to link.ID, sent int) []byte {
	return h.bodies.appendMoves(&h.world, h.wild.appendSwims(&h.world, packet), to, sent)
}
