package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A summary describes the music from one beat to the next.
type summary struct {
	at     float64 // seconds
	level  float64
	timbre [registers]float64 // the level of each register
	attack [registers]float64 // how much each register rises at the beat
	tones  [notes]float64     // each note's loudness
	chord  [12]float64        // each pitch's share
	down   bool               // it begins a bar
}

// summarise describes the beats at those frames of the passage.
func (p *passage) summarise(frames []float64) []summary {
	const attackFrames = 4
	last, noteLevel := p.frames()-1, p.noteLevel()
	beats := make([]summary, len(frames))
	for i, frame := range frames {
		s, from, to := &beats[i], min(max(int(frame), 0), last), last+1
		if i+1 < len(frames) {
			to = min(max(int(frames[i+1]), from+1), to)
		}
		s.at = frame / frameRate
		for f := from; f < to; f++ {
			for band, v := range p.bands(f) {
				s.timbre[band/registerBands] += math.Sqrt(float64(v)) / float64(registerBands*(to-from))
			}
		}
		s.level = average(s.timbre[:])
		for band, before := range p.bands(max(from-attackFrames, 0)) {
			peak := before
			for f := from; f <= min(from+attackFrames, last); f++ {
				peak = max(peak, p.bands(f)[band])
			}
			s.attack[band/registerBands] += math.Sqrt(float64(peak)) - math.Sqrt(float64(before))
		}
		blocks := p.blocks[from/blockFrames : max(to/blockFrames, from/blockFrames+1)]
		for b := range blocks {
			for note, v := range blocks[b].notes {
				s.tones[note] += float64(v) / noteLevel / float64(len(blocks))
			}
		}
		for note, v := range s.tones {
			s.chord[note%12] += v
			s.tones[note] = math.Sqrt(v)
		}
		floats.Scale(1/max(floats.Sum(s.chord[:]), silence), s.chord[:])
	}
	return beats
}

// downbeatSigns are what marks the first beat of a bar. The weights were fitted
// to music whose bars are known, and then rounded.
var downbeatSigns = []struct {
	weight  float64
	measure func(beats []summary, i int) float64
}{
	{0.25, changeOver(1, func(s *summary) []float64 { return s.chord[:] })},
	{0.2, changeOver(4, func(s *summary) []float64 { return s.chord[:] })},
	{0.35, changeOver(2, func(s *summary) []float64 { return s.tones[:bassNotes] })},
	{0.45, newNotes},
	{0.25, func(beats []summary, i int) float64 { return beats[i].attack[0] }},            // the bass drum
	{-0.55, func(beats []summary, i int) float64 { return beats[i].attack[registers-1] }}, // the snare
}

// changeOver measures how far one part of the summaries differs between that many beats before a beat and after it.
func changeOver(span int, part func(*summary) []float64) func([]summary, int) float64 {
	return func(beats []summary, i int) float64 {
		difference := make([]float64, len(part(&beats[i])))
		for j := range span {
			floats.Add(difference, part(&beats[min(i+j, len(beats)-1)]))
			floats.Sub(difference, part(&beats[max(i-j-1, 0)]))
		}
		return floats.Norm(difference, 2)
	}
}

// newNotes measures the notes that are louder in a beat than in either of the two before.
func newNotes(beats []summary, i int) float64 {
	var power float64
	for note, v := range beats[i].tones {
		rise := max(v-max(beats[max(i-1, 0)].tones[note], beats[max(i-2, 0)].tones[note]), 0)
		power += rise * rise
	}
	return math.Sqrt(power)
}

// findBars marks the beats that begin a bar, and returns how many beats most bars have.
func findBars(beats []summary) (metre int) {
	const (
		threeMustWinBy = 1.1 // most music is in four
		oddBarPrice    = 10
	)
	strengths, values := make([]float64, len(beats)), make([]float64, len(beats))
	for _, sign := range downbeatSigns {
		for i := range values {
			values[i] = sign.measure(beats, i)
		}
		floats.AddScaled(strengths, sign.weight, standOut(values, 3, max(average(values)/10, silence)))
	}
	metre = 4
	places, inFour := count(strengths, 4, oddBarPrice)
	if waltz, inThree := count(strengths, 3, oddBarPrice); inThree > threeMustWinBy*inFour {
		places, metre = waltz, 3
	}
	for i, place := range places {
		beats[i].down = place == 0
	}
	return metre
}

// count numbers beats from 0 to metre-1, over and over, so that the zeros
// gather the most strength. It returns each beat's number, and that total. For
// a price the count may start again early or late, as after an odd bar.
func count(strengths []float64, metre int, price float64) (places []int, total float64) {
	best, next := make([]float64, metre), make([]float64, metre)
	came := make([][4]uint8, len(strengths))
	for i, strength := range strengths {
		for place := range next {
			from := (place + metre - 1) % metre
			next[place] = best[from]
			if place == 0 || place == metre-1 {
				// No bar is cut to a single beat.
				if top := 1 + floats.MaxIdx(best[1:]); best[top]-price > next[place] {
					from, next[place] = top, best[top]-price
				}
			}
			came[i][place] = uint8(from)
		}
		next[0] += strength
		best, next = next, best
	}
	places = make([]int, len(strengths))
	place := floats.MaxIdx(best)
	for i := range slices.Backward(places) {
		places[i], place = place, int(came[i][place])
	}
	return places, floats.Max(best)
}
