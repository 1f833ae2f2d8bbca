package host

import (
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// ownerGoneFor lets the others pass round what pieces they have between them.
	ownerGoneFor = pond.Second
	// stuckFor ends the wait for a song whose owner is here, and cannot send it.
	stuckFor = 30 * pond.Second
)

// A delivery follows the song at the head of the queue on its way round the room.
type delivery struct {
	entry    wire.EntryID
	furthest uint8     // the most that any one player has had of it
	moved    pond.Tick // when that last grew
	owned    pond.Tick // when its owner was last here
}

// dropStuck takes the next song out of the queue when nobody has all of it and
// nobody is getting any further, since the room would wait for it for ever.
func (d *delivery) dropStuck(c *wire.RoomState, guests []Guest, now pond.Tick) {
	if c.Round.Mode.Scored() || playsOnLong(c) || c.Listener != (link.ID{}) || len(c.Queue.Entries) == 0 {
		*d = delivery{} // the players' statuses are about some other song
		return
	}
	head := c.Queue.Entries[0]
	if d.moved == 0 || d.entry != head.ID {
		*d = delivery{entry: head.ID, moved: now, owned: now}
	}
	mark, allHeard := head.Track.Mark(), true
	for _, g := range guests {
		if g.Silent { // a screen or a hidden tab is absent, but still passes songs round
			continue
		}
		if g.ID == head.Owner {
			d.owned = now
		}
		switch progress := g.Status.Progress; {
		case g.Status.Song != mark:
			allHeard = false
		case progress > d.furthest || progress == 100:
			d.furthest, d.moved = progress, now
		}
	}
	switch stuck := now > d.moved+stuckFor; {
	case now > max(d.moved, d.owned)+ownerGoneFor && (allHeard || stuck):
		c.Queue.Orphan(head.ID)
	case stuck:
		c.Queue.Remove(head.ID)
	}
}
