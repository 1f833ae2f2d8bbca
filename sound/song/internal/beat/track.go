package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// findBeats returns the beats, in spectra, given the spacing of the beat or of
// its double or half.
func findBeats(onsets []float64, period, perSec float64) []float64 {
	const (
		// Onsets midway between beats are beats too, when they are this strong.
		asStrong = 0.8
		// A metronome that gathers this much of what the freest path does is the truth.
		steady = 0.85
	)
	if slower := 2 * period; perSec*60/slower >= slowest {
		period = slower
	}
	onsets = smooth(onsets, 1)
	beats := follow(onsets, period)
	if even := metronome(onsets, meanInterval(beats)); strength(onsets, even) >= steady*strength(onsets, beats) {
		beats = even
	}
	if perSec*60/(period/2) > fastest {
		return beats
	}
	between := make([]float64, len(beats)-1)
	for i := range between {
		between[i] = (beats[i] + beats[i+1]) / 2
	}
	if strength(onsets, between) < asStrong*strength(onsets, beats) {
		return beats
	}
	if early := 2*beats[0] - between[0]; early > -1 {
		between = append(between, early)
	}
	return slices.Sorted(slices.Values(slices.Concat(beats, between)))
}

func strength(onsets, beats []float64) (mean float64) {
	for _, t := range beats {
		mean += at(onsets, t) / float64(len(beats))
	}
	return mean
}

// follow finds the path through the onsets that gathers the most, less a
// penalty for each step that is not one period long (Ellis, "Beat Tracking by
// Dynamic Programming", 2007). It bends with a band that speeds up or slows down.
func follow(onsets []float64, period float64) []float64 {
	const strictness = 400
	unit := floats.Norm(onsets, 2) / math.Sqrt(float64(len(onsets)))
	shortest, longest := int(period*0.7), int(period*1.4)
	penalty := make([]float64, longest+1)
	for step := shortest; step <= longest; step++ {
		penalty[step] = strictness * unit * math.Pow(math.Log(float64(step)/period), 2)
	}

	total, previous := make([]float64, len(onsets)), make([]int, len(onsets))
	for t := range onsets {
		best := math.Inf(-1)
		if float64(t) < period+1 { // the path may begin here
			best, previous[t] = 0, -1
		}
		for step := shortest; step <= min(longest, t); step++ {
			if v := total[t-step] - penalty[step]; v > best {
				best, previous[t] = v, t-step
			}
		}
		total[t] = best + onsets[t]
	}

	var beats []float64
	lastPeriod := len(onsets) - int(period)
	for t := lastPeriod + floats.MaxIdx(total[lastPeriod:]); t >= 0; t = previous[t] {
		beats = append(beats, float64(t))
	}
	slices.Reverse(beats)
	return beats
}

// metronome returns the perfectly even beats, near that period, that gather the
// most. They hold their place through a break or a syncopated passage, where a
// free path is led astray.
func metronome(onsets []float64, near float64) []float64 {
	const leeway = 0.005
	length := float64(len(onsets))
	var best, period, phase float64 = -1, near, 0
	for p := near * (1 - leeway); p < near*(1+leeway); p += near / length { // moves the last beat by one spectrum
		for start := -1.0; start < p-1; start += 0.5 {
			var sum float64
			for t := start; t < length; t += p {
				sum += at(onsets, t)
			}
			if sum > best {
				best, period, phase = sum, p, start
			}
		}
	}
	var beats []float64
	for t := phase; t < length; t += period {
		beats = append(beats, t)
	}
	return beats
}
