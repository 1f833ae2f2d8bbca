// Package swarm passes songs between players, in pieces.
//
// Each player tells the others which pieces it has, and asks them for those it
// lacks. The player who brought a song offers each piece to only one other at
// first, so it uploads the song about once and the rest pass it round.
// docs/dev/songs.md gives the protocol.
//
// A Swarm is a state machine with no goroutine or lock, fed messages and the time.
package swarm

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// window is how many bytes are asked of one peer at a time.
	window = 256 << 10
	// maxWait is how long a piece is awaited before it is sought elsewhere too.
	maxWait = 3 * time.Second
	// stallAfter outlasts a change of route, and the slowest pace between two slices.
	stallAfter = 8 * time.Second
)

// A Store keeps one song's pieces. No method may block.
type Store interface {
	// Put keeps a piece that has been checked. The first is always the manifest.
	Put(piece int, data []byte)
	// Load passes a piece to loaded, now or later, on the swarm's goroutine. If it
	// cannot be read, the song must leave the swarm.
	Load(piece int, loaded func(data []byte))
	// Drop forgets those pieces.
	Drop(pieces []int)
	// Busy reports whether the store has fallen behind with what it was given.
	Busy() bool
}

// A Swarm is one player's part in passing songs round.
type Swarm struct {
	now    time.Time
	songs  []*Song // the most urgent first
	peers  []*peer
	uplink uplink

	lastSliceAt time.Time // when a slice last came
	served      int       // the peer that was last served
}

// New returns a swarm with no peers and no songs.
func New() *Swarm { return &Swarm{uplink: newUplink(nil)} }

// Attach moves the swarm to another link, or to none, and forgets its peers.
func (s *Swarm) Attach(l link.Link) { s.peers, s.uplink = nil, newUplink(l) }

// Arrived starts afresh with a peer. Pieces that have come whole are kept.
func (s *Swarm) Arrived(id link.ID) {
	if s.uplink.link == nil {
		return
	}
	s.Departed(id)
	p := &peer{id: id, songs: map[*Song]*peerSong{}, pacer: newPacer(peerCut)}
	for _, song := range s.songs {
		p.songs[song] = &peerSong{helloDue: true}
	}
	s.peers = append(s.peers, p)
}

// Departed forgets a peer, so that what was asked of it is asked of others.
func (s *Swarm) Departed(id link.ID) {
	s.peers = slices.DeleteFunc(s.peers, func(p *peer) bool { return p.id == id })
}

// Share says which songs to fetch and to serve, the most urgent first.
func (s *Swarm) Share(songs []*Song) {
	for _, p := range s.peers {
		for _, song := range s.songs {
			if !slices.Contains(songs, song) {
				p.forget(song)
				delete(p.songs, song)
				s.uplink.send(p, &wire.Have{Song: song.hash, Gone: true})
			}
		}
		for _, song := range songs {
			if p.songs[song] == nil {
				p.songs[song] = &peerSong{helloDue: true}
			}
		}
	}
	s.songs = songs
}

// Receive takes a packet from the Bulk lane. One that makes no sense is ignored.
func (s *Swarm) Receive(packet link.Packet) {
	i := slices.IndexFunc(s.peers, func(p *peer) bool { return p.id == packet.From })
	message, err := wire.DecodeSong(packet.Data)
	if i < 0 || err != nil {
		return
	}
	switch p := s.peers[i]; m := message.(type) {
	case *wire.Have:
		if song := s.song(m.Song); song != nil {
			p.hear(song, m)
		}
	case *wire.Ask:
		if song := s.song(m.Song); song != nil {
			p.request(song, m.Piece)
		}
	case *wire.Slice:
		s.gather(p, m)
	}
}

func (s *Swarm) song(hash [32]byte) *Song {
	for _, song := range s.songs {
		if song.hash == hash {
			return song
		}
	}
	return nil
}

// Step says and sends what is due. rtt gives a peer's latest round trip, or zero.
func (s *Swarm) Step(now time.Time, rtt func(link.ID) time.Duration) {
	elapsed := min(max(now.Sub(s.now), 0), longestStep)
	s.now = now
	s.uplink.pace(s.peers, elapsed, rtt)
	var lacking []*Song
	for _, song := range s.songs {
		lacks := song.lacks()
		if lacks {
			lacking = append(lacking, song)
		}
		if song.completeAt.IsZero() || !lacks {
			song.availableAt, song.completeAt = now, now
		}
		if song.changed {
			song.changed = false
			for _, p := range s.peers {
				p.update(song)
			}
		}
	}
	for _, p := range s.peers {
		s.offer(p, elapsed)
		s.tell(p)
		s.ask(p, lacking)
	}
	s.serve()
}

// tell sends a peer the Haves that it is owed. The larger the room, the more
// news each one carries.
func (s *Swarm) tell(p *peer) {
	gap := time.Duration(len(s.peers)) * 10 * time.Millisecond
	for _, song := range s.songs {
		v := p.songs[song]
		if v.helloDue || v.haveDue && s.now.Sub(v.toldAt) >= gap {
			s.uplink.send(p, &wire.Have{Song: song.hash, Hello: v.helloDue, Pieces: v.available(song).bytes(), Wanted: song.wanted().without(song.has).bytes()})
			v.helloDue, v.haveDue, v.toldAt = false, false, s.now
		}
	}
}

// Unavailable reports whether a song lacks pieces, and for some time no peer has had any of them.
func (s *Swarm) Unavailable(song *Song) bool {
	return song.lacks() && s.now.Sub(song.availableAt) > maxWait
}

// Lacks reports whether a peer has said that it wants pieces of a song.
func (s *Swarm) Lacks(id link.ID, song *Song) bool {
	return slices.ContainsFunc(s.peers, func(p *peer) bool { return p.id == id && p.songs[song] != nil && !p.songs[song].wants.empty() })
}

// Exchanging reports whether pieces are on their way to or from a peer.
func (s *Swarm) Exchanging(id link.ID) bool {
	return slices.ContainsFunc(s.peers, func(p *peer) bool { return p.id == id && len(p.asked)+len(p.requests) > 0 })
}

// Stalled reports whether a song has lacked pieces for a long time in which
// nothing has come, of it or of a song more urgent.
func (s *Swarm) Stalled(song *Song) bool {
	return song.lacks() && min(s.now.Sub(s.lastSliceAt), s.now.Sub(song.completeAt)) > stallAfter
}
