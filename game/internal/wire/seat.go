package wire

import (
	"fmt"
	"math"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// A Seat is a place in the room. It outlasts its player's absence.
type Seat struct {
	ID          link.ID
	Present     bool
	Left        pond.Tick // when it said goodbye, until it is back or has lost its seniority
	Voter       bool      // its game counts toward a host's majority
	Arrival     uint32    // rises with each arrival, and unlike seniority is unmoved by a passing of the lead
	Wins, Total uint32    // of the evening's rounds

	// Name and Look are what the player last asked for, and Twin and Colour what
	// tells them from an earlier comer.
	Name   string
	Look   pond.Look
	Twin   int // the number after the name, if it is 2 or more
	Colour pond.Colour

	Match, Gained    uint32    // points in the match, and the part of them from its latest song
	Team             pond.Team // in a round that has teams
	Attended, Played bool      // the latest scored round: its game was there, and its fish was
	Assisted         bool      // it had help at some time in that round
}

// MaxSeats bounds both the seats and the barred.
const MaxSeats = 2 * link.MaxPlayers

// Nameless is what a player who gives no name is called.
const Nameless = "Koi"

// Called returns the name that the room knows the player by.
func (s *Seat) Called() string {
	if s.Twin < 2 {
		return s.Name
	}
	return fmt.Sprintf("%s %d", s.Name, s.Twin)
}

// Shown returns the look that the room knows the player by.
func (s *Seat) Shown() pond.Look {
	look := s.Look
	look.Main = s.Colour
	return look
}

func (s *Seat) code(c *coder) {
	c.id(&s.ID)
	c.flags(&s.Present, &s.Voter, &s.Attended, &s.Played, &s.Assisted)
	c.tick(&s.Left)
	count(c, &s.Arrival, math.MaxUint32)
	count(c, &s.Wins, maxCount)
	count(c, &s.Total, maxCount)
	c.text(&s.Name, MaxName)
	c.look(&s.Look)
	count(c, &s.Twin, math.MaxUint8)
	count(c, &s.Colour, pond.Colours-1)
	count(c, &s.Match, maxCount)
	count(c, &s.Gained, maxCount)
	count(c, &s.Team, pond.Teams-1)
}
