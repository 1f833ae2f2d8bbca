// Package synth holds the game's own music and effects as scores, and plays
// them on instruments made of arithmetic.
//
// A score is sections. A section is a line of chords and some parts, and a part
// is a player with a line to play, written as text (see parseLine). Rendering
// works like a sampler: each distinct note is synthesised once and mixed in
// wherever it is played, which is what makes rich instruments affordable.
package synth

import (
	"strings"
	"time"

	"shoal/sound/song"
)

const rate = song.Rate

// Songs returns the built-in songs, in the order that they are offered.
//
// Their keys all contain D, E, F♯, A and B. The effects use only those notes,
// so they are in tune with whatever is playing.
func Songs() []Score { return []Score{lantern(), current(), moonpool()} }

// A Score is a piece of music, or an effect, that can be rendered.
type Score struct {
	Name, Title string

	bpm    float64
	metre  int     // beats in a bar
	swing  float64 // how late every second sixteenth is, in beats
	chords map[string]string
	form   []section

	hall   float64 // seconds that the reverberation lasts
	tail   float64 // seconds of sound after the last bar
	looped bool    // the tail sounds over the beginning instead
	trim   float64 // decibels that bring the whole to its proper loudness
}

// A section is a stretch of bars in one mood.
type section struct {
	// harmony is a line of chord names, from the score's chords. Its bars are the section's.
	harmony string
	// energy is how strong the music is at the start and at the end, from 0
	// to 1. It shapes the dynamics, and the game reads it from the chart.
	energy [2]float64
	parts  []part
}

// A part is a line for a player. One shorter than its section repeats.
type part struct {
	player *player
	line   string
}

// A player is an instrument with a seat in the mix and a manner of playing.
type player struct {
	instrument *instrument
	octave     int     // above what is written
	level      float64 // decibels
	pan        float64 // from -1, left, to 1, right
	spread     float64 // pan added for each octave above A4, as along a keyboard
	doubled    bool    // two takes of each note, one on each side
	reverb     float64 // share sent to the hall
	echo       float64 // share sent to the echo
	loose      float64 // seconds that a note may be early or late
	strum      float64 // seconds between the notes of a chord
}

func (s section) bars() int { return strings.Count(s.harmony, "|") + 1 }

// energyAt returns the energy a number of bars into the section.
func (s section) energyAt(bar float64) float64 {
	return s.energy[0] + (s.energy[1]-s.energy[0])*bar/float64(s.bars())
}

// seconds is how long a number of beats lasts.
func (s Score) seconds(beats float64) float64 { return beats * 60 / s.bpm }

func (s Score) bars() (bars int) {
	for _, section := range s.form {
		bars += section.bars()
	}
	return bars
}

// barFrames is the length of the score without its tail.
func (s Score) barFrames() int { return frames(s.seconds(float64(s.bars() * s.metre))) }

// Chart says where the beats fall and how strong each is, without rendering.
func (s Score) Chart() song.Chart {
	chart := song.Chart{
		Length: time.Duration(s.frames()) * time.Second / rate,
		BPM:    s.bpm,
	}
	var sections []int
	for _, section := range s.form {
		sections = append(sections, len(chart.Beats))
		for beat := range section.bars() * s.metre {
			if beat%s.metre == 0 {
				chart.Downbeats = append(chart.Downbeats, len(chart.Beats))
			}
			at := s.seconds(float64(len(chart.Beats)))
			chart.Beats = append(chart.Beats, time.Duration(at*float64(time.Second)))
			chart.Energy = append(chart.Energy, float32(section.energyAt(float64(beat)/float64(s.metre))))
		}
	}
	return chart.WithSections(sections)
}

func frames(seconds float64) int { return int(seconds*rate + 0.5) }
