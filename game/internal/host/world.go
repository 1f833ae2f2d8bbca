package host

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A world is what every part of a Host works from: the time, the room state and who is here.
// A part writes only its own subject in the room state: the quorum the voters, teams the sides,
// delivery the queue's head, and the listener who listens and when a live round pauses or ends.
type world struct {
	room Room
	rand *rand.Rand
	now  pond.Tick

	state  wire.RoomState
	guests []Guest
	fish   []fish // in the water and in the round, wild or not

	planner Planner
	serial  uint32 // of the last name given
}

type fish struct {
	id link.ID
	*pond.Fish
}

// refresh reads again who is here, and puts their fish beside the wild koi.
func (w *world) refresh(wild iter.Seq[fish]) {
	w.guests, w.fish = w.room.Guests(), w.fish[:0]
	for _, g := range w.guests {
		if g.Fish != nil {
			w.fish = append(w.fish, fish{g.ID, g.Fish})
		}
	}
	w.fish = slices.AppendSeq(w.fish, wild)
}

// plays reports whether a guest takes part in the round.
func (g Guest) plays() bool { return !g.Status.Watching }

// players counts the guests who take part.
func (w *world) players() (n int) {
	for _, g := range w.guests {
		if g.plays() {
			n++
		}
	}
	return n
}

func (w *world) guest(id link.ID) (Guest, bool) {
	for _, g := range w.guests {
		if g.ID == id {
			return g, true
		}
	}
	return Guest{}, false
}

func (w *world) appendFish(all []*pond.Fish) []*pond.Fish {
	for _, f := range w.fish {
		all = append(all, f.Fish)
	}
	return all
}

// fishOf returns a player's fish or a wild koi, or nil if it is not in the round.
func (w *world) fishOf(id link.ID) *pond.Fish {
	for _, f := range w.fish {
		if f.id == id {
			return f.Fish
		}
	}
	return nil
}

// nearest returns whose free fish is nearest to a place, leaving one out.
func (w *world) nearest(place pond.Vec, but link.ID) (id link.ID) {
	least := math.Inf(1)
	for _, f := range w.fish {
		if d := f.Place.Dist(place); f.id != but && !f.Caught() && d < least {
			id, least = f.id, d
		}
	}
	return id
}

// couldBeAt reports whether a player's fish could have been within reach of a
// place at that tick. It is lenient, since the host has only a copy of the fish.
func (w *world) couldBeAt(id link.ID, place pond.Vec, tick pond.Tick) bool {
	const early, late = pond.Second / 10, pond.Second
	f := w.fishOf(id)
	return f != nil && tick <= w.now+early && tick >= w.now-late &&
		f.Place.Dist(place) <= pond.MaxLength+pond.MaxSpeed*(w.now-tick+early).Seconds()
}

// mode returns the mode that is played at a tick.
func (w *world) mode(at pond.Tick) pond.Mode { return w.state.Round.ModeAt(at.Time()) }

// ruleset returns the rules of the round that is on, from its countdown until its result.
func (w *world) ruleset() *pond.Ruleset { return w.state.Round.Mode.Ruleset() }

func (w *world) plan() *pond.Plan { return w.planner.Plan(w.state.Round, w.room.Chart) }

// avoid keeps name from giving out a serial that an earlier host gave.
func (w *world) avoid(name wire.Name) { w.serial = max(w.serial, name.Serial) }

// name returns a name that no pellet or body has had.
func (w *world) name() wire.Name {
	w.serial++
	return wire.Name{Term: w.state.Term, Serial: w.serial}
}
