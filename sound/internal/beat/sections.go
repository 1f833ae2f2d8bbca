package beat

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// findSections cuts a piece, at downbeats, into the stretches that are most
// alike within themselves. Each beat is described by numbers in which a
// distance of one is a change that a listener would notice. The first section
// begins at beat 0.
func findSections(beats [][]float64, downbeats []int) []int {
	const (
		shortest, longest = 4, 48 // bars
		// A cut must explain as much as this many bars of a noticeable change.
		price = 4
		// Songs are mostly built of four-bar phrases.
		oddPrice = 1.5
	)
	bars := len(downbeats)
	if bars < 2*shortest {
		return []int{0}
	}
	// With running sums, the spread of any stretch of bars takes one step.
	sums, squares := make([][]float64, bars+1), make([]float64, bars+1)
	sums[0] = make([]float64, len(beats[0]))
	for bar, first := range downbeats {
		end := len(beats)
		if bar+1 < bars {
			end = downbeats[bar+1]
		}
		mean := make([]float64, len(beats[0]))
		for _, beat := range beats[first:end] {
			floats.AddScaled(mean, 1/float64(end-first), beat)
		}
		squares[bar+1] = squares[bar] + floats.Dot(mean, mean)
		sums[bar+1] = floats.AddTo(mean, mean, sums[bar])
	}

	cost, previous := make([]float64, bars+1), make([]int, bars+1)
	for end := shortest; end <= bars; end++ {
		found := false
		for first := max(end-longest, 0); first <= end-shortest; first++ {
			if first > 0 && first < shortest {
				continue
			}
			sum := floats.Distance(sums[end], sums[first], 2)
			c := cost[first] + squares[end] - squares[first] - sum*sum/float64(end-first) + price
			if (end-first)%4 != 0 && first > 0 && end < bars {
				c += oddPrice
			}
			if !found || c < cost[end] {
				cost[end], previous[end], found = c, first, true
			}
		}
	}

	firsts := []int{0}
	for bar := previous[bars]; bar > 0; bar = previous[bar] {
		firsts = slices.Insert(firsts, 1, downbeats[bar])
	}
	return firsts
}
