package room

import (
	"slices"
	"time"

	"shoal/game/internal/membership"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// removalGrace is how long a removed player stays connected, to get the room state that says so.
const removalGrace = time.Second / 2

// An admission tells the link whom to let in, and follows the room to a new code when a player is removed.
type admission struct {
	self  link.ID
	now   *moment
	state *wire.RoomState

	link    link.Link
	members *membership.Tracker // nil in the player's own pond
	rule    link.Admission
	dropped []link.ID // those of rule.Barred that the link has been told of
	shutAt  time.Time // when the newly barred are to be dropped
}

func (a *admission) open(l link.Link, remembered wire.Membership) {
	a.link, a.members = l, membership.New(a.self, l, remembered)
	a.rule.Barred = a.members.Record().Removed
	a.follow()
}

// mayRemove reports whether this player may put that one out.
func (a *admission) mayRemove(id link.ID) bool {
	return a.members != nil && a.state.Leader() == a.self && id != a.self && wire.Wild(id) == 0
}

// follow acts on a new room state, or a new record of who was removed.
func (a *admission) follow() {
	if a.members == nil {
		return
	}
	rule := link.Admission{Locked: a.state.Rules.Locked, Barred: slices.Concat(a.state.Barred, a.members.Record().Removed)}
	for _, seat := range a.state.Seats {
		rule.Known = append(rule.Known, seat.ID)
	}
	if slices.ContainsFunc(rule.Barred, func(id link.ID) bool { return !a.bars(id) }) {
		a.shutAt = a.now.At.Add(removalGrace)
	}
	if a.rule = rule; !a.shutAt.IsZero() {
		rule.Barred = a.dropped
	}
	a.dropped = rule.Barred
	a.link.SetAdmission(rule)
}

// step reports whether the room has moved to a new code.
func (a *admission) step() (moved bool) {
	if a.members == nil {
		return false
	}
	moved = a.members.Step(a.state.Leader())
	graceOver := !a.shutAt.IsZero() && a.now.At.After(a.shutAt)
	if graceOver {
		a.shutAt = time.Time{}
	}
	if graceOver || slices.ContainsFunc(a.members.Record().Removed, func(id link.ID) bool { return !a.bars(id) }) {
		a.follow()
	}
	return moved
}

func (a *admission) bars(id link.ID) bool { return slices.Contains(a.rule.Barred, id) }
