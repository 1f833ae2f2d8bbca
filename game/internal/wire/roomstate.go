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
	Term    Term
	Seats   []Seat // by seniority
	Barred  []link.ID
	Rules   Rules
	Queue   Queue
	Builtin uint32 // how many built-in songs have played; it picks the next
	Round   Round
	Result  Result

	Solo  bool // the evening's tally is of rounds that somebody played alone
	Match Match
	Kept  Kept
}

// A Round is a song that is on, or about to be.
type Round struct {
	ID      RoundID
	Track   Track
	Starts  time.Duration
	Mode    pond.Mode
	Players int
	Twists  bool
}

// A RoundID tells rounds apart. Zero is none.
type RoundID uint32

// Ends returns when the song is over.
func (r Round) Ends() time.Duration { return r.Starts + r.Track.Length }

// A Result is how the last scored round ended.
type Result struct {
	Round     RoundID
	Track     Track
	Ended     time.Duration
	Skipped   bool
	Standings []Standing // the winners first, and then by points
	Mode      pond.Mode
	Outcome   pond.Outcome
}

// A Standing is one fish's part in a Result.
type Standing struct {
	ID    link.ID
	Name  string
	Look  pond.Look
	Tally pond.Tally
	Team  pond.Team
	Won   bool
}

// Seat returns where a player stands in seniority, or -1.
func (h *RoomState) Seat(id link.ID) int {
	return slices.IndexFunc(h.Seats, func(s Seat) bool { return s.ID == id })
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
	clone.Queue = h.Queue.Clone()
	return clone
}

func (*RoomState) kind() kind { return kindRoomState }

func (h *RoomState) code(c *coder) {
	h.Term.code(c)
	c.require(h.Term.Host == c.sender)
	list(c, &h.Seats, MaxSeats+WildKoi, (*Seat).code)
	list(c, &h.Barred, MaxSeats, codeID)
	h.Rules.code(c)
	h.Queue.code(c)
	count(c, &h.Builtin, math.MaxUint32)
	h.Round.code(c)
	h.Result.code(c)
	c.flags(&h.Solo)
	h.Match.code(c)
	h.Kept.code(c)
}

func (r *Round) code(c *coder) {
	if count(c, &r.ID, math.MaxUint32); r.ID == 0 {
		return
	}
	r.Track.code(c)
	c.duration(&r.Starts, maxTime)
	count(c, &r.Players, maxPlayers)
	count(c, &r.Mode, pond.Modes-1)
	c.flags(&r.Twists)
}

func (r *Result) code(c *coder) {
	if count(c, &r.Round, math.MaxUint32); r.Round == 0 {
		return
	}
	r.Track.code(c)
	c.duration(&r.Ended, maxTime)
	c.flags(&r.Skipped)
	list(c, &r.Standings, maxPlayers+WildKoi, (*Standing).code)
	count(c, &r.Mode, pond.Modes-1)
	c.outcome(&r.Outcome)
}

func (s *Standing) code(c *coder) {
	c.id(&s.ID)
	c.text(&s.Name, MaxName)
	c.look(&s.Look)
	c.tally(&s.Tally)
	count(c, &s.Team, pond.Teams-1)
	c.flags(&s.Won)
}
