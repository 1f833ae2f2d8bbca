package intent

import (
	"io/fs"
	"time"

	"shoal/game/internal/wire"
)

// The song queue.
type (
	// Bring queues a song, or a folder or playlist of them. With no FS, Path is the system's own.
	Bring struct {
		FS   fs.FS
		Path string
	}
	// QueueBuiltin queues the built-in song of that name.
	QueueBuiltin struct{ Name string }
	// PlayToday has today's song played first, in a room that this player leads.
	PlayToday struct{}
	// QueueComposed queues a new song, in the style that has that place in sound.Styles.
	QueueComposed struct{ Style int }
	// QueueAgain queues one of the songs that have been played.
	QueueAgain struct{ Track wire.Track }
	// VoteSkip votes to end the song that is on, or takes the vote back.
	VoteSkip struct{ On bool }
)

// Fixing the beat of one's own song by ear.
type (
	// FixBeat plays a click on each beat of the song that is on. Between songs it
	// plays the next one so, on this machine only.
	FixBeat struct{ On bool }
	// Retime changes that song's beat, for the whole room and for good.
	Retime struct {
		How  Retiming
		Taps []time.Duration // for Tapped: places in the song
	}
)

// A Retiming is a way to change a song's beat.
type Retiming uint8

// The retimings.
const (
	Shifted Retiming = iota // by half a beat
	Halved
	Doubled
	Tapped
	AsFound // back to what Shoal heard
)

func (Bring) intent()         {}
func (QueueComposed) intent() {}
func (PlayToday) intent()     {}
func (QueueBuiltin) intent()  {}
func (VoteSkip) intent()      {}
func (FixBeat) intent()       {}
func (Retime) intent()        {}
func (QueueAgain) intent()    {}
