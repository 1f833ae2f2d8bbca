package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"shoal/internal/turn"
)

// Tempos, in beats a minute. The pulse that is tracked is the quickest that
// could be the beat, which syncopation is least able to mislead; the tracker then
// says whether every second one is enough.
const (
	slowest      = 68
	slowestPulse = 90
	fastest      = 186
	tempoStep    = 1.0015
)

// threeIsRarer is how much a bar of three beats counts, against one of four.
const threeIsRarer = 0.9

// findTempo returns the spacing of the pulse in each second, in frames, and
// how like itself the music is at that spacing and its multiples.
func findTempo(onsets *[registers][]float64) (spacings []float64, meanLikeness float64) {
	var candidates []float64
	for bpm := float64(slowestPulse); bpm <= fastest; bpm *= tempoStep {
		candidates = append(candidates, frameRate*60/bpm)
	}
	likeness := autocorrelate(onsets, int(16*candidates[0])+2)
	scores := make([][]float32, len(likeness))
	for second := range scores {
		scores[second] = make([]float32, len(candidates))
		for i, period := range candidates {
			score := family(likeness[second], period)
			if frameRate*60/(2*period) >= slowest {
				score = max(score, family(likeness[second], 2*period))
			}
			scores[second][i] = float32(score)
		}
		turn.Pass()
	}
	path, total := steadiest(scores)
	for _, i := range path {
		spacings = append(spacings, candidates[i])
	}
	return spacings, total / float64(len(path))
}

// family scores a period as the beat's. A true beat has bars above it, of four
// or of three, and halves or thirds below. A syncopation has a spacing too, but
// no such family.
func family(likeness []float32, period float64) float64 {
	after := func(beats float64) float64 {
		lag := beats * period
		i := int(lag)
		if i+1 >= len(likeness) {
			return 0
		}
		return float64(likeness[i]) + (lag-float64(i))*float64(likeness[i+1]-likeness[i])
	}
	// The best of the long lags counts again: a riff repeats after whole bars, whatever is in it.
	bars := func(metre float64) float64 {
		one, two, four := after(metre), after(2*metre), after(4*metre)
		return one + two + four + 3*max(one, two, four)
	}
	return (after(1) + after(2) + max(bars(4), threeIsRarer*bars(3)) + max(after(0.5), after(1.0/3), 0)/2) / 8.5
}

// autocorrelate returns, for each second, how like itself the music around it
// is at each lag, from -1 to 1. Each register is compared with itself, so that
// a drum is not taken for the echo of a hi-hat; and so is their sum, so that a
// snare is still like a kick.
func autocorrelate(onsets *[registers][]float64, lags int) [][]float32 {
	const reach = 2 // seconds
	const series = registers + 1
	frames := len(onsets[0])
	interleaved := make([]float64, frames*series)
	for r, x := range onsets {
		// Blurring forgives a player who is a little early or late. Taking away the
		// local mean leaves rhythm, and not the difference between verse and chorus.
		centred := smooth(x, 1)
		floats.Sub(centred, smooth(x, framesIn(0.25)))
		for t, v := range centred {
			interleaved[t*series+r] = v
			interleaved[t*series+registers] += v / 2
		}
		turn.Pass()
	}
	usual := floats.Dot(interleaved, interleaved) / float64(frames) * frameRate

	seconds := int(math.Ceil(float64(frames) / frameRate))
	likeness := make([][]float32, seconds)
	for second := range likeness {
		likeness[second] = make([]float32, lags)
	}
	var power []float64
	products := make([]float64, seconds)
	for lag := range lags {
		for second := range products {
			from := max(int(float64(second)*frameRate)-lag/2, 0)
			to := min(int(float64(second+1)*frameRate)-lag/2, frames-lag)
			if products[second] = 0; from < to {
				products[second] = floats.Dot(interleaved[from*series:to*series], interleaved[(from+lag)*series:(to+lag)*series])
			}
		}
		near := smooth(products, reach)
		if lag == 0 {
			power = smooth(near, reach)
		}
		for second, product := range near {
			likeness[second][lag] = float32(product / max(power[second], usual/2, 1e-12))
		}
		turn.Pass()
	}
	return likeness
}

// steadiest returns the choice in each second that scores the most in all,
// less a price for each change, and that total (Viterbi's algorithm). A band
// may drift for a small price, and a medley leap for a large one.
func steadiest(scores [][]float32) (path []int, total float64) {
	const (
		driftPrice = 0.025 // for each tempoStep
		leapPrice  = 2.5
	)
	best := make([]float64, len(scores[0]))
	came := make([][]int16, len(scores))
	for second := range scores {
		from := make([]int16, len(best))
		top := floats.MaxIdx(best)
		leap := best[top] - leapPrice
		for i := range from {
			if from[i] = int16(i); best[i] < leap {
				best[i], from[i] = leap, int16(top)
			}
		}
		drift := func(i, neighbour int) {
			if v := best[neighbour] - driftPrice; v > best[i] {
				best[i], from[i] = v, from[neighbour]
			}
		}
		for i := 1; i < len(best); i++ {
			drift(i, i-1)
		}
		for i := len(best) - 2; i >= 0; i-- {
			drift(i, i+1)
		}
		for i, score := range scores[second] {
			best[i] += float64(score)
		}
		came[second] = from
	}
	path = make([]int, len(scores))
	i := floats.MaxIdx(best)
	for second := range slices.Backward(path) {
		path[second], i = i, int(came[second][i])
	}
	return path, floats.Max(best)
}
