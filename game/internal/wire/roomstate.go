package wire

import (
	"math"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// A RoomState is the slow state of a room. The host sends it whole whenever it
// changes, so that every player holds enough to become host at once.
type RoomState struct {
	Term Term
	Evening
	Barred   []link.ID
	Rules    Rules
	Queue    Queue
	Kept     Kept
	Vote     Vote
	Listener link.ID // who listens along, if anybody does
	Waiting  bool    // the host is holding up the food or the result, for players who are cut off
}

// An Evening is the part of the room state that says who has played what. As a
// message, it tells a host that lacks a majority what it may have missed.
type Evening struct {
	Decided pond.Tick // when a host with a majority last changed the room state
	Seats   []Seat    // by seniority
	Builtin Builtins
	Round   Round
	Result  Result
	Solo    bool // the evening's tally is of rounds that somebody played alone
	Match   Match
}

// Builtins says which built-in song comes next when the queue is empty.
type Builtins struct {
	Played uint8  // a bit for each written song that the room has had
	Seed   uint32 // of the next composed song
}

// A Round is a song that is on, or about to be.
type Round struct {
	ID      RoundID
	Track   Track
	Starts  time.Duration
	Mode    pond.Mode
	Players int
	Seed    uint32 // of its food and twists
	Twists  bool
	Closed  bool // the song is over, and nothing more is scored

	// The latest pause, or zeros. Resumes is zero while it lasts; then Starts moves on by its length.
	Paused, Resumes time.Duration
}

// Confirm tells the host that the sender has the final scores of a closed round.
type Confirm struct{ Round RoundID }

func (m *Confirm) code(c *coder) { count(c, &m.Round, math.MaxUint32) }

// A RoundID tells rounds apart. Zero is none.
type RoundID uint32

// Ends returns when the song is over, unless it is paused before then.
func (r Round) Ends() time.Duration { return r.Starts + r.Track.Length }

// OnHold reports whether the round is paused, or about to be, with no time set to resume.
func (r Round) OnHold() bool { return r.Paused != 0 && r.Resumes == 0 }

// Position returns how far into the song the round is at a room time. It is negative in the countdown.
func (r Round) Position(now time.Duration) time.Duration {
	if r.OnHold() {
		now = min(now, r.Paused)
	}
	return now - r.Starts
}

// PausedAt reports whether play is paused at a room time.
func (r Round) PausedAt(now time.Duration) bool {
	return r.Paused != 0 && now >= r.Paused && (r.OnHold() || now < r.Resumes)
}

// A Result is how the last scored round ended.
type Result struct {
	Round     RoundID
	Track     Track
	Ended     time.Duration
	Skipped   bool
	Standings []Standing // the winners first, and then by points
	Mode      pond.Mode
	Outcome   pond.Outcome
	Champion  link.ID // if the round ended a match
}

// Same reports whether two hosts' results agree in all but when they were given.
func (r *Result) Same(s *Result) bool {
	return r.Round == s.Round && r.Outcome == s.Outcome && r.Champion == s.Champion && slices.Equal(r.Standings, s.Standings)
}

// A Standing is one fish's part in a Result.
type Standing struct {
	ID       link.ID
	Name     string
	Look     pond.Look
	Tally    pond.Tally
	Team     pond.Team
	Won      bool
	Assisted bool
}

// Points returns the fish's score.
func (s Standing) Points() int { return s.Tally.Points() }

// Seat returns where a player stands in seniority, or -1.
func (e *Evening) Seat(id link.ID) int {
	return slices.IndexFunc(e.Seats, func(s Seat) bool { return s.ID == id })
}

// Present counts the players who are present.
func (e *Evening) Present() (n int) {
	for _, s := range e.Seats {
		if s.Present {
			n++
		}
	}
	return n
}

// Leader returns the most senior player who is present.
func (h *RoomState) Leader() link.ID {
	for _, s := range h.Seats {
		if s.Present {
			return s.ID
		}
	}
	return link.ID{}
}

// Clone returns a copy that can be changed freely.
func (h *RoomState) Clone() RoomState {
	clone := *h
	clone.Seats, clone.Barred = slices.Clone(h.Seats), slices.Clone(h.Barred)
	clone.Queue, clone.Vote.For = h.Queue.Clone(), slices.Clone(h.Vote.For)
	return clone
}

func (h *RoomState) code(c *coder) {
	h.Term.code(c)
	c.require(h.Term.Host == c.sender)
	h.Evening.code(c)
	list(c, &h.Barred, MaxSeats, codeID)
	h.Rules.code(c)
	h.Queue.code(c)
	h.Kept.code(c)
	c.id(&h.Listener)
	h.Vote.code(c)
	c.flags(&h.Waiting)
}

func (e *Evening) code(c *coder) {
	c.tick(&e.Decided)
	list(c, &e.Seats, MaxSeats+WildKoi, (*Seat).code)
	count(c, &e.Builtin.Played, math.MaxUint8)
	count(c, &e.Builtin.Seed, math.MaxUint32)
	e.Round.code(c)
	e.Result.code(c)
	c.flags(&e.Solo)
	e.Match.code(c)
}

func (r *Round) code(c *coder) {
	if count(c, &r.ID, math.MaxUint32); r.ID == 0 {
		return
	}
	r.Track.code(c)
	c.duration(&r.Starts, maxTime)
	count(c, &r.Players, link.MaxPlayers)
	count(c, &r.Mode, pond.Modes-1)
	count(c, &r.Seed, math.MaxUint32)
	c.flags(&r.Twists, &r.Closed)
	c.duration(&r.Paused, maxTime)
	c.duration(&r.Resumes, maxTime)
}

func (r *Result) code(c *coder) {
	if count(c, &r.Round, math.MaxUint32); r.Round == 0 {
		return
	}
	r.Track.code(c)
	c.duration(&r.Ended, maxTime)
	c.flags(&r.Skipped)
	list(c, &r.Standings, MaxSeats+WildKoi, (*Standing).code)
	count(c, &r.Mode, pond.Modes-1)
	count(c, &r.Outcome.Goals[0], maxCount)
	count(c, &r.Outcome.Goals[1], maxCount)
	count(c, &r.Outcome.Meter, pond.MostStars*pond.Star)
	c.id(&r.Champion)
}

func (s *Standing) code(c *coder) {
	c.id(&s.ID)
	c.text(&s.Name, MaxName)
	c.look(&s.Look)
	c.tally(&s.Tally)
	count(c, &s.Team, pond.Teams-1)
	c.flags(&s.Won, &s.Assisted)
}
