package compose

import (
	"math"
	"slices"
)

// An ending says what a motif's last note must be, beside a note of its chord.
type ending bool

const (
	anyEnd  ending = false
	onTonic ending = true
)

// forbidden is a cost that no choice of notes reaches otherwise.
const forbidden = math.MaxInt32 / 64

// A slot is a note that has yet to be given its pitch.
type slot struct {
	wish     int  // the degree that the contour asks for
	root     int  // of the chord under it
	stressed bool // it must be a note of that chord
	tonic    bool // it must be the tonic
}

// fit returns the motif over two chords: the notes that are closest to its
// contour, among those that keep the rules of costOfNote and costOfMove.
func (c composer) fit(m motif, chords []int, register int, end ending) motif {
	centre := c.key.middle() + register
	fitted := motif{m[0].clone(), m[1].clone()}
	var slots []slot
	for i, b := range fitted {
		for j, n := range b.notes {
			slots = append(slots, slot{wish: centre + n.degree, root: chords[i], stressed: j == 0 || c.stresses(b, n)})
		}
	}
	last := &slots[len(slots)-1]
	last.stressed, last.tonic = true, end == onTonic

	chosen := c.cheapest(slots, centre)
	for _, b := range fitted {
		for j := range b.notes {
			b.notes[j].degree, chosen = chosen[0], chosen[1:]
		}
	}
	return fitted
}

// stresses reports whether a note is longer than a beat, or falls in the middle of a bar of four.
func (c composer) stresses(b bar, n note) bool {
	return n.length*c.Metre > b.steps || c.Metre == 4 && 2*n.at == b.steps
}

// cheapest finds the degrees with the least total cost, by dynamic programming.
func (c composer) cheapest(slots []slot, centre int) []int {
	const reach = 4
	type line struct {
		degrees []int
		cost    int
	}
	byCost := func(a, b line) int { return a.cost - b.cost }
	lines := []line{{}} // the cheapest that ends on each degree
	for i, s := range slots {
		var longer []line
		for degree := centre - reach; degree <= centre+reach; degree++ {
			ways := slices.Clone(lines)
			for j := range ways {
				if ways[j].cost += costOfNote(s, degree); i > 0 {
					ways[j].cost += c.costOfMove(slots[i-1], s, ways[j].degrees[i-1], degree)
				}
			}
			best := slices.MinFunc(ways, byCost)
			longer = append(longer, line{append(slices.Clone(best.degrees), degree), best.cost})
		}
		lines = longer
	}
	return slices.MinFunc(lines, byCost).degrees
}

func costOfNote(s slot, degree int) int {
	if s.stressed && !inTriad(degree, s.root) || s.tonic && wrap(degree, 7) != 0 {
		return forbidden
	}
	return distance(degree, s.wish)
}

// costOfMove lets a note outside the chord be left only by step, and reached by
// a third at most. It allows no tritone, and no leap beyond a fifth.
func (c composer) costOfMove(before, s slot, from, to int) int {
	const tritone = 6
	leap := distance(from, to)
	switch {
	case !inTriad(from, before.root) && leap != 1,
		!inTriad(to, s.root) && (leap == 0 || leap > 2),
		leap > 4,
		distance(c.key.pitch(from), c.key.pitch(to)) == tritone:
		return forbidden
	}
	wished := s.wish - before.wish
	cost := 2 * distance(to-from, wished)
	if wished != 0 && (to-from)*wished <= 0 {
		cost += 3 // The ear knows a motif by its ups and downs, more than by their sizes.
	}
	return cost
}

func distance[T ~int](a, b T) T { return max(a-b, b-a) }
