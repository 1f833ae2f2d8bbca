package wire

// The ranges of what is sent. Numbers on the wire count from them, so a change
// needs a new link.Protocol. They are kept apart from the pond's tuning, which
// may change freely: a test says when that has outgrown them.
const (
	pondWidth  = 1600
	pondHeight = 900
	maxPlace   = pondWidth + 640 // past the edge by a fish, and then a keyboard's target

	maxSpeed  = 800
	maxDrift  = 320
	minLength = 92
	maxLength = 180
	maxDash   = 50
	maxNumb   = 170

	maxPearlSpeed = 760
	maxSpin       = 12

	maxHeld  = 600
	maxMeter = 3000

	ticksPerSecond = 60
	maxPlayers     = 32
	colours        = 16
	patterns       = 12
)
