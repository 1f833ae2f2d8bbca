package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// These few statistics are written out because gonum's package of them would add
// a megabyte of linear algebra to the browser's download.

func average(values []float64) float64 { return floats.Sum(values) / float64(len(values)) }

func deviation(values []float64) float64 {
	mean := average(values)
	return math.Sqrt(max(floats.Dot(values, values)/float64(len(values))-mean*mean, 0))
}

// FitLine returns the straight line nearest to evenly spaced values: its height
// midway, and how much it rises from one value to the next.
func FitLine(values []float64) (middle, rise float64) {
	var spread float64
	for i, v := range values {
		x := float64(i) - float64(len(values)-1)/2
		rise, spread = rise+x*v, spread+x*x
	}
	return average(values), rise / spread
}

// smooth returns the mean of the values within reach of each.
func smooth(values []float64, reach int) []float64 {
	sums := make([]float64, len(values)+1)
	floats.CumSum(sums[1:], values)
	means := make([]float64, len(values))
	for i := range means {
		from, to := max(i-reach, 0), min(i+reach+1, len(values))
		means[i] = (sums[to] - sums[from]) / float64(to-from)
	}
	return means
}

// standOut returns how far each value is above those within reach, in standard
// deviations. A deviation below least counts as least, so that a ripple stays a ripple.
func standOut(values []float64, reach int, least float64) []float64 {
	above := smooth(values, reach)
	floats.SubTo(above, values, above)
	floats.Scale(1/max(deviation(above), least), above)
	return above
}

// at reads between values, and reads zero outside them.
func at(values []float64, x float64) float64 {
	i := int(x)
	if x < 0 || i+1 >= len(values) {
		return 0
	}
	return values[i] + (x-float64(i))*(values[i+1]-values[i])
}

// quantile returns the value that has that share of the others below it.
func quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}
