package host

import (
	"math"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	countdown = 5 * time.Second
	// lastBites lets the bites of a round's last moment arrive before it is closed.
	lastBites = 400 * time.Millisecond

	// When the queue plays on, a song follows after songGap, or podiumFor after a
	// result, and waits up to readyWait for slow players.
	songGap   = 2 * time.Second
	podiumFor = 15 * time.Second
	readyWait = 30 * pond.Second
)

// stepRound ends the round when its song is over or voted off, and begins the next
// if the queue plays on. A scored round ends in two steps: the host closes it,
// and gives the result once a majority has confirmed the final scores.
func (h *Host) stepRound() {
	const noticeAfter = 2 * time.Second // of waiting for a result
	w, c, now := &h.world, &h.world.state, h.world.now.Time()
	over := func(at time.Duration) time.Duration { return c.Round.Position(at) - c.Round.Track.Length }
	switch {
	case c.Round.ID == 0:
		h.playOn()
	case c.Round.Closed && h.quorum.agreed(w), c.Round.Track.Length == 0: // a live round may end before it begins
		h.finish()
	case !c.Round.Mode.Scored() && (over(now) >= lastBites || c.Listener != link.ID{}):
		h.finish()
	case c.Round.Closed:
	case over(h.quorum.sure.Time()) >= lastBites:
		h.settle()
		h.quorum.askAgain()
		c.Round.Closed = true
		h.publish()
	case !h.quorum.inDoubt(w.now) && votedOff(c, w.guests):
		h.finish()
	default:
		noteWhoPlays(w)
	}
	c.Waiting = h.quorum.holds(w.now) && h.quorum.waited(w.now) > longDropout || c.Round.Mode.Scored() && over(now) > noticeAfter
}

// playOn begins the next song in free swim, if the rules ask for that and it is time.
func (h *Host) playOn() {
	w, c := &h.world, &h.world.state
	if !c.Rules.PlayOn || c.Listener != (link.ID{}) || c.Result.Round != 0 && w.now.Time() < c.Result.Ended+podiumFor {
		h.idleSince = w.now
	} else if w.now > h.idleSince+readyWait || allReady(w.guests, Next(c)) {
		h.begin(pond.FreeSwim)
	}
}

func allReady(guests []Guest, song wire.Track) bool {
	return !slices.ContainsFunc(guests, func(g Guest) bool { return !g.Absent && (!g.Status.Ready || g.Status.Song != song.Mark()) })
}

// begin starts the next song, to be played in that mode.
func (h *Host) begin(mode pond.Mode) {
	w, c := &h.world, &h.world.state
	now := w.now.Time().Truncate(time.Microsecond) // as the wire carries it
	next := Next(c)
	c.Round = wire.Round{ID: wire.RoundID(w.now + 1), Track: takeNext(c, mode.Scored(), now), Starts: now + songGap, Mode: mode, Players: c.Present()}
	if c.Round.Seed = uint32(c.Round.ID); mode.Scored() {
		c.Round.Starts, c.Round.Twists = now+countdown, !c.Rules.NoTwists
		if next.Daily() { // Every room gets the same food and twists.
			c.Round.Seed, c.Round.Twists = next.Mark(), true
		}
		if c.Rules.Minute && !next.Live() && c.Round.Track.From == next.From { // A long song that was playing on carries on.
			c.Round.Track = bestMinute(c.Round.Track, w.room.Chart(next))
		}
		for i := range c.Seats {
			s := &c.Seats[i]
			s.Attended, s.Played, s.Assisted = false, false, false
		}
	}
	h.teams.deal(w)
	h.publish()
}

// noteWhoPlays marks the seats of those who are there during a scored song, so that
// the result does not depend on who is connected at its end.
func noteWhoPlays(w *world) {
	for i := range w.state.Seats {
		s := &w.state.Seats[i]
		if g, connected := w.guest(s.ID); connected && !g.Status.Screen && w.mode(w.now).Scored() {
			s.Attended, s.Played, s.Assisted = true, s.Played || s.Present && g.plays(), s.Assisted || g.Status.Assisted
		}
	}
}

// finish ends the round. A scored one that had begun gets its result.
func (h *Host) finish() {
	w, c := &h.world, &h.world.state
	h.settle()
	h.scorer.tellOwnPlayer(w, math.MaxInt64)
	if now := w.now.Time(); c.Round.Mode.Scored() && c.Round.Position(now) >= 0 {
		c.Result = h.scorer.result(&c.Evening, now)
		tally(c)
		scoreMatch(c)
	}
	c.Round, c.Waiting, h.idleSince = wire.Round{}, false, w.now
	h.scorer.keepRound(w)
	h.publish()
}
