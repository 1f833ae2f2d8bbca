package song

import (
	"time"

	"shoal/sound/song/internal/beat"
)

// A Chart says where a song's beats fall and how strong the music is there.
type Chart struct {
	Length time.Duration
	BPM    float64
	Beats  []time.Duration // from the start of the song, in rising order
	Energy []float32       // one for each beat, from 0 to 1 within this song: verses low, choruses high
}

// Calm returns the even pulse of a song that has no clear one, or whose chart
// has not arrived.
func Calm(length time.Duration) Chart {
	const (
		period = time.Second
		energy = 0.3
	)
	chart := Chart{Length: length, BPM: float64(time.Minute / period)}
	for at := time.Duration(0); at < length; at += period {
		chart.Beats = append(chart.Beats, at)
		chart.Energy = append(chart.Energy, energy)
	}
	return chart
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
	return chart
}
