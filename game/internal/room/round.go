package room

import (
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// A round is this machine's account of the song that is on: its start, its
// countdown, its scores and its result. The scores outlast it, for the evening's counts.
type round struct {
	now      *moment
	state    *wire.RoomState
	news     *news
	playlist *playlist

	scores   wire.Scores
	planner  host.Planner
	heralded pond.Tick     // the start of the last chorus or twist whose warning was sounded
	counted  time.Duration // the countdown's last second to be sounded
}

// follow makes news of a new room state, and reports whether it calls the players to a scored round.
func (r *round) follow(was *wire.RoomState) (called bool) {
	c := r.state
	r.scores.Keep(c.Round.ID)
	if c.Result.Round != was.Result.Round && c.Result.Round != 0 && c.Result.Round == was.Round.ID {
		r.news.result(&c.Result)
		if was.Match.Open() && c.Match.Champion != (link.ID{}) {
			r.news.champion(c.Match.Champion)
		}
	}
	if called = c.Round.ID != was.Round.ID && c.Round.Mode.Scored(); called {
		r.news.song(c.Round)
	}
	return called
}

func (r *round) step() {
	if on := r.state.Round; on.Mode.Scored() && r.now.Time < on.Starts {
		if left := (on.Starts - r.now.Time).Truncate(time.Second); left != r.counted {
			r.counted = left
			r.news.cue(sound.Cue{Effect: sound.Tick, Gain: 1})
		}
	}
	plan := r.plan()
	if next := max(plan.Chorus(r.now.tick).At, plan.Twist(r.now.tick).From); next > r.now.tick && next != r.heralded {
		r.heralded = next
		r.news.cue(sound.Cue{Effect: sound.Herald, Gain: 1})
	}
}

func (r *round) plan() *pond.Plan { return r.planner.Plan(r.state.Round, r.playlist.chart) }

// award counts the host's word on a deed, and returns the points that it won or lost.
func (r *round) award(a *wire.Award) int {
	before := r.scores.Sum(a.Row.Round, a.Row.Player).Points()
	r.scores.Merge(a.Rows()...)
	return r.scores.Sum(a.Row.Round, a.Row.Player).Points() - before
}

// points returns a fish's score in the round that is on.
func (r *round) points(id link.ID) int {
	if !r.state.Round.Mode.Scored() {
		return 0
	}
	return r.scores.Sum(r.state.Round.ID, id).Points()
}

func (r *round) view() view.Round {
	on := r.state.Round
	if on.ID == 0 {
		return view.Round{}
	}
	v := view.Round{Phase: view.Playing, Mode: on.Mode, Track: on.Track, Starts: on.Starts, Ends: on.Ends(), Players: on.Players}
	v.Outcome = r.scores.Outcome(on)
	v.Chorus, v.Twist = r.plan().Chorus(r.now.tick), r.plan().Twist(r.now.tick)
	if r.now.Time < on.Starts {
		v.Phase = view.Countdown
	}
	return v
}

// mostAwards is how many a podium has room for.
const mostAwards = 3

var awards = [...]struct {
	title string
	least uint32
	count func(pond.Tally) uint32
}{
	{"Lifesaver", 1, func(t pond.Tally) uint32 { return t.Saves }},
	{"Pearl master", 1, func(t pond.Tally) uint32 { return t.Pearls }},
	{"Longest run", pond.FullRun / 2, func(t pond.Tally) uint32 { return t.BestRun }},
	{"Best streak", 2, func(t pond.Tally) uint32 { return t.BestStreak }},
	{"Most stung", 1, func(t pond.Tally) uint32 { return t.Stings }},
}

// result returns how the last round ended, or nil.
func (r *round) result(who cast) *view.Result {
	from := &r.state.Result
	if from.Round == 0 {
		return nil
	}
	v := &view.Result{ID: uint32(from.Round), Track: from.Track, Ended: from.Ended, Skipped: from.Skipped, Mode: from.Mode, Outcome: from.Outcome}
	for _, s := range from.Standings {
		standing := view.Standing{ID: s.ID, Name: s.Name, Look: s.Look, Wild: wire.Wild(s.ID) > 0, Points: s.Tally.Points(), Team: s.Team, Won: s.Won}
		if name, look := who.shown(s.ID); name != "" {
			standing.Name, standing.Look = name, look
		}
		v.Standings = append(v.Standings, standing)
	}
	for _, a := range awards {
		best := view.Award{Title: a.title}
		for i, s := range from.Standings { // a tie goes to the lower placed, who needs it more
			if n := a.count(s.Tally); n >= a.least && int(n) >= best.Count {
				best.Winner, best.Count = v.Standings[i], int(n)
			}
		}
		if best.Count > 0 && len(v.Awards) < mostAwards {
			v.Awards = append(v.Awards, best)
		}
	}
	return v
}
