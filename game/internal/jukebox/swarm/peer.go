package swarm

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// maxRequests is well over a window's worth, because a peer may ask anew before
// it has said which of its old asks it no longer needs.
const maxRequests = 64

// A peer is another player.
type peer struct {
	id       link.ID
	songs    map[*Song]*peerSong // of the songs that it has spoken of, or is due to be told of
	asked    []*transfer         // of it
	requests []*transfer         // of us
	corrupt  bool                // it has sent a corrupt piece
	delay    delayMeter
	pacer    pacer
}

// A peerSong is what one peer has to do with one song.
type peerSong struct {
	listens    bool // it holds or wants the song
	has, wants pieceSet

	helloDue, haveDue bool // it is to be sent a Have: with Hello, or any
	toldAt            time.Time

	// For a song that was brought here:
	offered pieceSet      // the pieces that it may ask for
	gained  int           // how many more bytes it has than at the last step
	behind  time.Duration // how far the others have fallen behind in supplying it
}

// A transfer is one piece on its way, in either direction.
type transfer struct {
	song  *Song
	piece int
	data  []byte // what has come so far, or all that is to be sent
	since time.Time
	sent  int
}

// fits reports whether another piece may join these. There is always room for
// two, so that a peer has the next to send while the first is on its way.
func fits(transfers []*transfer) bool {
	bytes := 0
	for _, t := range transfers {
		bytes += t.song.size(t.piece)
	}
	return len(transfers) < 2 || bytes < window
}

// hear takes in a peer's Have.
func (p *peer) hear(song *Song, m *wire.Have) {
	v := p.songs[song]
	if m.Hello || m.Gone {
		p.forget(song)
		*v = peerSong{helloDue: v.helloDue, haveDue: m.Hello, toldAt: v.toldAt}
	}
	has := piecesOf(m.Pieces)
	v.listens, v.has, v.wants, v.gained = !m.Gone, has, piecesOf(m.Wanted), v.gained+song.bytes(has.without(v.has))
	p.asked = slices.DeleteFunc(p.asked, func(t *transfer) bool { return t.song == song && !v.has.holds(t.piece) })
	p.requests = slices.DeleteFunc(p.requests, func(t *transfer) bool { return t.song == song && v.has.holds(t.piece) })
}

// update acts on a change in the pieces that this player has or wants.
func (p *peer) update(song *Song) {
	v := p.songs[song]
	v.haveDue = v.haveDue || v.listens
	p.requests = slices.DeleteFunc(p.requests, func(t *transfer) bool { return t.song == song && !song.has.holds(t.piece) })
}

func (p *peer) request(song *Song, piece int) {
	same := func(t *transfer) bool { return t.song == song && t.piece == piece }
	if song.has.holds(piece) && len(p.requests) < maxRequests && !slices.ContainsFunc(p.requests, same) {
		p.requests = append(p.requests, &transfer{song: song, piece: piece})
	}
}

// forget drops the transfers of a song to and from the peer.
func (p *peer) forget(song *Song) {
	of := func(t *transfer) bool { return t.song == song }
	p.asked, p.requests = slices.DeleteFunc(p.asked, of), slices.DeleteFunc(p.requests, of)
}

// available returns the pieces that the peer may ask for.
func (v *peerSong) available(song *Song) pieceSet {
	if !song.brought {
		return song.has
	}
	return v.offered.with(manifestPiece)
}

// prepare has the first window of the peer's requests read from the store.
func (p *peer) prepare(now time.Time) {
	for i, t := range p.requests {
		if !fits(p.requests[:i]) {
			return
		}
		if t.since.IsZero() && !t.song.store.Busy() {
			t.since = now
			t.song.load(t.piece, func(data []byte) { t.data = data })
		}
	}
}
