package room

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// An admission tells the link whom the room state lets in.
type admission struct {
	link   link.Link // nil when alone
	rule   link.Admission
	shutAt time.Time // when the newly barred are to be dropped
}

func (d *admission) follow(c *wire.RoomState, now time.Time) {
	if !slices.Equal(c.Barred, d.rule.Barred) {
		d.shutAt = now.Add(time.Second / 2) // a removed player must first get this room state
	}
	d.rule = link.Admission{Locked: c.Rules.Locked, Barred: c.Barred}
	for _, seat := range c.Seats {
		d.rule.Known = append(d.rule.Known, seat.ID)
	}
	d.set()
}

func (d *admission) step(now time.Time) {
	if !d.shutAt.IsZero() && now.After(d.shutAt) {
		d.shutAt = time.Time{}
		d.set()
	}
}

func (d *admission) set() {
	rule := d.rule
	if !d.shutAt.IsZero() {
		rule.Barred = nil
	}
	if d.link != nil {
		d.link.SetAdmission(rule)
	}
}

func (d *admission) bars(id link.ID) bool { return slices.Contains(d.rule.Barred, id) }
