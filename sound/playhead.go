package sound

import (
	"math"

	"shoal/sound/song"
)

const (
	// maxBend is the most that the speed of the music may change: 1.7 cents,
	// well under what an ear can tell.
	maxBend = 0.001
	// catchUp is the time, in frames, in which most of a small error is closed.
	catchUp = song.Rate / 4
	// An error past jumpAt frames would take over five seconds to bend away.
	jumpAt = song.Rate * 0.005
	// Just after a break in the stream the sound has been disturbed anyway, so
	// a far smaller error is worth a jump.
	jumpAtWhileSettling = song.Rate * 0.0002
)

// A playhead is the room time of the block being mixed, in frames. It follows
// the timeline smoothly, by running a little fast or slow, and jumps only when
// it is too far off for that.
type playhead struct {
	position float64
	speed    float64 // frames of music for each frame of the device; 0 before the first block
}

// steer moves on by a block. The new one ought to begin at due, on a timeline
// that runs at rate.
func (p *playhead) steer(due, rate float64, settling bool) {
	p.position += p.speed * blockFrames
	off := math.Abs(due - p.position)
	if p.speed == 0 || off > jumpAt || settling && off > jumpAtWhileSettling {
		p.position = due
	}
	p.speed = max(1-maxBend, min(rate+(due-p.position)/catchUp, 1+maxBend))
}
