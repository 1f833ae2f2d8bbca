package view

import (
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A Scene is the water at one step, from which a frame a little later is extrapolated.
type Scene interface {
	// Frame fills f, reusing its slices, with what to draw at that instant.
	// The player's own fish follows steering, which may be newer than the scene.
	Frame(now time.Time, steering pond.Steering, f *Frame)
}

// A Frame is everything in the water at one instant, smoothing included.
type Frame struct {
	Time       time.Duration // room time: the same on every screen
	Music      Music
	Beat       Beat
	Chorus     pond.Chorus // that is announced, if one is
	Twist      pond.Twist  // that is announced or under way, if one is
	Fish       []Fish
	Pellets    []Pellet
	Bodies     []Body
	Happenings []Happening
}

// FishOf returns a player's fish, or nil if it is not in the water.
func (f *Frame) FishOf(id link.ID) *Fish {
	if i := slices.IndexFunc(f.Fish, func(fish Fish) bool { return fish.ID == id }); i >= 0 {
		return &f.Fish[i]
	}
	return nil
}

// Music is what the light and the plants move to.
type Music struct {
	Theme  string  // a written song's name, Guest, or "" between songs
	Song   Song    // that is on
	Beat   float64 // beats since the song began; a whole number falls on a beat
	Energy float64 // 0 to 1; 0 between songs
}

// Guest is the Theme of any other song, whose palette is made from its cover and chart.
const Guest = "guest"

// A Beat is where the music is between two beats, for a player who dashes on them.
type Beat struct {
	Shown       bool          // in a round where the beat counts, and otherwise for a while after a dash
	Since, Next time.Duration // from the last beat, and until the next
}

// Flashes reports whether something may light up on each beat. Nothing does so more than three times a second.
func (b Beat) Flashes() bool { return b.Shown && b.Since+b.Next >= time.Second/3 }

// A Fish is a koi to draw.
type Fish struct {
	ID         link.ID
	Name       string
	Look       pond.Look
	Mine, Wild bool
	Team       pond.Team

	Place     pond.Vec // of the middle of its head; the body trails behind, and Place jumps when it wraps
	Unwrapped pond.Vec // Place without the jumps
	Heading   float64
	Speed     float64
	Girth     float64 // 0 to 1
	Length    float64 // nose to tail tip

	Dashing, Stunned bool
	Run              int           // dashes in a row on the beat
	Held             time.Duration // until the bubble that holds it pops; zero while it is free
	Starved          time.Duration // for how long; zero while it lives. It is gone after StarvedFor.
	Opacity          float64       // below 1 as it arrives, leaves or falls silent
}

// StarvedFor is how long a starved fish stays in the water.
const StarvedFor = 2500 * time.Millisecond

// A Pellet is food to draw.
type Pellet struct {
	ID     wire.Name
	Place  pond.Vec
	Radius float64
	Age    time.Duration
	Golden bool
}

// A Body is a pearl, a jellyfish, a clam or a pike, to draw.
type Body struct {
	ID       wire.Name
	Kind     pond.Kind
	Place    pond.Vec // its centre; for a jellyfish, of its bell; for a pike, its snout
	Velocity pond.Vec
	Angle    float64 // how far the pearl has rolled, or a pike's heading
	Turning  float64 // a pike's, in radians a second
	Warning  float64 // how near a pike is to its lunge, from 0 to 1
	Lunging  bool
	Team     pond.Team // that scores in a clam
	Pulse    float64   // a jellyfish's pond.PulsePhase
	Gape     float64   // a clam's: 0 shut, 1 open
	Opacity  float64
}

// A Happening is something that just took place. It stays in the frame for
// HappeningFor, so whatever it leaves in the water is a function of its Age.
type Happening struct {
	Kind   HappeningKind
	Fish   link.ID
	Place  pond.Vec
	Age    time.Duration
	Points int       // of a Score: won or lost, in a feast
	Streak int       // of a gulp
	Run    int       // of a Dash: zero unless it was on the beat
	Team   pond.Team // of a Burst: that scored
}

// HappeningFor is how long a Happening stays in the frame.
const HappeningFor = 1500 * time.Millisecond

// A HappeningKind says what took place.
type HappeningKind uint8

// The kinds of happening.
const (
	Gulp HappeningKind = iota
	GoldenGulp
	Dash
	Sting
	Bump    // a fish pushed the pearl
	Burst   // the clam took the pearl
	Score   // the host awarded Points, a moment after the gulp, sting or burst
	FullRun // the fish's run opened a ring of food
	Catch   // a pike caught the fish
	Loss    // its bubble burst before a friend came
	Rescue  // the fish popped a friend's bubble
)
