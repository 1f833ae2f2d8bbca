package song

import (
	"slices"
	"time"

	"shoal/sound/internal/beat"
)

// A Chart says where a song's beats fall and how strong the music is there.
type Chart struct {
	Length time.Duration
	BPM    float64
	Beats  []time.Duration // from the start of the song, in rising order
	Energy []float32       // one for each beat, from 0 to 1 within this song: verses low, choruses high

	Downbeats []int     // the beats that begin a bar, as rising indices into Beats
	Sections  []Section // in order; the first begins at beat 0, and the others on downbeats
}

// A Section is a stretch of bars in one mood, such as a verse or a chorus.
type Section struct {
	Beat   int     // its first, as an index into Beats
	Energy float32 // the mean of its beats'
}

// IsChorus reports whether that section is one that a room looks forward to:
// strong, and clearly stronger than the one before.
func (c Chart) IsChorus(section int) bool {
	const strong, lift = 0.62, 0.1
	if section < 1 || section >= len(c.Sections) {
		return false
	}
	energy := c.Sections[section].Energy
	return energy >= strong && energy-c.Sections[section-1].Energy >= lift
}

// WithSections returns the chart with sections that begin at those beats. If it
// has no bars, they are counted in fours from the first beat.
func (c Chart) WithSections(firsts []int) Chart {
	if len(c.Downbeats) == 0 {
		for i := 0; i < len(c.Beats); i += 4 {
			c.Downbeats = append(c.Downbeats, i)
		}
	}
	c.Sections = make([]Section, len(firsts))
	end := len(c.Energy)
	for i, first := range slices.Backward(firsts) {
		var sum float32
		for _, energy := range c.Energy[first:end] {
			sum += energy
		}
		c.Sections[i], end = Section{first, sum / float32(end-first)}, first
	}
	return c
}

const calmBPM = 60

// Calm returns the even pulse of a song that has no clear one, or whose chart
// has not arrived.
func Calm(length time.Duration) Chart {
	const (
		period = time.Minute / calmBPM
		energy = 0.3
	)
	chart := Chart{Length: length, BPM: calmBPM}
	for at := time.Duration(0); at < length; at += period {
		chart.Beats = append(chart.Beats, at)
		chart.Energy = append(chart.Energy, energy)
	}
	return chart.WithSections([]int{0})
}

func newChart(pulse *beat.Pulse, length time.Duration) Chart {
	if pulse == nil {
		return Calm(length)
	}
	chart := Chart{Length: length, BPM: pulse.BPM}
	for i, seconds := range pulse.Beats {
		if at := time.Duration(seconds * float64(time.Second)).Round(time.Millisecond); at < length {
			chart.Beats = append(chart.Beats, at)
			chart.Energy = append(chart.Energy, pulse.Energy[i])
		}
	}
	beyond := func(beat int) bool { return beat >= len(chart.Beats) }
	chart.Downbeats = slices.DeleteFunc(pulse.Downbeats, beyond)
	return chart.WithSections(slices.DeleteFunc(pulse.Sections, beyond))
}
