package host

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	countdown = 5 * time.Second
	// lastBites lets the bites of a round's last moment arrive before it is totted up.
	lastBites = 400 * time.Millisecond

	// When the queue plays on, a song follows after a breath, or after the
	// podium has had its moment, and waits only so long for slow players.
	breath   = 2 * time.Second
	podium   = 15 * time.Second
	patience = 30 * pond.Second
)

// rounds begins and ends the songs.
type rounds struct {
	idleSince pond.Tick // when the next song could first have begun
}

// over reports whether the round should end now, and whether that is early.
func (*rounds) over(w *world) (over, skipped bool) {
	c := &w.state
	switch {
	case c.Round.ID == 0:
		return false, false
	case w.now.Time() >= c.Round.Ends()+lastBites:
		return true, false
	}
	voted := votedOff(c, w.guests)
	return voted, voted
}

// playsOn reports whether the next song should begin by itself, in free swim.
func (r *rounds) playsOn(w *world) bool {
	c := &w.state
	if c.Round.ID != 0 || !c.Rules.PlayOn || c.Result.Round != 0 && w.now.Time() < c.Result.Ended+podium {
		r.idleSince = w.now
		return false
	}
	next := Next(c)
	return w.now > r.idleSince+patience || !slices.ContainsFunc(w.guests, func(g Guest) bool {
		return !g.Absent && (!g.Status.Ready || g.Status.Song != next.Mark())
	})
}

// begin starts the next song, to be played in that mode.
func (*rounds) begin(w *world, mode pond.Mode) {
	c, now := &w.state, w.now.Time()
	c.Round = wire.Round{ID: wire.RoundID(w.now + 1), Track: takeNext(c, mode.Scored(), now), Starts: now + breath, Mode: mode}
	if mode.Scored() {
		c.Round.Starts, c.Result = now+countdown, wire.Result{}
		c.Round.Twists = !c.Rules.NoTwists
	}
	c.Round.Starts = c.Round.Starts.Truncate(time.Microsecond)
	for _, s := range c.Seats {
		if s.Present {
			c.Round.Players++
		}
	}
	w.amended = true
}

// finish ends the round. A scored one that had begun gets its result.
func (r *rounds) finish(w *world, scores *wire.Scores, wild []link.ID, skipped bool) {
	c, now := &w.state, w.now.Time()
	if c.Round.Mode.Scored() && now >= c.Round.Starts {
		c.Result = wire.Result{Round: c.Round.ID, Track: c.Round.Track, Ended: now, Skipped: skipped, Mode: c.Round.Mode, Outcome: scores.Outcome(c.Round)}
		c.Result.Standings = rank(standings(w, scores, wild), &c.Result)
		if tally(c) {
			scoreMatch(c, w.rand)
		}
	}
	c.Round, r.idleSince, w.amended = wire.Round{}, w.now, true
}

// standings returns a standing for each fish that took part and is still here.
func standings(w *world, scores *wire.Scores, wild []link.ID) (all []wire.Standing) {
	c := &w.state
	add := func(id link.ID, status wire.Status) {
		all = append(all, wire.Standing{ID: id, Name: status.Name, Look: status.Look, Tally: scores.Sum(c.Round.ID, id), Team: c.Team(id)})
	}
	for _, seat := range c.Seats {
		if g, connected := w.guest(seat.ID); connected && (g.plays() || scores.Sum(c.Round.ID, g.ID) != pond.Tally{}) {
			add(g.ID, *g.Status)
		}
	}
	for _, id := range wild {
		add(id, WildStatus(wire.Wild(id)))
	}
	return all
}

// rank marks the winners, and puts them first and then the rest by their points.
func rank(all []wire.Standing, result *wire.Result) []wire.Standing {
	slices.SortStableFunc(all, func(a, b wire.Standing) int { return cmp.Compare(b.Tally.Points(), a.Tally.Points()) })
	var winners, others []wire.Standing
	for _, s := range all {
		s.Won = result.Mode.Ruleset().Won(pond.Finish{Outcome: result.Outcome, Team: s.Team, Points: s.Tally.Points(), BestPoints: all[0].Tally.Points()})
		if s.Won {
			winners = append(winners, s)
		} else {
			others = append(others, s)
		}
	}
	return append(winners, others...)
}
