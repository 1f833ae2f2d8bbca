package host

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// listenerGoneAfter outlasts a dropout. A listener sends a beat every second, even in silence.
	listenerGoneAfter = 6 * pond.Second
	// A piece of music that ends within shortestLiveRound was already ending at Start, so the round takes in the next.
	shortestLiveRound = 20 * time.Second
)

// A listener is the player who listens along, as the host follows them. Who that is stands in the room state.
type listener struct {
	last  wire.Live
	heard pond.Tick
}

// hear takes what a player has heard, if they are the listener or, as leader, become it.
// It pauses, resumes or ends a live round as the music does.
func (l *listener) hear(w *world, from link.ID, m *wire.Live) {
	c, now := &w.state, w.now.Time()
	if from != c.Listener && (from != c.Leader() || m.Hearing == wire.NotListening) {
		return
	}
	if m.Hearing == wire.NotListening {
		l.stop(w)
		return
	}
	was := l.last
	c.Listener, l.last, l.heard = from, *m, w.now
	w.planner.Hear(m, w.now)
	hadMusic := was.Hearing == wire.HearsMusic || was.Hearing == wire.HearsPause
	switch pieceEnded := hadMusic && (m.Piece != was.Piece || m.Hearing == wire.HearsNoMusic); {
	case !c.Round.Track.Live():
	case pieceEnded && c.Round.Position(now) >= shortestLiveRound:
		endEarly(&c.Round, now)
	case m.Hearing == was.Hearing:
	case m.Hearing == wire.HearsPause:
		pause(&c.Round, now)
	default:
		resume(&c.Round, now)
	}
}

// step ends a live round, with its scores kept, once nobody is listening.
func (l *listener) step(w *world) {
	c := &w.state
	if c.Listener != (link.ID{}) && (w.room.Left(c.Listener) || w.now > l.heard+listenerGoneAfter) {
		l.stop(w)
	}
	if c.Listener == (link.ID{}) && c.Round.Track.Live() {
		endEarly(&c.Round, w.now.Time())
	}
}

func (l *listener) stop(w *world) {
	w.state.Listener, l.last = link.ID{}, wire.Live{}
	w.planner.StopListening()
}

// endEarly makes the song end where it now is.
func endEarly(r *wire.Round, now time.Duration) {
	if at := r.Position(now).Truncate(time.Microsecond); at < r.Track.Length {
		r.Track.Length, r.Starts, r.Paused, r.Resumes = max(0, at), now.Truncate(time.Microsecond)-at, 0, 0
	}
}
