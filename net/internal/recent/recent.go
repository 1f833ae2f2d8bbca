// Package recent remembers what has lately been seen, in bounded memory, so that
// a repeat can be told from news.
package recent

// A Set holds at least the last Keep values that were added, and at most twice
// as many: it fills one generation, and then forgets the one before.
type Set[T comparable] struct {
	Keep int

	young, old map[T]bool
}

// Has reports whether v is remembered.
func (s *Set[T]) Has(v T) bool { return s.young[v] || s.old[v] }

// Add remembers v, and reports whether it is new.
func (s *Set[T]) Add(v T) bool {
	if s.Has(v) {
		return false
	}
	if s.young == nil || len(s.young) == s.Keep {
		s.young, s.old = map[T]bool{}, s.young
	}
	s.young[v] = true
	return true
}
