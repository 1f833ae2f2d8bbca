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
	removed
)

func (r refusal) err() error {
	switch r {
	case full:
		return link.ErrFull
	case removed:
		return link.ErrRemoved
	}
	return link.ErrLocked
}

// admission decides whether to connect with a player, whoever calls whom and
// however the messages come. Each member decides for itself, so one that admits
// everybody lets nobody in to the others.
type admission struct {
	peers *peers
	rules link.Admission
}

func (a *admission) set(rules link.Admission) {
	rules.Known, rules.Barred = slices.Clone(rules.Known), slices.Clone(rules.Barred)
	a.rules = rules
}

func (a *admission) admits(id link.ID) bool { return a.refusalOf(id) == admitted }

func (a *admission) refusalOf(id link.ID) refusal {
	switch {
	case slices.Contains(a.rules.Barred, id):
		return removed
	case a.peers.active(id) != nil:
		return admitted
	case a.rules.Locked && !slices.Contains(a.rules.Known, id):
		return locked
	case a.ahead(id) >= link.MaxPlayers:
		return full
	}
	return admitted
}

// ahead counts the players who have a better right to a seat than id.
//
// Two newcomers may be calling two members for the last seat. Each member lists
// its caller as expected, and that news crosses the room sooner than a
// connection opens, so both members know by then that the lower id has it.
func (a *admission) ahead(id link.ID) int {
	seated := map[link.ID]bool{a.peers.self: true}
	reserved := map[link.ID]bool{}
	for _, p := range a.peers.all {
		if p.active != nil {
			seated[p.id] = true
		}
		if p.expected() && p.id.Compare(id) < 0 {
			reserved[p.id] = true
		}
		for other, status := range p.roster {
			if status != expected || other.Compare(id) < 0 {
				reserved[other] = true
			}
		}
	}
	if !reserved[id] { // Otherwise a member has given it a seat, and only our own count can refuse.
		for other := range reserved {
			seated[other] = true
		}
	}
	return len(seated)
}
