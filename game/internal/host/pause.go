package host

import (
	"time"

	"shoal/game/internal/wire"
)

const (
	// pauseNotice lets every machine hear of a pause, or of its end, before it is due.
	pauseNotice = 300 * time.Millisecond
	// leadIn is how much of the song is heard again before play resumes, so that players can find the beat.
	leadIn = 3 * time.Second
)

// pause stops the round a moment from now, unless its song is over by then.
func pause(r *wire.Round, now time.Duration) {
	if at := (now + pauseNotice).Truncate(time.Microsecond); r.ID != 0 && !r.OnHold() && at < r.Ends() {
		r.Paused, r.Resumes, r.Starts = at, 0, r.Starts-max(0, r.Resumes-at) // paused in a lead-in, it stays where it was
	}
}

// resume has the song go on from where it was paused.
func resume(r *wire.Round, now time.Duration) {
	if r.OnHold() {
		if r.Resumes = (now + pauseNotice).Truncate(time.Microsecond); !r.Track.Live() { // live music cannot go back
			r.Resumes += leadIn
		}
		r.Starts += r.Resumes - r.Paused
	}
}
