package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"shoal/internal/turn"
)

// gridBeats returns the frames of the quickest pulse that could be the beat, and how much each sounds like a beat.
func (p *passage) gridBeats(heard *attacks, spacings []float64) (frames, strengths []float64) {
	g := newGrid(spacings, p.frames())
	accents := findAccents(heard, p.tones(g), g)
	if p.began == 0 {
		favour(accents, g.step(heard.first()))
	}
	for _, step := range beatsOnGrid(accents) {
		frames, strengths = append(frames, g[step]), append(strengths, accents[step])
	}
	return frames, strengths
}

// everySecond returns the stronger half of a pulse.
func everySecond(frames, strengths []float64) (half []float64) {
	const restartPrice = 180
	floats.AddConst(-average(strengths), strengths)
	places, _ := count(strengths, 2, restartPrice)
	for i, frame := range frames {
		if places[i] == 0 {
			half = append(half, frame)
		}
	}
	return half
}

// beatsOnGrid returns the steps on which the beats fall. The grid has already taken up
// the tempo, so they are as even as a machine's if that gathers nearly as much
// accent as a path that may bend with a band, or start afresh after a pause.
// Even beats hold their place through an introduction that leads the other astray.
func beatsOnGrid(accents []float64) []int {
	const nearly = 0.85
	gathered := func(steps []int) (sum float64) {
		for _, step := range steps {
			sum += accents[step]
		}
		return sum
	}
	even, flexible := follow(accents, 40, 1000), follow(accents, 8, 150)
	if gathered(even) >= nearly*gathered(flexible) {
		return even
	}
	return flexible
}

// follow returns the steps that gather the most accent, less a price for each
// gap that is not one beat long (after Ellis, "Beat Tracking by Dynamic
// Programming", 2007). The price of a slip is for one step, and grows with the
// square, up to that of a restart.
func follow(accents []float64, slipPrice, restartPrice float64) []int {
	const shortest, longest = beatSteps * 3 / 4, beatSteps * 7 / 4
	total, previous := make([]float64, len(accents)), make([]int, len(accents))
	for step := range accents {
		best := math.Inf(-1)
		if step < beatSteps { // the path may begin here
			best, previous[step] = 0, -1
		}
		for gap := shortest; gap <= min(longest, step); gap++ {
			slip := float64(gap - beatSteps)
			if v := total[step-gap] - min(slipPrice*slip*slip, restartPrice); v > best {
				best, previous[step] = v, step-gap
			}
		}
		total[step] = best + accents[step]
		if step%2048 == 0 {
			turn.Pass()
		}
	}

	var steps []int
	lastBeat := len(accents) - beatSteps
	for step := lastBeat + floats.MaxIdx(total[lastBeat:]); step >= 0; step = previous[step] {
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return steps
}

// align returns more exact frames for beats. Harmony is known only to within
// a few frames, so each beat moves to where its neighbours' attacks are, and
// then into line with them.
func align(beats, onsets []float64) []float64 {
	const (
		neighbours = 6
		farthest   = 3 // frames
	)
	// near returns the beats around one that keep the same time with it.
	near := func(i int) (from, to int) {
		gap := func(j int) float64 { return beats[j+1] - beats[j] }
		own := gap(min(i, len(beats)-2))
		even := func(j int) bool { return math.Abs(gap(j)/own-1) < 0.05 }
		from, to = i, i
		for from > max(i-neighbours, 0) && even(from-1) {
			from--
		}
		for to < min(i+neighbours, len(beats)-1) && even(to) {
			to++
		}
		return from, to + 1
	}
	moved := make([]float64, len(beats))
	onsets = smooth(onsets, 1)
	for i, beat := range beats {
		from, to := near(i)
		moved[i] = beat
		var most float64
		for shift := -float64(farthest); shift <= farthest; shift += 0.5 {
			var sum float64
			for _, neighbour := range beats[from:to] {
				sum += at(onsets, neighbour+shift)
			}
			if sum > most {
				most, moved[i] = sum, beat+shift
			}
		}
	}
	frames := slices.Clone(moved)
	for i := range frames {
		if from, to := near(i); to-from > 2 {
			middle, period := FitLine(moved[from:to])
			frames[i] = middle + period*(float64(i)-float64(from+to-1)/2)
		}
		frames[i] = max(frames[i], 0)
	}
	return frames
}
