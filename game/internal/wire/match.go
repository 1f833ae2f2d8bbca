package wire

import "shoal/game/internal/pond"

// A Match is a run of songs with one champion. The zero Match is none.
type Match struct {
	Songs  int
	Played int
	Solo   bool // it was begun alone, so the wild koi are rivals
}

// MaxMatch is the most songs in a match.
const MaxMatch = 9

// Open reports whether there is a match with songs left to play.
func (m Match) Open() bool { return m.Played < m.Songs }

// Final reports whether one song is left.
func (m Match) Final() bool { return m.Played == m.Songs-1 }

// Weight returns how many times the next song counts. The last counts as much
// as all the others together, so that no lead is safe.
func (m Match) Weight() int {
	if m.Final() {
		return max(1, m.Played)
	}
	return 1
}

// NextMode returns the mode that a Start plays. A mixed match takes the modes in
// turn, and ends on a feast, where each fish is for itself.
func (r Rules) NextMode(m Match) pond.Mode {
	left := r.Match
	if m.Open() {
		left = m.Songs - m.Played
	}
	switch {
	case r.Mix && left > 0:
		return pond.Feast + pond.Mode(left-1)%(pond.Modes-pond.Feast)
	case r.Mode.Scored():
		return r.Mode
	}
	return pond.Feast
}

func (m *Match) code(c *coder) {
	count(c, &m.Songs, MaxMatch)
	count(c, &m.Played, m.Songs)
	c.flags(&m.Solo)
}
