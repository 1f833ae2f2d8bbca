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
	// lastBites lets the bites of a round's last moment arrive before it is closed.
	lastBites = 400 * time.Millisecond

	// When the queue plays on, a song follows after songGap, or podiumFor after a
	// result, and waits up to readyWait for slow players.
	songGap   = 2 * time.Second
	podiumFor = 15 * time.Second
	readyWait = 30 * pond.Second
)

// stepRound ends the round when its song is over or voted off, and begins the next if the queue plays on.
func (h *Host) stepRound() {
	w, c := &h.world, &h.world.state
	switch now := w.now.Time(); {
	case c.Round.ID != 0 && now >= c.Round.Ends()+lastBites:
		h.finish(false)
	case c.Round.ID != 0 && votedOff(c, w.guests):
		h.finish(true)
	case c.Round.ID != 0 || !c.Rules.PlayOn || c.Result.Round != 0 && now < c.Result.Ended+podiumFor:
		h.idleSince = w.now
	case w.now > h.idleSince+readyWait || allReady(w.guests, Next(c)):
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
	c.Round = wire.Round{ID: wire.RoundID(w.now + 1), Track: takeNext(c, mode.Scored(), now), Starts: now + songGap, Mode: mode, Players: present(c.Seats)}
	if mode.Scored() {
		c.Round.Starts, c.Round.Twists, c.Result = now+countdown, !c.Rules.NoTwists, wire.Result{}
	}
	h.teams.deal(w)
	h.publish()
}

// finish ends the round. A scored one that had begun gets its result.
func (h *Host) finish(skipped bool) {
	w, c, scores := &h.world, &h.world.state, &h.scorer.scores
	h.settleBites(w.now)
	if now := w.now.Time(); c.Round.Mode.Scored() && now >= c.Round.Starts {
		c.Result = wire.Result{Round: c.Round.ID, Track: c.Round.Track, Ended: now, Skipped: skipped, Mode: c.Round.Mode, Outcome: scores.Outcome(c.Round)}
		c.Result.Standings = rank(standings(w, scores, h.wild.present()), &c.Result)
		if tally(c) {
			scoreMatch(c, w.rand)
		}
	}
	c.Round, h.idleSince = wire.Round{}, w.now
	h.scorer.forgetRound()
	h.publish() // at once: the next Start wipes the result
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
