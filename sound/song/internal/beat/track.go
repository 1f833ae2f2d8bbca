package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// findBeats returns the beats, in spectra, given the spacing of the beat or of
// its double or half. It finds the quickest pulse that could be the beat, which
// syncopation is least able to mislead, and then asks if every second one is enough.
func findBeats(onsets []float64, period, perSec float64) []float64 {
	// The pulses between the strong ones are beats too when they are this strong.
	const asStrong = 0.8
	if perSec*60/(period/2) <= fastest {
		period /= 2
	}
	onsets = smooth(onsets, 1)
	quick := track(onsets, period)
	if perSec*60/(2*period) < slowest {
		return quick
	}

	onPulse := make([]float64, len(onsets))
	for _, t := range quick {
		from, to := max(int(t)-2, 0), min(int(t)+4, len(onsets))
		copy(onPulse[from:to], onsets[from:to])
	}
	slow := track(onPulse, 2*period)
	strong := strength(onsets, slow)
	if weak := 2*strength(onsets, quick) - strong; weak < asStrong*strong {
		return slow
	}
	return quick
}

// track returns beats about a period apart: perfectly even ones, if they gather
// nearly as much as the freest path does.
func track(onsets []float64, period float64) []float64 {
	const nearly = 0.85
	free := follow(onsets, period)
	if even := metronome(onsets, meanInterval(free)); strength(onsets, even) >= nearly*strength(onsets, free) {
		return even
	}
	return free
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
