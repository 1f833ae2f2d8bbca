// Package sound plays music locked to a timeline, and effects on top of it.
//
// A song is never started. One stream runs for as long as the mixer is open,
// and for each stretch of it the mixer works out when that stretch will leave
// the speaker, what the timeline will read then, and so which samples belong
// there. Machines that share a timeline therefore sound together however late
// they join, and however their sound cards drift or stall.
package sound

import (
	"time"

	"shoal/sound/song"
)

// A Timeline relates room time to this machine's monotonic clock: room time
// was Time at the instant At, and runs Rate times as fast as the local clock.
type Timeline struct {
	At   time.Time
	Time time.Duration
	Rate float64
}

// A Programme says what the room is listening to. Outside Starts..Ends a quiet
// loop plays, also in step. It fades away over the countdown before Starts.
type Programme struct {
	Starts, Ends time.Duration // room time; a zero Ends means that no song is on
	Clicks       bool          // replace the music with a click on each whole second of room time

	// Stream is nil if there is no song, or it is not loaded yet. It fades out
	// where it has not been decoded, and comes back in step.
	Stream *song.Stream
	From   time.Duration // the place in the song that is heard at Starts

	// Metronome, if there is one, has a click on each of its beats, counted from Starts.
	Metronome *song.Chart
}

// Levels are a player's own sound settings.
type Levels struct {
	Music, Effects float64 // from 0 to 1
	Muted          bool
	Nudge          time.Duration // how late this machine's speaker is, within ±MaxNudge
	Speaker        Speaker
}

// A Speaker says which side of the music a machine plays, so that two can make
// a stereo pair. Effects are each player's own, and stay as they are.
type Speaker string

// The speakers, as the settings file names them.
const (
	BothSpeakers Speaker = ""
	LeftSpeaker  Speaker = "left"
	RightSpeaker Speaker = "right"
)

// An Effect is a short sound that answers something in the game.
type Effect uint8

// The effects.
const (
	Gulp    Effect = iota // a pellet is eaten
	Golden                // a golden pellet is eaten
	Streak                // a note that rises with Cue.Step
	Dash                  // a fish darts forward
	Sting                 // a jellyfish stings
	Bump                  // the pearl is pushed
	Burst                 // the clam takes the pearl
	Starve                // a fish starves
	Arrive                // a player joins
	Leave                 // a player leaves
	Chat                  // a line of chat arrives
	Tick                  // a second of the countdown passes
	Fanfare               // the podium appears
	OnBeat                // a dash on the beat, with a note that rises with Cue.Step
	FullRun               // a run of those is complete
	Herald                // a chorus or a twist is coming
	Jaws                  // a pike is about to lunge
	Catch                 // it has caught a fish
	Rescue                // a friend has freed one
)

// A Cue asks for an effect to sound at once.
type Cue struct {
	Effect Effect
	Pan    float64 // from -1, left, to 1, right
	Gain   float64 // from 0, silent, to 1, the effect's full level
	Step   int     // for Streak and OnBeat: how far up the scale, from 0
}
