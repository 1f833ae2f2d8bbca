package pond

import "math/rand/v2"

// A Mode is a set of rules to play by, such as a feast. Its number crosses the wire, so a new one goes last.
type Mode uint8

// The modes.
const (
	FreeSwim Mode = iota
	Feast
	PearlMatch
	Together

	Modes = iota // how many there are
)

var modes = [Modes]*Ruleset{FreeSwim: &freeSwim, Feast: &feast, PearlMatch: &pearlMatch, Together: &together}

// A Ruleset is all that sets one mode apart. Each mode has a file that fills one in.
type Ruleset struct {
	// Name is the mode's name on the command line and in the log.
	Name string
	// Teams splits the room in two, and starts each rally from the middle.
	Teams bool

	// Hunger is the girth that a fish loses in a second.
	Hunger float64
	// Food returns the pellets that are born at one tick.
	Food func(Serving) []Pellet

	// Bodies returns how many pearls, jellyfish and pike belong in a pond with that many fish.
	Bodies func(fish int) [Kinds]int
	// Clams is where the clams sit.
	Clams []Goal
	// Slope returns the velocity that a pearl at a place gains in a tick. It is nil for a level pond.
	Slope func(Vec) Vec

	// Wild returns how many wild koi make up the numbers for that many players.
	Wild func(players int) int
	// WildHelp has wild koi leave the food to the players, until they are hungry.
	WildHelp bool

	// Score returns what an act adds to the fish's own tally, and to its team's.
	// It is nil where nothing is scored.
	Score func(Act) (own, team Tally)
	// Judge returns how a round stands, given each team's tally. It may be nil.
	Judge func(teams [Teams]Tally) Outcome
	// Won reports whether a fish is among the winners.
	Won func(Finish) bool
}

// Ruleset returns the mode's rules, which must not be changed.
func (w Mode) Ruleset() *Ruleset { return modes[w] }

// Scored reports whether the mode is played for a result. Such a round has a
// countdown and a podium, and a fish that starves in it comes back by itself.
func (w Mode) Scored() bool { return w.Ruleset().Score != nil }

func (w Mode) String() string { return w.Ruleset().Name }

// ModeNamed returns the scored mode that has that name.
func ModeNamed(name string) (Mode, bool) {
	for mode := range Mode(Modes) {
		if mode.Scored() && mode.String() == name {
			return mode, true
		}
	}
	return FreeSwim, false
}

// A Serving is one tick at which food may be born.
type Serving struct {
	Tick    Tick
	Plan    *Plan
	Players int
	Fish    int // wild koi included
	Rand    *rand.Rand
}

// An Outcome is how a round stands for the room as a whole.
type Outcome struct {
	Goals [2]int // the Sun's and the Moon's, in a pearl match
	Meter int    // in Together, from 0 to MostStars × Star
}

// The measure of an Outcome's Meter.
const (
	Star      = 1000
	MostStars = 3
)

// Stars returns how many whole stars the meter holds.
func (o Outcome) Stars() int { return o.Meter / Star }

// A Finish is one fish's place at the end of a round.
type Finish struct {
	Outcome
	Team       Team
	Points     int
	BestPoints int // of any fish
}

// fillToCompany is how many wild koi bring a small room up to Company.
func fillToCompany(players int) int { return max(0, Company-max(1, players)) }

// oneClam is the clam on the sand, which is anybody's.
var oneClam = []Goal{{Place: ClamPlace}}
