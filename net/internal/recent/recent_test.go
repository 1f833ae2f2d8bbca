package recent

import "testing"

func TestTheLatestAreRememberedAndTheOldestForgotten(t *testing.T) {
	const keep = 8
	seen := Set[int]{Keep: keep}
	for i := range 5 * keep {
		if !seen.Add(i) || seen.Add(i) {
			t.Fatalf("%d was not new exactly once", i)
		}
		if !seen.Has(max(i-keep+1, 0)) || seen.Has(i-2*keep) {
			t.Fatalf("after %d it holds %v and %v", i, seen.old, seen.young)
		}
	}
}
