package song

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

// verseAndChorus is 32 bars at 120, from 100 ms, of which the later half are loud.
func verseAndChorus() Chart {
	c := Chart{Length: 64 * time.Second, BPM: 120}
	for i := range 128 {
		c.Beats = append(c.Beats, time.Duration(100+500*i)*ms)
		c.Energy = append(c.Energy, 0.2+0.7*float32(i/64))
	}
	return c.WithSections([]int{0, 64})
}

func TestAListenerCanPutTheBeatRight(t *testing.T) {
	c := verseAndChorus()
	tap := func(first, period time.Duration) Chart {
		var taps []time.Duration
		for i, slip := range []time.Duration{20 * ms, -25 * ms, 10 * ms, 35 * ms, -15 * ms, 5 * ms} {
			taps = append(taps, first+time.Duration(i)*period+slip)
		}
		return c.Tapped(taps)
	}
	for name, test := range map[string]struct {
		got              Chart
		first, gap, loud int64 // milliseconds
	}{
		"shifted":               {c.Shifted(), 350, 500, 32350},
		"shifted twice":         {c.Shifted().Shifted(), 100, 500, 32600},
		"halved":                {c.Halved(), 100, 1000, 32100},
		"doubled":               {c.Doubled(), 100, 250, 32100},
		"doubled past playable": {c.Doubled().Doubled(), 100, 250, 32100},
		"tapped off the beat":   {tap(10350*ms, 500*ms), 350, 500, 32350},
		"tapped slowly":         {tap(10600*ms, 1000*ms), 600, 1000, 32600},
		"tapped in threes":      {tap(9100*ms, 750*ms), 100, 750, 33100},
		"tapped too little":     {c.Tapped([]time.Duration{0, time.Second}), 100, 500, 32100},
	} {
		got := test.got
		at := func(beat int) int64 { return got.Beats[beat].Milliseconds() }
		if at(0) != test.first || at(1)-at(0) != test.gap || at(got.Sections[1].Beat) != test.loud {
			t.Errorf("%s: the beats begin %v, and the chorus at %v", name, got.Beats[:2], got.Beats[got.Sections[1].Beat])
		}
	}
}

func TestAnyTappingLeavesAWholeChart(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		c := []Chart{verseAndChorus(), Calm(time.Duration(r.IntN(9000)+1) * ms)}[r.IntN(2)]
		for range 3 {
			taps := make([]time.Duration, 4+r.IntN(4))
			for i := range taps {
				taps[i] = time.Duration(r.IntN(4000)) * ms
			}
			slices.Sort(taps)
			c = []Chart{c.Tapped(taps), c.Shifted(), c.Halved(), c.Doubled()}[r.IntN(4)]
			checkWhole(t, c)
		}
	}
}

func checkWhole(t *testing.T, c Chart) {
	t.Helper()
	last := len(c.Beats) - 1
	whole := slices.IsSorted(c.Beats) && c.Beats[0] >= 0 && c.Beats[last] < c.Length && len(c.Energy) == len(c.Beats) &&
		slices.IsSorted(c.Downbeats) && c.Downbeats[len(c.Downbeats)-1] <= last && c.Sections[0].Beat == 0
	for _, s := range c.Sections[1:] {
		whole = whole && slices.Contains(c.Downbeats, s.Beat)
	}
	if !whole {
		t.Fatalf("this chart is broken: %+v", c)
	}
}
