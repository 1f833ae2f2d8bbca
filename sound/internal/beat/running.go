package beat

import "math"

// A history keeps the latest values of an endless series.
type history[T any] struct {
	values []T // a ring, whose length is a power of two
	count  int
}

func newHistory[T any](size int) history[T] { return history[T]{values: make([]T, size)} }

func (h *history[T]) add(v T) {
	*h.at(h.count) = v
	h.count++
}

// at returns value i of the series. Those before the first are zero.
func (h *history[T]) at(i int) *T { return &h.values[i&(len(h.values)-1)] }

// A runningMean is an exponentially weighted mean that is unbiased from its first value on.
type runningMean struct{ sum, weight float64 }

// add returns the new mean. The memory is how many values it takes for one to fade to a third.
func (m *runningMean) add(v, memory float64) float64 {
	keep := 1 - 1/memory
	m.sum, m.weight = m.sum*keep+v, m.weight*keep+1
	return m.mean()
}

func (m *runningMean) mean() float64 { return m.sum / max(m.weight, 1) }

// A scaler measures values in their own recent standard deviations.
type scaler struct{ power runningMean }

// scale takes a value whose mean is zero. A deviation below least counts as
// least, so that a ripple stays small. The result is softly limited to ±3: a beat
// shows in how often a sign is there, not in a few huge ones.
func (s *scaler) scale(v, least, memory float64) float64 {
	x := max(-3, min(v/max(math.Sqrt(s.power.add(v*v, memory)), least)/3, 3))
	return 3 * x * (27 + x*x) / (27 + 9*x*x) // 3 tanh x, to within 2%
}
