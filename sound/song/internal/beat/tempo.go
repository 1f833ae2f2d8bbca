package beat

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// The range of tempos, in beats a minute. It reaches a little past what people
// tap along to, so that a tempo at the edge is still a peak.
const (
	slowest = 68
	fastest = 184
)

// findPeriod returns the spacing of the beat or of its double, in spectra.
func findPeriod(onsets []float64, perSec float64) (period float64, found bool) {
	const (
		usual = 110 // beats a minute: the tempo that wins a tie
		// Noise resembles itself by chance, and by less the longer it is.
		leastLikeness = 0.06
		chance        = 4.5
	)
	likeness := autocorrelate(onsets, int(8*perSec*60/slowest)+2)
	var best, clarity float64
	for bpm := float64(slowest); bpm <= fastest; bpm *= 1.001 {
		p := perSec * 60 / bpm
		echo := func(beats float64) float64 { return at(likeness, beats*p) }
		// A true beat has bars above it, of four or of three, and halves or
		// thirds below. A syncopation has a spacing too, but no such family.
		bars := max(echo(2)+echo(4)+echo(8), echo(2)+echo(3)+echo(6))
		family := (2*echo(1) + bars + max(echo(0.5), echo(1.0/3)/2, 0)/2) / 5.5
		octaves := math.Log2(bpm / usual)
		if score := family * math.Exp(-octaves*octaves/16); score > best {
			best, period, clarity = score, p, family
		}
	}
	return period, clarity > max(leastLikeness, chance/math.Sqrt(float64(len(onsets))))
}

// autocorrelate returns how like itself x is at each lag, from -1 to 1.
func autocorrelate(x []float64, lags int) []float64 {
	// Blurring forgives a player who is a little early or late. Taking away the
	// local mean leaves rhythm, and not the difference between verse and chorus.
	centred := smooth(x, 1)
	floats.Sub(centred, smooth(x, lags/8))
	whole := floats.Dot(centred, centred)
	likeness := make([]float64, min(lags, len(x)))
	for lag := range likeness {
		likeness[lag] = floats.Dot(centred[lag:], centred[:len(x)-lag]) / whole
	}
	return likeness
}
