package room

import (
	"slices"
	"time"

	"shoal/net/link"
)

// An admission tells the link whom the room state lets in.
type admission struct {
	*core

	rule   link.Admission
	shutAt time.Time // when the newly barred are to be dropped
}

func (a *admission) follow() {
	c := &a.state
	if !slices.Equal(c.Barred, a.rule.Barred) {
		a.shutAt = a.now.At.Add(time.Second / 2) // a removed player must first get this room state
	}
	a.rule = link.Admission{Locked: c.Rules.Locked, Barred: c.Barred}
	for _, seat := range c.Seats {
		a.rule.Known = append(a.rule.Known, seat.ID)
	}
	a.set()
}

func (a *admission) step() {
	if !a.shutAt.IsZero() && a.now.At.After(a.shutAt) {
		a.shutAt = time.Time{}
		a.set()
	}
}

func (a *admission) set() {
	rule := a.rule
	if !a.shutAt.IsZero() {
		rule.Barred = nil
	}
	if a.post.link != nil {
		a.post.link.SetAdmission(rule)
	}
}

func (a *admission) bars(id link.ID) bool { return slices.Contains(a.rule.Barred, id) }
