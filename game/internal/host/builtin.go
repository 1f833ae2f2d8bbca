package host

import (
	"slices"
	"sync"

	"shoal/game/internal/wire"
	"shoal/sound"
)

// BuiltinTrack returns the track of the built-in song that has that name.
func BuiltinTrack(name string) (wire.Track, bool) {
	b, ok := sound.BuiltinNamed(name)
	return wire.Track{Builtin: b.Name, Title: b.Title, Length: b.Chart.Length}, ok
}

// Builtins returns the tracks of the songs that were written out. The caller must not change them.
var Builtins = sync.OnceValue(func() (tracks []wire.Track) {
	for _, b := range sound.Builtins() {
		track, _ := BuiltinTrack(b.Name)
		tracks = append(tracks, track)
	}
	return tracks
})

// nextBuiltin returns the song for an empty queue: each written song once, and then composed
// ones. A room that is kept has probably heard the written ones, and passes over them.
func nextBuiltin(c *wire.RoomState) wire.Track {
	for i, track := range Builtins() {
		if c.Builtin.Played&(1<<i) == 0 && c.Kept.Name == "" {
			return track
		}
	}
	track, _ := BuiltinTrack(sound.SeedName(uint64(c.Builtin.Seed)))
	return track
}

// notePlayed keeps nextBuiltin from offering a song again.
func notePlayed(b *wire.Builtins, played wire.Track) {
	if i := slices.IndexFunc(Builtins(), func(t wire.Track) bool { return t.Builtin == played.Builtin }); i >= 0 {
		b.Played |= 1 << i
	} else if played.Builtin == sound.SeedName(uint64(b.Seed)) {
		b.Seed++
	}
}
