package swarm

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
)

// A fetcher asks peers for pieces, and puts together what they send.
type fetcher struct {
	peers       *[]*peer
	uplink      *uplink
	lastSliceAt time.Time // when a slice last came
}

// ask fills a peer's window, from the most urgent song that it can help with.
// An ask never expires: a peer that does not answer is simply asked no more.
func (f *fetcher) ask(p *peer, songs []*Song, now time.Time) {
	for _, song := range songs {
		useful := p.songs[song].has.without(song.has).within(song.wanted())
		if useful.empty() || p.corrupt || song.err != nil {
			continue
		}
		if song.availableAt = now; !fits(p.asked) || song.store.Busy() {
			continue
		}
		useful = useful.without(f.awaited(p, song, now))
		for !useful.empty() && fits(p.asked) {
			piece := song.choose(useful)
			useful = useful.without(pieceSet{}.with(piece))
			p.asked = append(p.asked, &transfer{song: song, piece: piece, since: now})
			f.uplink.send(p, &wire.Ask{Song: song.hash, Piece: piece})
		}
	}
}

// awaited returns the pieces that are not worth asking of p: those asked of it
// already, and those that another peer may still be about to send.
func (f *fetcher) awaited(p *peer, song *Song, now time.Time) (pieces pieceSet) {
	for _, other := range *f.peers {
		for _, t := range other.asked {
			if t.song == song && (other == p || now.Sub(t.since) < maxWait) {
				pieces = pieces.with(t.piece)
			}
		}
	}
	return pieces
}

// gather adds a slice to the piece that it belongs to, if that was asked for.
func (f *fetcher) gather(p *peer, m *wire.Slice, now time.Time) {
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
	t.data, f.lastSliceAt = append(t.data, m.Data...), now
	if !m.Last && len(t.data) < t.song.size(t.piece) {
		return
	}
	if !t.song.accept(t.piece, t.data) {
		p.corrupt, p.asked = true, nil
		return
	}
	for _, other := range *f.peers {
		other.asked = slices.DeleteFunc(other.asked, func(u *transfer) bool { return u.song == t.song && u.piece == t.piece })
	}
}
