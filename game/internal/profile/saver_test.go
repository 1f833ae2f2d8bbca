package profile

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
)

func TestOnlyChangesAreSavedAndTheLastIsNeverLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var saved []int
		full := errors.New("the disk is full")
		s := Settings{Best: map[string]int{}}
		k := NewSaver(func(s Settings) error { saved = append(saved, s.Best["song"]); return full }, s)
		var failures []error
		for second := range 5 {
			if second == 2 {
				s.Best["song"] = 30
			}
			failures = append(failures, k.Offer(s))
			synctest.Wait()
		}
		s.Best["song"] = 49
		if k.Close(s); !slices.Equal(saved, []int{30, 49}) || !slices.Equal(failures, []error{nil, nil, nil, full, full}) {
			t.Errorf("saved %v, and reported %v", saved, failures)
		}
	})
}
