package jukebox

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// toWire returns a chart as it travels. Beats that crowd each other are left
// out, and a long silence gets some, since a peer would refuse either.
func toWire(c song.Chart) wire.Chart {
	w, last := wire.Chart{BPM: c.BPM}, time.Duration(0)
	fillUpTo := func(at time.Duration) {
		for at-last > wire.MaxBeatGap {
			last += wire.MaxBeatGap / 2
			w.Beats = append(w.Beats, wire.Beat{At: last})
		}
	}
	for i, at := range c.Beats {
		if at = at.Truncate(time.Millisecond); at >= c.Length || len(w.Beats) > 0 && at-last < wire.MinBeatGap {
			continue
		}
		fillUpTo(at)
		_, downbeat := slices.BinarySearch(c.Downbeats, i)
		_, section := slices.BinarySearchFunc(c.Sections, i, func(s song.Section, i int) int { return s.Beat - i })
		w.Beats, last = append(w.Beats, wire.Beat{At: at, Energy: float64(c.Energy[i]), Downbeat: downbeat, Section: section}), at
	}
	fillUpTo(c.Length)
	return w
}

// splice returns the beats of head before an instant, and then those of tail.
func splice(head, tail wire.Chart, at, length time.Duration) wire.Chart {
	early := func(b wire.Beat) bool { return b.At < at }
	head.Beats = slices.Concat(
		slices.DeleteFunc(slices.Clone(head.Beats), func(b wire.Beat) bool { return !early(b) }),
		slices.DeleteFunc(slices.Clone(tail.Beats), early),
	)
	return toWire(*fromWire(head, 0, length)) // which evens out the join
}

// fromWire returns the chart of that much of a song, counted from where it begins.
func fromWire(w wire.Chart, from, length time.Duration) *song.Chart {
	c, sections := song.Chart{Length: length, BPM: w.BPM}, []int{0}
	for _, beat := range w.Beats {
		if beat.At < from || beat.At >= from+length {
			continue
		}
		if beat.Downbeat {
			c.Downbeats = append(c.Downbeats, len(c.Beats))
		}
		if beat.Downbeat && beat.Section && len(c.Beats) > 0 {
			sections = append(sections, len(c.Beats))
		}
		c.Beats, c.Energy = append(c.Beats, beat.At-from), append(c.Energy, float32(beat.Energy))
	}
	if len(c.Beats) == 0 {
		return new(song.Calm(length))
	}
	return new(c.WithSections(sections))
}
