package host

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
)

// result returns how the round has ended. It reads only the seats and the scores,
// so every host that has those gives the same one.
func (s *scorer) result(e *wire.Evening, now time.Duration) wire.Result {
	round := e.Round
	r := wire.Result{Round: round.ID, Track: round.Track, Ended: now, Skipped: round.Position(now) < round.Track.Length, Mode: round.Mode, Outcome: s.scores.Outcome(round)}
	var sizes [pond.Teams]int
	for _, seat := range e.Seats {
		if tally := s.scores.Sum(round.ID, seat.ID); wire.Wild(seat.ID) == 0 && (seat.Played || tally != pond.Tally{}) {
			r.Standings = append(r.Standings, wire.Standing{ID: seat.ID, Name: seat.Name, Look: seat.Look, Tally: tally, Team: seat.Team, Assisted: seat.Assisted})
			sizes[seat.Team]++
		}
	}
	// A wild koi that only stood in for a player who dropped out has no place.
	for n := range uint8(round.Mode.Ruleset().Wild(len(r.Standings))) {
		id, status := wire.WildID(n+1), WildStatus(n+1)
		koi := wire.Standing{ID: id, Name: status.Name, Look: status.Look, Tally: s.scores.Sum(round.ID, id)}
		if round.Mode.Ruleset().Teams {
			koi.Team = pond.Smaller(sizes)
			sizes[koi.Team]++
		}
		r.Standings = append(r.Standings, koi)
	}
	r.Standings = rank(r.Standings, &r)
	return r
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
