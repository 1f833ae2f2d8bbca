package wire

import (
	"math"
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// A Heartbeat opens every fast packet. It proves that its sender is alive, times
// the round trip, and carries all that the election needs.
type Heartbeat struct {
	Seq  uint16
	Sent time.Duration // the sender's room time

	Echoes bool          // a heartbeat has come from the receiver since the last one to it
	Echo   uint16        // that heartbeat's Seq
	Held   time.Duration // from its arrival until Sent
	Urgent bool          // asks for an answer at once

	Follows   Prefix // of the sender's host; zero if it has none
	HearsHost bool
	Cost      int // how poor a host the sender would make, in milliseconds

	Weight int    // how strong its claim to host is; zero if it makes none
	Term   uint32 // the number of that claim
}

// A Prefix is the start of an ID.
type Prefix [4]byte

// PrefixOf returns the start of an ID.
func PrefixOf(id link.ID) Prefix { return Prefix(id[:]) }

// Limits on a Heartbeat.
const (
	MaxHeld = time.Second
	MaxCost = 10_000
	MaxTerm = math.MaxInt32
)

func (p *Heartbeat) code(c *coder) {
	c.flags(&p.Echoes, &p.Urgent, &p.HearsHost)
	count(c, &p.Seq, math.MaxUint16)
	c.duration(&p.Sent, maxTime)
	if p.Echoes {
		count(c, &p.Echo, math.MaxUint16)
		c.duration(&p.Held, MaxHeld)
	}
	c.raw(p.Follows[:])
	count(c, &p.Cost, MaxCost)
	count(c, &p.Weight, 2*link.MaxPlayers)
	if p.Weight > 0 {
		count(c, &p.Term, MaxTerm)
	}
}

// A Swim reports a fish: the sender's own or, from the host, a wild koi.
type Swim struct {
	Wild uint8
	Tick pond.Tick
	Fish pond.Fish
}

const (
	maxPlace  = pond.Width + 640 // past the edge by a fish, and then a keyboard's target
	placeStep = 0.25
	angleStep = math.Pi / 4096
)

func (s *Swim) code(c *coder) {
	count(c, &s.Wild, WildKoi)
	c.tick(&s.Tick)
	f := &s.Fish
	c.vec(&f.Place, placeStep, maxPlace)
	c.vec(&f.Wraps, placeStep, 1e11)
	c.number(&f.Heading, angleStep, math.Pi)
	c.amount(&f.Speed, 0, 0.25, pond.MaxSpeed)
	c.vec(&f.Drift, 1, pond.MaxDrift)
	c.size(&f.Girth, &f.Length)
	count(c, &f.Dash, pond.DashRest)
	count(c, &f.Numb, pond.NumbTicks)
	c.flags(&f.Seeking)
	if f.Seeking {
		c.vec(&f.Target, placeStep, maxPlace)
	}
	count(c, &f.Run, math.MaxUint8)
	count(c, &f.Held, pond.HeldTicks)
}

func (c *coder) size(girth, length *float64) {
	c.amount(girth, 0, 1.0/8192, 1)
	c.amount(length, pond.FryLength, 0.125, pond.MaxLength)
}

// A Move is the host's snapshot of one body.
type Move struct {
	Serial uint32
	Tick   pond.Tick
	Motion pond.Motion
	Pushed pond.Tick // the last of the receiver's pushes that is in it, if that was recent
}

func (m *Move) code(c *coder) {
	count(c, &m.Serial, math.MaxUint32)
	c.tick(&m.Tick)
	moving, turned, pushed := !m.Motion.Resting(), m.Motion.Angle != 0 || m.Motion.Spin != 0, m.Pushed != 0
	c.flags(&m.Motion.Open, &moving, &turned, &pushed)
	c.vec(&m.Motion.Place, placeStep, maxPlace)
	if moving {
		c.vec(&m.Motion.Velocity, 0.125, pond.MaxPearlSpeed)
	}
	if turned {
		c.number(&m.Motion.Angle, math.Pi/63, math.Pi)
		c.number(&m.Motion.Spin, 1.0/64, pond.MaxSpin)
	}
	if pushed {
		c.tick(&m.Pushed)
	}
	count(c, &m.Motion.Strike, math.MaxUint8)
}

// A Push says that the sender's fish pushed a pearl. It is repeated until a
// Move shows that the host has it.
type Push struct {
	Serial uint32
	Tick   pond.Tick
	Push   pond.Push
}

func (p *Push) code(c *coder) {
	count(c, &p.Serial, math.MaxUint32)
	c.tick(&p.Tick)
	c.vec(&p.Push.Kick, 0.125, pond.MaxPearlSpeed)
	c.number(&p.Push.Spin, 1.0/64, pond.MaxSpin)
}
