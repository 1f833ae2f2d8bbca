package view

import (
	"image"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/song"
)

// A Song is a track as a player is shown it. Its pointers stay the same for as
// long as what they point to does, and nobody changes that.
type Song struct {
	Track  wire.Track
	Artist string
	Cover  image.Image // small and square; nil if there is none, or it has not come
	Chart  *song.Chart // of the track alone, from its own start; never nil for a song that is on
}

// An Entry is a song in the queue.
type Entry struct {
	ID       wire.EntryID
	Track    wire.Track
	Artist   string
	Cover    image.Image
	Owner    link.ID
	By       string  // the owner's name
	Progress float64 // of fetching it to this machine, 0 to 1
	Path     string  // of its file, if that is this player's and the system has a path for it
	File     string  // what a playlist would call it without a Path; empty for a friend's song
}

// Songs is how the room stands with its music.
type Songs struct {
	On   Song // the round's; zero between songs
	Next Song // what Start would play

	Waiting  int  // songs of mine for which the queue has no room yet
	Stalled  bool // the song that is on, or else the next, has stopped arriving
	Skip     SkipVote
	Fixable  bool // the song that is on, or else the next, is mine, and its beat can be fixed
	Fix      *BeatFix
	Played   []wire.Track // by this player or this room, the latest last
	Builtins []wire.Track // the written ones

	Day   wire.Day   // by this machine's calendar
	Today wire.Track // that day's song
}

// A SkipVote is the vote to end the song that is on.
type SkipVote struct {
	Votes, Needed int // Needed is zero between songs
	Mine          bool
}

// A BeatFix is a song of this player's whose beat they are fixing by ear.
type BeatFix struct {
	Title   string
	Chart   *song.Chart
	Starts  time.Duration // the room time from which the chart counts
	Changed bool          // it is not the beat that Shoal found
}
