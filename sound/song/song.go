// Package song turns an audio file into something a room can play: stereo
// samples at one rate and loudness, a title, and a chart of its beats.
package song

import (
	"context"
	"errors"
	"time"
)

// Rate is the number of stereo frames in each second of a song.
const Rate = 48000

// A Song is ready to be played.
type Song struct {
	Title   string
	Samples []int16 // left and right interleaved, at Rate, levelled to about -18 LUFS
	Chart   Chart
}

// ReadFile decodes the song at path, levels it and finds its beats.
func ReadFile(ctx context.Context, path string) (*Song, error) {
	return nil, errors.ErrUnsupported
}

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
