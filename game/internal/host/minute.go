package host

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// bestMinute returns the minute of a track that has the most energy, from the start
// of a bar. The chart begins where the track does. A short track is returned whole.
func bestMinute(t wire.Track, chart song.Chart) wire.Track {
	if t.Length < time.Minute*5/4 {
		return t
	}
	var from time.Duration
	var most float32
	for _, first := range chart.Downbeats {
		at := chart.Beats[first]
		if at+time.Minute > t.Length {
			break
		}
		end, _ := slices.BinarySearch(chart.Beats, at+time.Minute)
		var sum float32
		for _, energy := range chart.Energy[first:end] {
			sum += energy
		}
		if mean := sum / float32(end-first); mean > most {
			from, most = at, mean
		}
	}
	t = t.After(from)
	t.Length, t.Rest = time.Minute, t.Length-time.Minute
	return t
}
