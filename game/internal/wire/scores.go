package wire

import (
	"math"
	"slices"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// Scores is every count in the room. Only a term's host adds to that term's
// rows, so any two copies merge row by row, by maximum, in any order and any
// number of times. A player's score is the sum over terms.
type Scores struct{ Rows []Row }

// A Row is what one player did under one host, in one round.
type Row struct {
	Key
	Tally pond.Tally
}

// A Key names a Row. Round zero stands for the whole evening, and counts only pellets.
type Key struct {
	Term   Term
	Round  RoundID
	Player link.ID
}

const (
	// maxRows fits one packet beside a full queue, and holds a full room under
	// a dozen hosts. Past it, the oldest rows are forgotten.
	maxRows = 512
	// maxCount times maxRows does not overflow a Tally.
	maxCount = 1<<23 - 1
)

func (s *Scores) index(k Key) int {
	return slices.IndexFunc(s.Rows, func(r Row) bool { return r.Key == k })
}

// Tally returns one row's counts.
func (s *Scores) Tally(k Key) pond.Tally {
	if i := s.index(k); i >= 0 {
		return s.Rows[i].Tally
	}
	return pond.Tally{}
}

// Sum returns what a player did in a round, under all of its hosts.
func (s *Scores) Sum(round RoundID, player link.ID) (sum pond.Tally) {
	for i := range s.Rows {
		if r := &s.Rows[i]; r.Round == round && r.Player == player {
			sum = sum.Plus(r.Tally)
		}
	}
	return sum
}

// Merge takes rows in, and reports whether any of them was news.
func (s *Scores) Merge(rows ...Row) (news bool) {
	for _, row := range rows {
		i := s.index(row.Key)
		if i < 0 {
			s.Rows, news = append(s.Rows[max(0, len(s.Rows)+1-maxRows):], row), true
		} else if merged := s.Rows[i].Tally.Merge(row.Tally); merged != s.Rows[i].Tally {
			s.Rows[i].Tally, news = merged, true
		}
	}
	return news
}

// Keep forgets every round but the evening and that one.
func (s *Scores) Keep(round RoundID) {
	s.Rows = slices.DeleteFunc(s.Rows, func(r Row) bool { return r.Round != 0 && r.Round != round })
}

// Clone returns a copy that can be changed freely.
func (s *Scores) Clone() Scores { return Scores{slices.Clone(s.Rows)} }

func (s *Scores) code(c *coder) { list(c, &s.Rows, maxRows, (*Row).code) }

func (r *Row) code(c *coder) {
	r.Key.code(c)
	c.tally(&r.Tally)
}

func (k *Key) code(c *coder) {
	k.Term.code(c)
	count(c, &k.Round, math.MaxUint32)
	c.id(&k.Player)
}

func (c *coder) tally(t *pond.Tally) {
	for _, n := range [...]*uint32{&t.Pellets, &t.Earned, &t.Lost, &t.Pearls, &t.Stings, &t.BestStreak, &t.Saves, &t.BestRun} {
		count(c, n, maxCount)
	}
}

// An Award is the host's word that a fish did something. It is final.
type Award struct {
	Deed    pond.Deed
	Pellet  Name   // for Ate
	Row     Row    // the player's row in the round, afterwards; outside a scored one its Round is zero
	Pellets uint32 // the player's pellets for the evening under this host, afterwards

	Team      pond.Team  // that the deed counts for
	TeamTally pond.Tally // its row afterwards, or zero if that is unchanged
}

// Rows returns the rows that the award brings up to date.
func (a *Award) Rows() []Row {
	evening := Row{Key{a.Row.Term, 0, a.Row.Player}, pond.Tally{Pellets: a.Pellets}}
	if a.Row.Round == 0 {
		return []Row{evening}
	}
	if a.TeamTally == (pond.Tally{}) {
		return []Row{evening, a.Row}
	}
	return []Row{evening, a.Row, {a.TeamKey(), a.TeamTally}}
}

func (a *Award) code(c *coder) {
	if count(c, &a.Deed, pond.Deeds-1); a.Deed == pond.Ate {
		a.Pellet.code(c)
	}
	a.Row.Key.code(c)
	c.require(a.Row.Term.Host == c.sender)
	if a.Row.Round != 0 {
		c.tally(&a.Row.Tally)
	}
	count(c, &a.Pellets, maxCount)
	count(c, &a.Team, pond.Teams-1)
	changed := a.TeamTally != pond.Tally{}
	if c.flags(&changed); changed {
		c.tally(&a.TeamTally)
	}
}
