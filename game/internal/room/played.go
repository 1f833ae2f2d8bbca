package room

import (
	"slices"

	"shoal/game/internal/wire"
)

// playedSongs are those that can be queued again, the latest last. Each list is
// replaced, never changed, since views share it.
type playedSongs struct {
	all    []wire.Track
	inRoom []wire.Track // A newcomer is told of these, and not of what this player heard alone or in another room.
}

// add lists the whole of a song, whatever part of it is played.
func (s *playedSongs) add(t wire.Track, inRoom bool) {
	if t.Live() {
		return
	}
	t.From, t.Length, t.Rest = 0, t.Whole(), 0
	moveLast := func(list []wire.Track) []wire.Track {
		others := slices.DeleteFunc(slices.Clone(list), func(x wire.Track) bool { return x.Hash == t.Hash && x.Builtin == t.Builtin })
		return appendNewest(others, t, wire.MaxPlayed)
	}
	if s.all = moveLast(s.all); inRoom {
		s.inRoom = moveLast(s.inRoom)
	}
}

func (s *playedSongs) hear(m *wire.Played) {
	for _, t := range m.Tracks {
		s.add(t, true)
	}
}

func (s *playedSongs) leaveRoom() { s.inRoom = nil }
