package pond

import (
	"math/rand/v2"
	"slices"
)

// A Ruleset is all that sets one mode apart.
type Ruleset struct {
	Name  string // on the command line and in the log
	Teams bool   // two teams play for goals, and each rally starts from the middle
	Stars bool   // all play for the same stars, and wild koi leave them the food until hungry

	Hunger float64                // the girth that a fish loses in a second
	Food   func(Serving) []Pellet // returns the pellets that are born at one tick
	Fish   int                    // wild koi fill a smaller room to this many

	Bodies [Kinds]int    // how many pearls, jellyfish and pike; a crowd draws more pike
	Clams  []Goal        // where the clams sit
	Slope  func(Vec) Vec // returns the velocity that a pearl there gains in a tick; nil in a level pond

	// Score returns what an act adds to the fish's own tally, and to its team's.
	// It is nil where nothing is scored.
	Score func(Act) (own, team Tally)
	// Won reports whether a fish is among the winners.
	Won func(Finish) bool
}

// Ruleset returns the mode's rules, which must not be changed.
func (m Mode) Ruleset() *Ruleset { return &modes[m] }

// Scored reports whether the mode is played for a result. Such a round has a
// countdown and a podium, and a fish that starves in it comes back by itself.
func (m Mode) Scored() bool { return m.Ruleset().Score != nil }

func (m Mode) String() string { return m.Ruleset().Name }

// Scored returns the modes that a leader can choose from.
func Scored() (scored []Mode) {
	for m := Feast; m < Modes; m++ {
		scored = append(scored, m)
	}
	return scored
}

// ModeNamed returns the scored mode that has that name.
func ModeNamed(name string) (Mode, bool) {
	i := slices.IndexFunc(modes[:], func(r Ruleset) bool { return r.Name == name })
	return Mode(max(0, i)), i > 0
}

// Wild returns how many wild koi make up the numbers for that many players.
func (r *Ruleset) Wild(players int) int {
	if r.Teams && players >= r.Fish {
		return players % 2
	}
	return max(0, r.Fish-max(1, players))
}

// BodiesFor returns how many bodies of each kind belong in a pond with that many players.
func (r *Ruleset) BodiesFor(players int) [Kinds]int {
	const fishPerPike = 5
	bodies := r.Bodies
	bodies[Pike] = min(bodies[Pike]*(1+players/fishPerPike), mostPike)
	return bodies
}

// OutcomeOf returns how a round stands, given each team's tally.
func OutcomeOf(teams [Teams]Tally) Outcome {
	return Outcome{
		Goals: [2]int{int(teams[Sun].Pearls), int(teams[Moon].Pearls)},
		Meter: meter(float64(teams[NoTeam].Points()) / wholePar),
	}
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
