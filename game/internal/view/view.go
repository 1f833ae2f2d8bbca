// Package view is what a room looks like to one player. The room publishes a
// View each step and nobody changes it afterwards, so any goroutine may read it.
package view

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound/listen"
)

// A View is one snapshot of a player's world.
type View struct {
	Time  time.Duration // room time
	Scene Scene

	Self    link.ID
	Leader  link.ID
	Players []Player // people in order of arrival, then wild koi
	Screens []Player // games that only show the room
	Me      Me

	Round  Round
	Result *Result // the last feast's, until the next Start
	Latest *Result // the last that this player saw or played in, even once the next round is on
	Queue  []Entry // what Start plays next, in order; a built-in song follows when it is empty
	Next   string  // the title that Start would play
	Songs  Songs
	Live   Live
	Rules  wire.Rules
	Chat   []ChatLine // oldest first, without muted players

	Tally   []Player // of the evening, best first; those who have left are Away
	Match   Match    // the one that is on, or that ended with the last round
	Kept    wire.Kept
	Members wire.Membership // who belongs to the room, for a kept copy

	Vote         wire.Vote
	VotesNeeded  int
	CeremonyEnds time.Duration // room time: until then the champion is shown, and nothing can start
	Callers      []wire.Caller // for the leader: those whom the lock is keeping out

	Connection Connection
	Network    Network
	Notices    []Notice // oldest first
	Reading    int      // files of mine that are still being read
	ReadShare  float64  // of the first of them, from 0 to 1
	Clicks     bool     // somebody is calibrating, so clicks play instead of music
}

// A Match is a run of songs, and how it stands. With no Songs, there is none.
type Match struct {
	wire.Match
	Table []Player // best first
}

// Leads reports whether this player is the leader, or a big screen in a room that has none.
func (v *View) Leads() bool { return v.Self == v.Leader || v.Me.Screen && v.Leader == link.ID{} }

// NextMode returns the mode that Start would play.
func (v *View) NextMode() pond.Mode { return v.Rules.NextMode(v.Match.Match) }

// A Player is a row of the player list.
type Player struct {
	ID   link.ID
	Name string // a number is added where two players share one
	Look pond.Look
	Wild bool

	Pellets int // eaten in this room
	Points  int // in the present feast or, in a match's table, in the match
	Gained  int // there, the part of them from the latest song
	Wins    int // feasts won this evening
	Total   int // points this evening

	Ready    bool    // it has the clock and the song
	Progress float64 // of fetching the song, 0 to 1
	Watching bool    // it chose to take its fish out of the water
	Away     bool    // its tab is hidden, or its phone locked
	Muted    bool
	Assisted bool // it plays with help
	Silent   bool // nothing has been heard from it for a while

	Route     link.Route // empty for oneself and for wild koi
	RoundTrip time.Duration

	Team   pond.Team // in a pearl match
	Caught bool      // in a pike's bubble
	Wants  pond.Team // the side that it has chosen for the next
}

// Me is what only this player sees of their own fish.
type Me struct {
	Life    Life
	Screen  bool // this game only shows the room
	Girth   float64
	Streak  int
	CanDash bool
	Caught  bool

	Summary Summary
}

// A Summary is how a player dashed in the latest scored round.
type Summary struct {
	Dashes, OnBeat int
	BestRun        int // of dashes on the beat, one after another
}

// Life is whether a player has a fish.
type Life uint8

// The states of life.
const (
	Swimming Life = iota
	Starved       // and is offered Swim again or Just watch
	Reviving      // starved in a feast, and back by itself within seconds
	Watching
)

// A Round is the song that is on, if one is.
type Round struct {
	Phase        Phase
	Mode         pond.Mode // FreeSwim for a song that plays on through free swim
	Track        wire.Track
	Starts, Ends time.Duration // room time
	Players      int           // how many were there at Start

	// While it is Paused, Starts and Ends move on with the clock. Once it is
	// resumed, the song leads in, and play goes on at Resumes.
	Paused  bool
	Resumes time.Duration

	Outcome pond.Outcome // the goals or the stars so far
	Chorus  pond.Chorus  // that is announced, if one is
	Twist   pond.Twist   // that is announced or under way, if one is
}

// Live is how listening along stands.
type Live struct {
	Listener link.ID // zero if nobody listens
	State    listen.State
	BPM      float64
	Late     time.Duration // how much later than the listener this player hears the music

	Sources []listen.Source // that this machine can listen to
	Source  listen.Source   // that it is listening to, if any
	Failure error           // why it last stopped by itself
}

// A Phase is how far a round has come.
type Phase uint8

// The phases.
const (
	Idle Phase = iota // the quiet loop plays, and the leader may Start
	Countdown
	Playing
)

// A Result is how a round ended, with each fish named as it is shown now.
type Result struct {
	wire.Result
	Awards []Award
}

// An Award is a light honour, such as "Most stung".
type Award struct {
	Title  lang.Message
	Winner wire.Standing
	Count  int // the streak's length, the stings or the pearls
}

// A ChatLine is something that a player said.
type ChatLine struct {
	From  link.ID
	Name  string
	Look  pond.Look
	Text  string     // empty for an emote
	Emote wire.Emote // zero for text
	Age   time.Duration
}

// Connection is how this player stands with a room.
type Connection struct {
	State       State
	Code        string     // of the room that is open, or being joined
	Stage       link.Stage // while Joining
	Failure     error      // why the last Invite or Join failed, until the next one
	RemovedFrom string     // the code of the room that the leader put this player out of, until the next Invite or Join
	Reach       link.Reach // how well friends can find the room
}

// A State is whether a player is in a room.
type State uint8

// The states of a connection.
const (
	Alone State = iota
	Opening
	Joining
	InRoom
	Reconnecting // in a room whose other players were all lost without a goodbye
)

// Network is the figures of the network panel.
type Network struct {
	Host       link.ID
	RoundTrip  time.Duration // to the host; on the host, the slowest
	Loss       float64       // the worst, 0 to 1
	ClockError time.Duration // the offset that room time has yet to slew away
	Upload     float64       // bits a second, headers estimated
	Correction float64       // the largest being smoothed away, in pond units
	Unreadable int           // packets that did not decode, in this room
}

// A Notice is a sentence for the player: who came, or what went wrong.
type Notice struct {
	Text    lang.Message
	Trouble bool
	Refusal bool // the trouble is that a song which the player brought will not be queued
	Age     time.Duration
}
