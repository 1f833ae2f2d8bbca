package mesh

import (
	"maps"
	"slices"
	"time"

	"shoal/net/link"
)

// A standing is how a player is connected to the writer of a roster.
type standing uint8

const (
	adjacent standing = iota + 1 // directly: the writer can carry things to it
	distant                      // by way of a third player
	expected                     // not yet: it is calling, from outside the room
)

// A roster is everyone that one player is connected to. Neighbours trade them,
// and that is how each learns whom to call, who can carry for it, and how many
// seats are taken.
type roster map[link.ID]standing

const (
	rosterEntry = len(link.ID{}) + 1
	maxRoster   = 2 * link.MaxPlayers

	// newcomerFirst is how long a member leaves the calling to a newcomer, so
	// that their offers seldom cross.
	newcomerFirst = time.Second
)

func (r roster) frame() frame {
	f := frame{kind: rosterFrame}
	for id, standing := range r {
		f.body = append(append(f.body, id[:]...), byte(standing))
	}
	return f
}

func parseRoster(body []byte) (roster, bool) {
	if len(body)%rosterEntry != 0 || len(body) > maxRoster*rosterEntry {
		return nil, false
	}
	r := roster{}
	for entry := range slices.Chunk(body, rosterEntry) {
		id, standing := link.ID(entry), standing(entry[rosterEntry-1])
		if id == (link.ID{}) || standing < adjacent || standing > expected {
			return nil, false
		}
		r[id] = standing
	}
	return r, true
}

// roster returns our own.
func (n *node) roster() roster {
	r, callers := roster{}, 0
	for id, p := range n.peers {
		switch {
		case p.live != nil && p.live.way == direct:
			r[id] = adjacent
		case p.live != nil:
			r[id] = distant
		case p.expected() && callers < link.MaxPlayers:
			r[id] = expected
			callers++
		}
	}
	return r
}

// tell sends our roster to every neighbour, if it has changed.
func (n *node) tell() {
	r := n.roster()
	if maps.Equal(r, n.told) {
		return
	}
	n.told = r
	f := r.frame()
	for id := range n.peers {
		if c := n.neighbour(id); c != nil {
			c.send(f)
		}
	}
}

// learn takes a neighbour's roster, and goes after whoever is new in it.
func (n *node) learn(from *peer, r roster) {
	before := from.roster
	from.roster = r
	for id, standing := range r {
		if standing != adjacent || before[id] == adjacent || id == n.self {
			continue
		}
		p := n.meet(id)
		if p == nil || p.live != nil {
			continue
		}
		if before == nil { // We are the newcomer.
			p.retry.reset(0)
			n.pursue(p)
		} else if len(n.carriers(id)) == 1 {
			p.retry.reset(newcomerFirst)
		}
	}
}
