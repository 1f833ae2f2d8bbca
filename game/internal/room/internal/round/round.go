// Package round is one machine's account of the song that is on: its plan, its
// countdown and its scores, and the tables that show results. It returns what
// has happened, and leaves the log and the sounds to the room.
package round

import (
	"slices"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
	"shoal/sound/listen"
	"shoal/sound/song"
)

// A Round follows one song after another. The scores outlast each, for the evening's counts.
type Round struct {
	self  link.ID
	chart func(wire.Track) song.Chart

	on      wire.Round
	began   wire.RoundID // the latest scored round
	ended   wire.Result  // the latest that was announced
	latest  *view.Result // the same, as it is shown
	scores  wire.Scores
	planner host.Planner
	live    view.Live
	warned  pond.Tick     // the start of the last chorus or twist whose warning was sounded
	counted time.Duration // the last second of the countdown that was sounded
}

// New returns a Round with no song on. Chart gives a song's beats, as far as they are known.
func New(self link.ID, chart func(wire.Track) song.Chart) Round {
	return Round{self: self, chart: chart}
}

// A Change is what a new room state means for the round.
type Change struct {
	Ended bool // the result is news, and of a round that this player saw or played in
	Began bool // a scored round's countdown has begun
}

// Follow takes a new room state. A player who was away for the end of a round
// has its result when they are back, even if the next has begun.
func (r *Round) Follow(is *wire.RoomState, shown Shown) (c Change) {
	r.on = is.Round
	r.scores.Keep(r.on.ID)
	if r.live.Listener = is.Listener; is.Listener == (link.ID{}) {
		r.live = view.Live{Late: r.live.Late}
		r.planner.StopListening()
	}
	result := &is.Result
	played := slices.ContainsFunc(result.Standings, func(s wire.Standing) bool { return s.ID == r.self })
	if c.Ended = result.Round >= r.ended.Round && !result.Same(&r.ended) && (played || result.Round == r.began); c.Ended {
		r.ended, r.latest = *result, Result(result, shown)
	}
	if c.Began = r.on.Mode.Scored() && r.on.ID != r.began; c.Began {
		r.began = r.on.ID
	}
	return c
}

// Latest returns the last result that was news, or nil.
func (r *Round) Latest() *view.Result { return r.latest }

// Step returns the sounds that are due: a tick of the countdown, or the warning of a chorus or a twist.
func (r *Round) Step(now time.Duration) (due []sound.Effect) {
	plays := max(r.on.Starts, r.on.Resumes)
	if left := (plays - now).Truncate(time.Second); r.on.Mode.Scored() && !r.on.OnHold() && now < plays && left != r.counted {
		r.counted, due = left, append(due, sound.Tick)
	}
	plan, tick := r.Plan(), pond.TickAt(now)
	if next := max(plan.Chorus(tick).At, plan.Twist(tick).From); next > tick && next != r.warned {
		r.warned, due = next, append(due, sound.Herald)
	}
	return due
}

// Plan returns the song's beats, choruses and twists. The caller must not change it.
func (r *Round) Plan() *pond.Plan { return r.planner.Plan(r.on, r.chart) }

// Hear takes what the listener has heard.
func (r *Round) Hear(m *wire.Live, now pond.Tick) {
	r.live.State, r.live.BPM = listen.State(max(m.Hearing, wire.HearsNoMusic)-wire.HearsNoMusic), m.BPM
	r.planner.Hear(m, now)
}

// SetLate says how much later than the listener this player hears live music.
func (r *Round) SetLate(by time.Duration) { r.live.Late = by }

// ApplyLate moves the player's beats to where SetLate has put them. It must not be called in a run.
func (r *Round) ApplyLate() { r.planner.SetLate(r.live.Late) }

// Live returns who listens along, and what they hear.
func (r *Round) Live() view.Live { return r.live }

// Scores returns every count that this machine knows. The caller must not change them.
func (r *Round) Scores() *wire.Scores { return &r.scores }

// Merge takes counts from the host.
func (r *Round) Merge(s *wire.Scores) { r.scores.Merge(s.Rows...) }

// Award counts what the host has confirmed, and returns the points that it won or lost.
func (r *Round) Award(a *wire.Award) int {
	before := r.scores.Sum(a.Row.Round, a.Row.Player).Points()
	r.scores.Merge(a.Rows()...)
	return r.scores.Sum(a.Row.Round, a.Row.Player).Points() - before
}

// Points returns a fish's score in the round that is on.
func (r *Round) Points(id link.ID) int {
	if !r.on.Mode.Scored() {
		return 0
	}
	return r.scores.Sum(r.on.ID, id).Points()
}

// View returns the round as it is shown at a room time.
func (r *Round) View(now time.Duration) view.Round {
	on, tick := r.on, pond.TickAt(now)
	if on.ID == 0 {
		return view.Round{}
	}
	starts := now - on.Position(now)
	v := view.Round{
		Phase: view.Playing, Mode: on.Mode, Track: Titled(on.Track), Starts: starts, Ends: starts + on.Track.Length, Players: on.Players,
		Paused: on.OnHold(), Resumes: on.Resumes,
		Outcome: r.scores.Outcome(on), Chorus: r.Plan().Chorus(tick), Twist: r.Plan().Twist(tick),
	}
	if now < starts {
		v.Phase = view.Countdown
	}
	return v
}
