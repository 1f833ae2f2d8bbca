package profile

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyChangesAreSavedAndTheLastIsNeverLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var saved []int
		full := errors.New("the disk is full")
		s := Settings{Best: map[string]int{}}
		k := NewSaver(func(s Settings) error { saved = append(saved, s.Best["song"]); return full }, s)
		told := 0
		for frame := range 50 {
			if frame >= 30 {
				s.Best["song"] = frame
			}
			if errors.Is(k.Offer(s, time.Now()), full) {
				told++
			}
			time.Sleep(101 * time.Millisecond)
		}
		if k.Close(s); !slices.Equal(saved, []int{30, 40, 49}) || told != 1 {
			t.Errorf("saved %v, and told the player %d times", saved, told)
		}
	})
}
