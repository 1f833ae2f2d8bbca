package mesh

import (
	"slices"

	"shoal/net/link"
)

// A refusal is why a player may not enter.
type refusal uint8

const (
	admitted refusal = iota
	full
	locked
)

func (r refusal) err() error {
	if r == full {
		return link.ErrFull
	}
	return link.ErrLocked
}

func (n *node) SetDoor(door link.Door) {
	door.Known, door.Barred = slices.Clone(door.Known), slices.Clone(door.Barred)
	n.do(func() {
		n.door = door
		for _, id := range door.Barred {
			if c := n.liveTo(id); c != nil {
				n.depart(c.peer, link.Removed)
			}
		}
	})
}

// refusalOf decides whether to connect with a player, whoever calls whom and
// however the letters come. Each member decides for itself, so one that leaves
// its own door open lets nobody in to the others.
func (n *node) refusalOf(id link.ID) refusal {
	switch {
	case slices.Contains(n.door.Barred, id):
		return locked
	case n.liveTo(id) != nil:
		return admitted
	case n.door.Locked && !slices.Contains(n.door.Known, id):
		return locked
	case n.ahead(id) >= link.MaxPlayers:
		return full
	}
	return admitted
}

// ahead counts the players who have a better claim to a seat than id.
//
// Two newcomers may be calling two members for the last seat. Each member lists
// its caller as expected, and that news crosses the room sooner than a
// connection opens, so both members know by then that the lower id has it.
func (n *node) ahead(id link.ID) int {
	seated := map[link.ID]bool{n.self: true}
	claimed := map[link.ID]bool{}
	for _, p := range n.peers {
		if p.live != nil {
			seated[p.id] = true
		}
		if p.expected() && p.id.Compare(id) < 0 {
			claimed[p.id] = true
		}
		for other, standing := range p.roster {
			if standing != expected || other.Compare(id) < 0 {
				claimed[other] = true
			}
		}
	}
	if !claimed[id] { // Otherwise a member has given it a seat, and only our own count can refuse.
		for other := range claimed {
			seated[other] = true
		}
	}
	return len(seated)
}
