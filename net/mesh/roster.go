package mesh

import (
	"slices"

	"shoal/net/link"
)

// A status is how a player is connected to the writer of a roster.
type status uint8

const (
	adjacent status = iota + 1 // directly, or through a server: the writer can carry things to it
	distant                    // by way of a third player
	expected                   // not yet: it is calling, from outside the room
)

// A roster is everyone that one player is connected to. Neighbours trade them,
// and that is how each learns whom to call, who can carry for it, and how many
// seats are taken.
type roster map[link.ID]status

const (
	rosterEntry = len(link.ID{}) + 1
	maxRoster   = 2 * link.MaxPlayers
)

func (r roster) frame() frame {
	f := frame{kind: rosterFrame}
	for id, status := range r {
		f.body = append(append(f.body, id[:]...), byte(status))
	}
	return f
}

func parseRoster(body []byte) (roster, bool) {
	if len(body)%rosterEntry != 0 || len(body) > maxRoster*rosterEntry {
		return nil, false
	}
	r := roster{}
	for entry := range slices.Chunk(body, rosterEntry) {
		id, status := link.ID(entry), status(entry[rosterEntry-1])
		if id == (link.ID{}) || status < adjacent || status > expected {
			return nil, false
		}
		r[id] = status
	}
	return r, true
}
