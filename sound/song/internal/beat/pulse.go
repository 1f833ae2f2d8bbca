package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Pulse is what was found in a piece.
type Pulse struct {
	BPM    float64
	Beats  []float64 // in seconds
	Energy []float32 // at each beat, from 0 to 1 within the piece
}

// Pulse returns nil if what has been heard has no clear pulse.
func (e *Ear) Pulse() *Pulse {
	const (
		shortest = 4 // seconds: a few beats prove nothing
		// Onsets that blur to less than this are only the ripple of a held chord.
		faintest = 0.01
	)
	if float64(len(e.spectra)) < shortest*e.perSec {
		return nil
	}
	level, raw := e.loudness()
	onsets := standOut(raw, e.perSec)
	if stat.StdDev(smooth(smooth(onsets, 2), 2), nil) < faintest {
		return nil
	}
	period, ok := findPeriod(onsets, e.perSec)
	if !ok {
		return nil
	}
	beats := findBeats(onsets, period, e.perSec)
	p := &Pulse{BPM: 60 * e.perSec / meanInterval(beats), Energy: energy(level, beats)}
	for _, at := range beats {
		p.Beats = append(p.Beats, max(at, 0)/e.perSec)
	}
	return p
}

// standOut keeps what rises above its surroundings, and evens out loud and
// soft passages by half, so that a quiet verse still has a say.
func standOut(raw []float64, perSec float64) []float64 {
	onsets := make([]float64, len(raw))
	for t, around := range smooth(raw, int(perSec/4)) {
		onsets[t] = max(raw[t]-around, 0)
	}
	onsets[0], onsets[1] = onsets[0]/4, onsets[1]/4 // any sound at all is an onset at the start
	mean := floats.Sum(onsets) / float64(len(onsets))
	for t, around := range smooth(onsets, int(2*perSec)) {
		if onsets[t] > 0 {
			onsets[t] *= math.Sqrt(mean / max(around, mean/4))
		}
	}
	return onsets
}

// smooth returns the mean of the values within reach of each.
func smooth(values []float64, reach int) []float64 {
	sums := floats.CumSum(make([]float64, len(values)+1), slices.Concat([]float64{0}, values))
	means := make([]float64, len(values))
	for i := range means {
		from, to := max(i-reach, 0), min(i+reach+1, len(values))
		means[i] = (sums[to] - sums[from]) / float64(to-from)
	}
	return means
}

// at reads between values, and reads zero outside them.
func at(values []float64, x float64) float64 {
	i := int(x)
	if x < 0 || i+1 >= len(values) {
		return 0
	}
	return values[i] + (x-float64(i))*(values[i+1]-values[i])
}

// meanInterval leaves out the stumbles, where the beat was lost and found again.
func meanInterval(beats []float64) float64 {
	intervals := floats.SubTo(make([]float64, len(beats)-1), beats[1:], beats[:len(beats)-1])
	slices.Sort(intervals)
	median := intervals[len(intervals)/2]
	intervals = slices.DeleteFunc(intervals, func(d float64) bool { return math.Abs(d/median-1) > 0.1 })
	return floats.Sum(intervals) / float64(len(intervals))
}

// energy places the loudness of the bar around each beat between the piece's
// soft and loud passages. A piece that hardly changes stays near the middle.
func energy(level, beats []float64) []float32 {
	const leastRange = 0.4 // of the loud passages' level: about 9 dB
	bar := smooth(level, int(2*meanInterval(beats)))
	loudness := make([]float64, len(beats))
	for i, t := range beats {
		loudness[i] = bar[min(max(int(t), 0), len(bar)-1)]
	}
	ranked := slices.Sorted(slices.Values(loudness))
	soft, loud := ranked[len(ranked)/10], ranked[len(ranked)*9/10]
	spread := max(loud-soft, leastRange*loud, math.SmallestNonzeroFloat32)
	scaled := make([]float32, len(beats))
	for i, v := range loudness {
		scaled[i] = float32(min(max(0.5+(v-(soft+loud)/2)/spread, 0), 1))
	}
	return scaled
}
