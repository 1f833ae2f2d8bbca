package window

import (
	"time"

	"shoal/game/internal/profile"
)

// A Pacer holds frames to the player's cap, and drops to the lighter picture when they run long.
type Pacer struct {
	Light bool // the lighter picture is to be drawn

	quality profile.Quality
	began   time.Time // the last frame; zero if it tells nothing
	due     time.Time // the next one
	waited  time.Duration
	strain  time.Duration
	able    bool // a frame has been quick, so a very long one is no fault of the machine
}

const (
	// A frame is long if, without the wait for a cap, it misses 40 a second.
	longFrame = 25 * time.Millisecond
	// The picture drops once long frames are this far ahead of quick ones. No one
	// frame counts for more than mostStrain, because a hitch is not a slow machine.
	tooMuchStrain = 750 * time.Millisecond
	mostStrain    = 150 * time.Millisecond
	// A compositor may give a covered window about one frame a second.
	throttled = 900 * time.Millisecond
	// A hidden window looks about this often for whether it is back.
	idleFrame = 100 * time.Millisecond
)

// Wait returns how long to sleep before the next frame.
func (p *Pacer) Wait(now time.Time) time.Duration {
	sleep := max(0, p.due.Sub(now))
	p.waited += sleep
	return sleep
}

// Waited notes some other wait, so that it does not count as the frame's work.
func (p *Pacer) Waited(d time.Duration) { p.waited += d }

// Begin notes the start of a frame. limit is in frames a second, or zero for none.
func (p *Pacer) Begin(now time.Time, limit int, quality profile.Quality) {
	if quality != p.quality {
		*p = Pacer{quality: quality, Light: quality == profile.Light}
	}
	if took := now.Sub(p.began) - p.waited; quality == profile.Auto && !p.began.IsZero() {
		if took <= longFrame {
			p.strain, p.able = max(0, p.strain-longFrame), true
		} else if took < throttled || !p.able {
			p.strain += min(took, mostStrain)
		}
		p.Light = p.Light || p.strain > tooMuchStrain
	}
	p.began, p.waited = now, 0
	if limit > 0 { // Counting from when it was due keeps oversleeping from lowering the rate.
		if p.due = p.due.Add(time.Second / time.Duration(limit)); p.due.Before(now) {
			p.due = now
		}
	}
}

// Idle is Begin for a frame in which nothing is drawn.
func (p *Pacer) Idle(now time.Time) { p.began, p.due = time.Time{}, now.Add(idleFrame) }
