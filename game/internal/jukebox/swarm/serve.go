package swarm

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
)

// offer lets a peer ask for a window's worth of the songs brought here, taking pieces
// that nobody else has or has been offered. When those run out it is left to the
// others, unless they prove slower than this player would be.
func (s *Swarm) offer(p *peer, elapsed time.Duration) {
	var coming []*transfer
	for _, song := range s.songs {
		if !song.brought {
			continue
		}
		v := p.songs[song]
		if !v.has.holds(manifestPiece) || v.has == song.has {
			continue
		}
		lacks := song.wanted().within(v.wants)
		awaited, choice := lacks.within(v.offered), lacks.without(v.offered)
		if v.behind < maxWait {
			for _, other := range s.peers {
				theirs := other.songs[song]
				choice = choice.without(theirs.has).without(theirs.offered.within(theirs.wants))
			}
			worth := s.uplink.timeToSend(v.gained * len(s.peers))
			if v.behind = max(v.behind+elapsed-worth, 0); !awaited.empty() || !choice.empty() {
				v.behind = 0
			}
		}
		v.gained = 0

		for piece := range awaited.all {
			coming = append(coming, &transfer{song: song, piece: piece})
		}
		for fits(coming) && !choice.empty() {
			piece := song.choose(choice)
			v.offered, v.haveDue, coming = v.offered.with(piece), true, append(coming, &transfer{song: song, piece: piece})
			choice = choice.without(v.offered)
		}
	}
}

// serve sends slices, to each peer in turn, for as long as the pace allows.
func (s *Swarm) serve() {
	senders := 0
	for _, p := range s.peers {
		p.prepare(s.now)
		if len(p.requests) > 0 && p.pacer.busy() {
			senders++
		}
	}
	for passed := 0; passed < len(s.peers); passed++ {
		next := (s.served + 1) % len(s.peers)
		if p := s.peers[next]; len(p.requests) > 0 && p.requests[0].data != nil && s.uplink.keepingUp(p, senders) && p.pacer.allows() {
			if !s.uplink.allows() {
				return
			}
			s.sendSlice(p)
			passed = -1
		}
		s.served = next
	}
}

func (s *Swarm) sendSlice(p *peer) {
	t := p.requests[0]
	end := min(t.sent+min(s.uplink.slice(), p.pacer.slice()), len(t.data))
	s.uplink.send(p, &wire.Slice{Song: t.song.hash, Piece: t.piece, Offset: t.sent, Last: end == len(t.data), Data: t.data[t.sent:end]})
	if t.sent = end; end == len(t.data) {
		p.requests = slices.Delete(p.requests, 0, 1)
	}
}
