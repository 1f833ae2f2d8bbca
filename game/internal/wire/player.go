package wire

import (
	"math"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// Status is what a player says of themselves, to everyone, whenever it changes.
type Status struct {
	Name        string
	Look        pond.Look
	Starved     bool
	Watching    bool
	Calibrating bool
	Ready       bool    // it has the clock, and the song that Song marks
	Song        uint32  // the Track.Mark of the feast that is on, or else of the next song
	Progress    uint8   // of fetching that song, in percent
	Skip        RoundID // the round that it votes to skip

	Reluctant bool // it would rather not host
	Screen    bool // it only shows the room, and has no player
	Away      bool // nobody is looking at it, and its steps may be slow
	Shaky     bool // its connection has dropped out lately
}

func (s *Status) code(c *coder) {
	c.text(&s.Name, MaxName)
	c.look(&s.Look)
	c.flags(&s.Starved, &s.Watching, &s.Calibrating, &s.Ready, &s.Reluctant, &s.Screen, &s.Away, &s.Shaky)
	count(c, &s.Song, math.MaxUint32)
	count(c, &s.Progress, 100)
	count(c, &s.Skip, math.MaxUint32)
}

// Say is a line of chat, or an emote.
type Say struct {
	Emote Emote
	Text  string // when Emote is zero
}

func (s *Say) code(c *coder) {
	count(c, &s.Emote, Here)
	if s.Emote == 0 {
		c.text(&s.Text, MaxChat)
	}
}

// A Register tells a host that the sender follows it, and hands over what the
// sender knows from earlier hosts. The host answers with the whole room.
type Register struct {
	Newcomer bool // it has only just entered, and knows nothing
	Scores   Scores
	Queue    Queue
}

func (p *Register) code(c *coder) {
	c.flags(&p.Newcomer)
	p.Scores.code(c)
	p.Queue.code(c)
}

// A Bite asks for a pellet for the sender's fish.
type Bite struct {
	Pellet Name
	Tick   pond.Tick
}

func (b *Bite) code(c *coder) {
	b.Pellet.code(c)
	c.tick(&b.Tick)
}

// Stung owns up to a sting.
type Stung struct{}

func (*Stung) code(*coder) {}

// Enqueue asks the host to queue a song of the sender's.
type Enqueue struct {
	ID    EntryID
	Track Track
}

func (e *Enqueue) code(c *coder) {
	e.ID.code(c)
	e.Track.code(c)
}

// An Order asks the host to change the room state. Only the leader may give one,
// except that anyone may Unqueue a song of their own.
type Order struct {
	Verb   Verb
	Entry  EntryID // for Unqueue and Reorder
	To     int     // for Reorder
	Rules  Rules   // for SetRules
	At     int64   // for SetRules: Unix seconds, by the sender's clock
	Player link.ID // for Remove and PassLead
	Song   uint32  // for Start: the Track.Mark of the song that the leader meant, or zero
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
)

func (o *Order) code(c *coder) {
	count(c, &o.Verb, Resume)
	o.Entry.code(c)
	count(c, &o.To, MaxQueue)
	o.Rules.code(c)
	count(c, &o.At, maxUnixTime)
	c.id(&o.Player)
	count(c, &o.Song, math.MaxUint32)
}
