package wire

import (
	"math"
	"time"

	"shoal/net/link"
)

// An Order asks the host to change the room state. Only the leader may give one,
// except that anyone may vote, and Unqueue a song of their own.
type Order struct {
	Verb   Verb
	Repeat bool    // it was sent to the host before, and may have been obeyed
	Entry  EntryID // for Unqueue and Reorder
	To     int     // for Reorder
	Rules  Rules   // for SetRules
	At     int64   // for SetRules: Unix seconds, by the sender's clock
	Player link.ID // for Remove, PassLead, VoteLead and LetIn
	Song   uint32  // for Start: the Track.Mark of the song that the leader meant, or zero
	Round  RoundID // for Skip: the round that the leader meant, or zero
}

// A Verb is what an Order asks.
type Verb uint8

// The verbs.
const (
	Start Verb = iota
	Skip
	Unqueue
	Reorder
	SetRules
	Remove
	PassLead
	Shuffle
	Pause
	Resume
	VoteStart // to start, or to resume, without the leader
	VoteLead  // to pass the lead without the leader
	Decline   // from the leader, ends the vote; from anybody else, takes theirs back
	LetIn     // gives a seat to a player whom the lock keeps out

	verbs = iota
)

func (o *Order) code(c *coder) {
	count(c, &o.Verb, verbs-1)
	c.flags(&o.Repeat)
	o.Entry.code(c)
	count(c, &o.To, MaxQueue)
	o.Rules.code(c)
	count(c, &o.At, maxUnixTime)
	c.id(&o.Player)
	count(c, &o.Song, math.MaxUint32)
	count(c, &o.Round, math.MaxUint32)
}

// A Refusal tells a player why the host did not carry out their Order.
type Refusal uint8

// The refusals.
const (
	NotLeader     Refusal = iota + 1
	SongChanged           // another is next than the one that was meant
	SongGone              // it is over, or has left the queue
	PlayerGone            // they are not present
	ChampionShown         // see CeremonyEnds
	OtherVote             // a vote on something else is open
)

func (r *Refusal) code(c *coder) { count(c, r, OtherVote) }

// CeremonyEnds returns the room time before which no round may start, so that
// everybody sees the champion. It is zero if nobody else is there to see.
func (h *RoomState) CeremonyEnds() time.Duration {
	const ceremony = 10 * time.Second
	if h.Result.Champion == (link.ID{}) || h.Present() < 2 {
		return 0
	}
	return h.Result.Ended + ceremony
}

// A Vote lets the others do what the leader has not. The zero Vote is none.
type Vote struct {
	For    []link.ID     // those who are present, the first asker first
	Lead   link.ID       // whom it would make the leader; zero for a vote to start
	Opened time.Duration // room time
}

// DeclineWithin is how long the leader has to decline a vote.
const DeclineWithin = 15 * time.Second

// VotesNeeded returns how many votes it takes: more than half of those besides the leader.
func (h *RoomState) VotesNeeded() int { return (h.Present()-1)/2 + 1 }

// Grants reports whether the room is as the vote would have it.
func (h *RoomState) Grants(v Vote) bool {
	if v.Lead == (link.ID{}) {
		return h.Round.Mode.Scored() && !h.Round.OnHold()
	}
	return v.Lead == h.Leader()
}

func (v *Vote) code(c *coder) {
	if list(c, &v.For, link.MaxPlayers, codeID); len(v.For) > 0 {
		c.id(&v.Lead)
		c.duration(&v.Opened, maxTime)
	}
}

// A Caller tells the leader of somebody whom the lock has kept out.
type Caller struct {
	ID   link.ID
	Name string
}

func (k *Caller) code(c *coder) {
	c.id(&k.ID)
	c.text(&k.Name, MaxName)
}
