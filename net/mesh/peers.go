package mesh

import (
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"shoal/net/link"
)

const (
	// maxPeers bounds the records of players who are here, lost, or only heard of.
	maxPeers = 8 * link.MaxPlayers
	// newcomerFirst is how long a member leaves the calling to a newcomer, so
	// that their offers seldom cross.
	newcomerFirst = time.Second
	// suspectAfter outlasts one lost keep-alive.
	suspectAfter = 850 * time.Millisecond
)

// peers is everyone that this player knows of, and how each is connected to it
// and to the others.
type peers struct {
	self      link.ID
	all       map[link.ID]*peer
	announced roster // what the neighbours last heard from us
}

func newPeers(self link.ID) *peers { return &peers{self: self, all: map[link.ID]*peer{}} }

// record returns the record of a player, which is nil only if there are too many.
func (ps *peers) record(id link.ID) *peer {
	p := ps.all[id]
	if p == nil {
		if len(ps.all) == maxPeers {
			return nil
		}
		p = &peer{id: id}
		ps.all[id] = p
	}
	p.keep()
	return p
}

func (ps *peers) forgetIdle() {
	maps.DeleteFunc(ps.all, func(_ link.ID, p *peer) bool { return p.idle() })
}

// live returns the connection in use to a player, or nil.
func (ps *peers) active(id link.ID) *connection {
	if p := ps.all[id]; p != nil {
		return p.active
	}
	return nil
}

// connected returns every connection in use.
func (ps *peers) connected() (connections []*connection) {
	for _, p := range ps.all {
		if p.active != nil {
			connections = append(connections, p.active)
		}
	}
	return connections
}

// neighbour returns the connection to a player, unless it is forwarded.
func (ps *peers) neighbour(id link.ID) *connection {
	if c := ps.active(id); c != nil && c.transport != forwarded {
		return c
	}
	return nil
}

// carriers returns the neighbours that say they are neighbours of id too.
func (ps *peers) carriers(id link.ID) (connections []*connection) {
	for _, p := range ps.all {
		if p.roster[id] == adjacent && p.id != id && p.reachable() {
			connections = append(connections, p.active)
		}
	}
	return connections
}

// carrierTo picks one of the carriers, or nil. Picking at random spreads the
// load, and gets round one that drops what it is given.
func (ps *peers) carrierTo(id link.ID) *connection {
	all := ps.carriers(id)
	if len(all) == 0 {
		return nil
	}
	return all[rand.N(len(all))]
}

// roster returns our own.
func (ps *peers) roster() roster {
	r, callers := roster{}, 0
	for id, p := range ps.all {
		switch {
		case p.active != nil && p.active.transport != forwarded:
			r[id] = adjacent
		case p.active != nil:
			r[id] = distant
		case p.expected() && callers < link.MaxPlayers:
			r[id] = expected
			callers++
		}
	}
	return r
}

// announce sends our roster to every neighbour, if it has changed.
func (ps *peers) announce() {
	r := ps.roster()
	if maps.Equal(r, ps.announced) {
		return
	}
	ps.announced = r
	f := r.frame()
	for id := range ps.all {
		if c := ps.neighbour(id); c != nil {
			c.send(f)
		}
	}
}

// learn takes a neighbour's roster, and returns whom to call at once.
func (ps *peers) learn(from *peer, r roster) (toCall []*peer) {
	before := from.roster
	from.roster = r
	for id, status := range r {
		if status != adjacent || before[id] == adjacent || id == ps.self {
			continue
		}
		p := ps.record(id)
		if p == nil || p.reachable() {
			continue
		}
		if before == nil { // We are the newcomer.
			p.retry.reset(0)
			toCall = append(toCall, p)
		} else if len(ps.carriers(id)) == 1 {
			p.retry.reset(newcomerFirst)
		}
	}
	return toCall
}

// seekUnmet marks as lost those whom a peer that has gone had yet to introduce,
// so that they are sought by the hub.
func (ps *peers) seekUnmet(introduced roster) {
	for id := range introduced {
		if p := ps.all[id]; p != nil && p.active == nil && !p.parted && !p.lost() && ps.carrierTo(id) == nil {
			p.lostAt = time.Now()
		}
	}
}

// suspectIfAllQuiet marks every connection suspect if none has been heard lately,
// and reports whether it has just done so. The likely cause is then our own
// network. If our address has changed, new connections are made while the old ones
// time out. If it was only a gap, all are trusted again as soon as one is heard.
func (ps *peers) suspectIfAllQuiet() (news bool) {
	connections := ps.connected()
	heard := func(c *connection) bool { return c.pipe.Quiet() < suspectAfter }
	allQuiet := !slices.ContainsFunc(connections, heard)
	networkIsBack := slices.ContainsFunc(connections, func(c *connection) bool { return c.suspect && heard(c) })
	for _, c := range connections {
		switch {
		case c.suspect && networkIsBack:
			c.peer.trustAgain()
		case c.suspect, allQuiet:
			news, c.suspect = news || !c.suspect, true
			c.pipe.Probe()
		}
	}
	return news
}
