package view

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A Scene is the water at one step, able to carry itself a little way on.
type Scene interface {
	// Frame fills f, reusing its slices, with what to draw at that instant.
	// The player's own fish answers to steering, which may be newer than the scene.
	Frame(now time.Time, steering pond.Steering, f *Frame)
}

// A Frame is everything in the water at one instant, smoothing included.
type Frame struct {
	Time       time.Duration // room time: the same on every screen
	Music      Music
	Fish       []Fish
	Pellets    []Pellet
	Bodies     []Body
	Happenings []Happening
}

// Music is what the light and the plants move to.
type Music struct {
	Theme  string  // a built-in song's name, "guest" for a player's own song, or "" between songs
	Beat   float64 // beats since the song began; a whole number falls on a beat
	Energy float64 // 0 to 1; 0 between songs
}

// A Fish is a koi to draw.
type Fish struct {
	ID         link.ID
	Name       string
	Look       pond.Look
	Mine, Wild bool

	Place     pond.Vec // of the middle of its head; the body trails behind, and Place jumps when it wraps
	Unwrapped pond.Vec // Place without the jumps
	Heading   float64
	Speed     float64
	Girth     float64 // 0 to 1
	Length    float64 // nose to tail tip

	Dashing, Stunned bool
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

// A Body is a pearl, a jellyfish or the clam, to draw.
type Body struct {
	ID       wire.Name
	Kind     pond.Kind
	Place    pond.Vec // its centre; for a jellyfish, of its bell
	Velocity pond.Vec
	Angle    float64 // how far the pearl has rolled
	Pulse    float64 // a jellyfish's pond.PulsePhase
	Gape     float64 // the clam's: 0 shut, 1 open
	Opacity  float64
}

// A Happening is something that just took place. It stays in the frame for
// HappeningFor, so whatever it leaves in the water is a function of its Age.
type Happening struct {
	Kind   HappeningKind
	Fish   link.ID
	Place  pond.Vec
	Age    time.Duration
	Points int // of a Score: won or lost, in a feast
	Streak int // of a gulp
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
	Bump  // a fish pushed the pearl
	Burst // the clam took the pearl
	Score // the host awarded Points, a moment after the gulp, sting or burst
)
