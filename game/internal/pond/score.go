package pond

import "math"

// A Tally counts what one fish has done. Every count only grows, so that two
// tallies of the same spell merge by taking the larger of each.
type Tally struct {
	Pellets    uint32
	Earned     uint32
	Lost       uint32
	Pearls     uint32
	Stings     uint32
	BestStreak uint32
	Saves      uint32
	BestRun    uint32
}

// Points returns the score.
func (t Tally) Points() int { return max(0, int(t.Earned)-int(t.Lost)) }

// Merge returns the fuller account of one spell.
func (t Tally) Merge(u Tally) Tally {
	return Tally{
		max(t.Pellets, u.Pellets), max(t.Earned, u.Earned), max(t.Lost, u.Lost),
		max(t.Pearls, u.Pearls), max(t.Stings, u.Stings), max(t.BestStreak, u.BestStreak),
		max(t.Saves, u.Saves), max(t.BestRun, u.BestRun),
	}
}

// Plus returns the sum of two different spells.
func (t Tally) Plus(u Tally) Tally {
	return Tally{
		t.Pellets + u.Pellets, t.Earned + u.Earned, t.Lost + u.Lost,
		t.Pearls + u.Pearls, t.Stings + u.Stings, max(t.BestStreak, u.BestStreak),
		t.Saves + u.Saves, max(t.BestRun, u.BestRun),
	}
}

// A Streak is a run of bites in quick succession.
type Streak struct {
	length int
	last   Tick
}

// Bite extends the streak, or starts a new one, and returns its length.
func (s *Streak) Bite(now Tick) int {
	s.length, s.last = s.Length(now)+1, now
	return s.length
}

// Length returns how long the streak is, or zero if it has lapsed.
func (s *Streak) Length(now Tick) int {
	if now-s.last > streakWindow {
		return 0
	}
	return s.length
}

// biteTally returns what a bite counts for. It is worth more late in a streak,
// and more to a fish that is some points behind the leader.
func biteTally(p Pellet, streak, behind int) Tally {
	points := pelletPoints
	if p.Golden {
		points = goldenPoints
	}
	points += streakPoints * (min(streak, longestPaid) - 1)
	boost := 1 + underdogShare*clamp(float64(behind)/underdogMargin, 0, 1)
	return Tally{Pellets: 1, Earned: uint32(float64(points) * boost), BestStreak: uint32(streak)}
}

// A Deed is something that a fish is scored for. Its number crosses the wire.
type Deed uint8

// The deeds.
const (
	Ate Deed = iota
	WasStung
	SankPearl
	WasCaught
	SavedFriend
	WasLost // its bubble burst before a friend came
	FilledRun

	Deeds = iota // how many there are
)

// An Act is a deed, with all that its worth can depend on.
type Act struct {
	Deed    Deed
	Pellet  Pellet // that was eaten
	Streak  int    // that the bite is part of
	Run     int    // of dashes on the beat
	Team    Team   // that it counts for
	OwnGoal bool   // that is not the fish's team
	Wild    bool

	Points     int // the fish's, beforehand
	TeamPoints int
	Behind     int // the leader
	Players    int
	Plan       *Plan
}

// tally returns what the act usually counts for.
func (a Act) tally() (t Tally) {
	switch a.Deed {
	case Ate:
		t = biteTally(a.Pellet, a.Streak, a.Behind)
		t.Earned += uint32(math.Round(float64(t.Earned) * runShare * float64(min(a.Run, FullRun)) / FullRun))
	case WasStung:
		t = Tally{Stings: 1, Lost: uint32(min(a.Points, stingPoints))}
	case SankPearl:
		t = Tally{Pearls: 1, Earned: pearlPoints}
	case SavedFriend:
		t = Tally{Saves: 1}
	case WasCaught, WasLost, FilledRun:
	}
	t.BestRun = uint32(a.Run)
	return t
}
