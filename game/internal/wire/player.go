package wire

import (
	"math"

	"shoal/game/internal/pond"
)

// Status is what a player says of themselves, to everyone, whenever it changes.
type Status struct {
	Name        string
	Look        pond.Look
	Starved     bool
	Watching    bool
	Calibrating bool
	Ready       bool      // it has the clock, and the song that Song marks
	Song        uint32    // the Track.Mark of the feast that is on, or else of the next song
	Progress    uint8     // of fetching that song, in percent
	Skip        RoundID   // the round that it votes to skip
	Assisted    bool      // it plays with a pond.Assist
	Team        pond.Team // that it would like to be on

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
	count(c, &s.Team, pond.Teams-1)
	c.flags(&s.Assisted)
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
