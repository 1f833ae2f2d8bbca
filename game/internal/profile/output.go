package profile

import (
	"maps"
	"math"
	"slices"
	"time"

	"shoal/sound"
)

// mostOutputs is how many devices' nudges are kept beside the one in use.
const mostOutputs = 64

// UseOutput makes Nudge that of the named sound device, and keeps the last one's
// for when it returns. A nudge from before any device was named, as the first
// release's is, goes to the first. An empty name changes nothing.
func (s *Settings) UseOutput(name string) {
	if name == "" || name == s.Output {
		return
	}
	if s.Output != "" {
		others := map[string]float64{} // Copies of the settings share the old map.
		maps.Copy(others, s.OtherNudgesMS)
		others[s.Output] = float64(s.Nudge) / float64(time.Millisecond)
		s.Nudge = nudgeOf(others[name])
		delete(others, name)
		s.OtherNudgesMS = safeNudges(others)
	}
	s.Output = name
}

// ApplyTo sets a mixer's levels, with the nudge of whichever device it is playing on.
func (s *Settings) ApplyTo(m *sound.Mixer) {
	s.UseOutput(m.Output())
	m.SetLevels(sound.Levels{Music: s.Music, Effects: s.Effects, Muted: s.Muted, Nudge: s.Nudge, Speaker: s.Speaker})
}

// nudgeOf brings milliseconds from a file within range.
func nudgeOf(ms float64) time.Duration {
	const most = float64(sound.MaxNudge)
	return time.Duration(math.Round(clamp(ms*float64(time.Millisecond), -most, most)))
}

// safeNudges copies those that are not zero, or returns nil.
func safeNudges(nudges map[string]float64) (kept map[string]float64) {
	for _, name := range slices.Sorted(maps.Keys(nudges)) {
		if nudges[name] != 0 && len(kept) < mostOutputs {
			if kept == nil {
				kept = map[string]float64{}
			}
			kept[name] = nudges[name]
		}
	}
	return kept
}
