package song

import (
	"cmp"
	"math"
	"slices"
	"time"

	"shoal/sound/internal/beat"
)

// The range of tempos that a listener may set, in beats a minute.
const (
	slowestRetimed = 40
	fastestRetimed = 240
)

// LeastTaps is how many taps Tapped needs.
const LeastTaps = 4

// Shifted returns the chart with each beat half a beat later. Shifting twice
// leaves the beats where they were, and moves the bar line on by one.
func (c Chart) Shifted() Chart { return c.retimed(0.5, 1) }

// Halved returns the chart at half the tempo, or as it is if that is too slow.
func (c Chart) Halved() Chart { return c.retimed(0, 2) }

// Doubled returns the chart at twice the tempo, or as it is if that is too fast.
func (c Chart) Doubled() Chart { return c.retimed(0, 0.5) }

// Tapped returns the chart that somebody meant by tapping on beats in a row, at
// those times in the song. Fingers are less exact than the beats that were
// found, so taps that are near a simple rhythm of those beats are taken to mean
// it. With too few taps, or at no playable tempo, the chart stays as it is.
func (c Chart) Tapped(taps []time.Duration) Chart {
	if len(taps) < LeastTaps || len(c.Beats) < 2 {
		return c
	}
	places := make([]float64, len(taps))
	for i, at := range taps {
		places[i] = c.place(at) - float64(c.Downbeats[0])
	}
	middle, step := beat.FitLine(places)
	if c.BPM != calmBPM { // which was not heard in the song
		step = snap(step, 0.06*step, 0.5, 2.0/3, 0.75, 1, 4.0/3, 1.5, 2)
	}
	shift := math.Mod(middle-step*float64(len(taps)-1)/2, step)
	if c.BPM != calmBPM {
		shift = snap(shift, 0.17, math.Round(2*shift)/2)
	}
	return c.retimed(shift, step)
}

// snap returns the choice that is nearest to v, or v if none is within reach.
func snap(v, reach float64, choices ...float64) float64 {
	best := v
	for _, choice := range choices {
		if off := math.Abs(choice - v); off <= reach {
			best, reach = choice, off
		}
	}
	return best
}

// retimed returns a chart whose beats are step of the present ones apart, and
// whose bars are counted from shift beats after the first downbeat. The new
// beats bend as the old ones do.
func (c Chart) retimed(shift, step float64) Chart {
	bpm := c.BPM / step
	if playable := bpm >= slowestRetimed && bpm <= fastestRetimed; !playable || len(c.Beats) < 2 {
		return c
	}
	origin := float64(c.Downbeats[0]) + shift
	before := int(math.Floor((origin - c.place(0)) / step)) // new beats ahead of the origin
	fixed := Chart{Length: c.Length, BPM: bpm}
	for n := -before; ; n++ {
		place := origin + float64(n)*step
		at := max(c.instant(place), 0)
		if at >= c.Length {
			break
		}
		fixed.Beats = append(fixed.Beats, at)
		fixed.Energy = append(fixed.Energy, c.Energy[min(max(int(place), 0), len(c.Energy)-1)])
	}
	if step == 1 { // Bars of any length move with their beats.
		for _, first := range c.Downbeats {
			if first += before - c.Downbeats[0]; first >= 0 && first < len(fixed.Beats) {
				fixed.Downbeats = append(fixed.Downbeats, first)
			}
		}
	} else {
		for first := (before%4 + 4) % 4; first < len(fixed.Beats); first += 4 {
			fixed.Downbeats = append(fixed.Downbeats, first)
		}
	}
	if len(fixed.Downbeats) == 0 {
		return c
	}

	firsts := []int{0}
	for _, section := range c.Sections[1:] {
		want := fixed.place(c.Beats[section.Beat])
		firsts = append(firsts, slices.MinFunc(fixed.Downbeats, func(a, b int) int {
			return cmp.Compare(math.Abs(float64(a)-want), math.Abs(float64(b)-want))
		}))
	}
	return fixed.WithSections(slices.Compact(firsts))
}

// place returns how many beats after the first an instant is. Beyond the first
// and last beats, the tempo carries on.
func (c Chart) place(at time.Duration) float64 {
	if len(c.Beats) < 2 {
		return 0
	}
	i, _ := slices.BinarySearch(c.Beats, at)
	i = min(max(i-1, 0), len(c.Beats)-2)
	return float64(i) + float64(at-c.Beats[i])/float64(c.Beats[i+1]-c.Beats[i])
}

// instant is the inverse of place, to the millisecond.
func (c Chart) instant(place float64) time.Duration {
	i := min(max(int(place), 0), len(c.Beats)-2)
	return (c.Beats[i] + time.Duration((place-float64(i))*float64(c.Beats[i+1]-c.Beats[i]))).Round(time.Millisecond)
}
