package beat

import "slices"

// A grid has the frame of each step, and beatSteps of them in each beat. It
// takes the tempo out of the music, but does not know where in it the beats fall.
type grid []float64

const beatSteps = 48 // so that halves, thirds and quarters of a beat are whole

func newGrid(spacings []float64, frames int) (g grid) {
	for t := -2.0; t < float64(frames); { // from just before the start, where a beat often is
		g = append(g, t)
		t += spacings[min(int(max(t, 0)/frameRate), len(spacings)-1)] / beatSteps
	}
	return g
}

// step returns the first step that is at or after a frame.
func (g grid) step(frame float64) int {
	step, _ := slices.BinarySearch(g, frame)
	return step
}

// sample returns the value at each step, of values that are one to a frame.
func (g grid) sample(values []float64) []float64 {
	values = smooth(values, 1)
	sampled := make([]float64, len(g))
	for step, frame := range g {
		sampled[step] = at(values, max(frame, 0))
	}
	return sampled
}
