package swarm

import (
	"slices"

	"shoal/game/internal/wire"
)

// ask fills a peer's window, from the most urgent of those songs that it can help with.
// An ask never expires: a peer that does not answer is simply asked no more.
func (s *Swarm) ask(p *peer, lacking []*Song) {
	for _, song := range lacking {
		useful := p.songs[song].has.without(song.has).within(song.wanted())
		if useful.empty() || p.corrupt || song.err != nil {
			continue
		}
		if song.availableAt = s.now; !fits(p.asked) || song.store.Busy() {
			continue
		}
		useful = useful.without(s.awaited(p, song))
		for !useful.empty() && fits(p.asked) {
			piece := song.choose(useful)
			useful = useful.without(pieceSet{}.with(piece))
			p.asked = append(p.asked, &transfer{song: song, piece: piece, since: s.now})
			s.uplink.send(p, &wire.Ask{Song: song.hash, Piece: piece})
		}
	}
}

// awaited returns the pieces that are not worth asking of p: those asked of it
// already, and those that another peer may still be about to send.
func (s *Swarm) awaited(p *peer, song *Song) (pieces pieceSet) {
	for _, other := range s.peers {
		for _, t := range other.asked {
			if t.song == song && (other == p || s.now.Sub(t.since) < maxWait) {
				pieces = pieces.with(t.piece)
			}
		}
	}
	return pieces
}

// gather adds a slice to the piece that it belongs to, if that was asked for.
func (s *Swarm) gather(p *peer, m *wire.Slice) {
	i := slices.IndexFunc(p.asked, func(t *transfer) bool { return t.song.hash == m.Song && t.piece == m.Piece })
	if i < 0 {
		return
	}
	t := p.asked[i]
	if m.Offset == 0 {
		t.data = slices.Grow(t.data[:0], t.song.size(t.piece))
	}
	if m.Offset != len(t.data) {
		return // the tail of an answer to an ask from before a Hello
	}
	t.data, s.lastSliceAt = append(t.data, m.Data...), s.now
	if !m.Last && len(t.data) < t.song.size(t.piece) {
		return
	}
	if !t.song.accept(t.piece, t.data) {
		p.corrupt, p.asked = true, nil
		return
	}
	for _, other := range s.peers {
		other.asked = slices.DeleteFunc(other.asked, func(u *transfer) bool { return u.song == t.song && u.piece == t.piece })
	}
}
