package listen

import (
	"time"

	"shoal/sound/internal/beat"
	"shoal/sound/internal/device"
)

// A stream feeds the beat finder one frame for each frame's time that passes,
// whatever the device drops or withholds, and so can tell when each beat is heard.
type stream struct {
	finder *beat.Live
	origin time.Time // when frame 0 was heard
	frames int64
	// writing says whether the last frames came from the device, and were not silence that stands in for it.
	writing bool
}

func newStream(now time.Time) stream { return stream{finder: beat.NewLive(device.Rate), origin: now} }

func (s *stream) instant(seconds float64) time.Time {
	return s.origin.Add(time.Duration(seconds * float64(time.Second)))
}

func (s *stream) end() time.Time { return s.instant(float64(s.frames) / device.Rate) }

// write takes frames from the device, and when the first of them is heard.
func (s *stream) write(frames [][2]float32, heard time.Time) {
	const (
		slip = 25 * time.Millisecond // more than a clock's drift or its error
		slew = 16
	)
	switch late := heard.Sub(s.end()); {
	case late > slip || late > 0 && !s.writing:
		s.pad(heard)
	case late < -slip || !s.writing:
		frames = frames[min(int(-late.Seconds()*device.Rate), len(frames)):]
	default:
		s.origin = s.origin.Add(late / slew)
	}
	s.finder.Write(frames)
	s.frames, s.writing = s.frames+int64(len(frames)), true
}

// pad feeds silence up to an instant.
func (s *stream) pad(until time.Time) {
	const longest = 3 * time.Second // after a machine's sleep, any more would only take time
	if missing := until.Sub(s.end()); missing > longest {
		s.origin = s.origin.Add(missing - longest)
	}
	var silence [1024][2]float32
	for missing := int(until.Sub(s.end()).Seconds() * device.Rate); missing > 0; missing -= len(silence) {
		frames := silence[:min(missing, len(silence))]
		s.finder.Write(frames)
		s.frames, s.writing = s.frames+int64(len(frames)), false
	}
}

func (s *stream) tap(taps []time.Time) {
	seconds := make([]float64, len(taps))
	for i, at := range taps {
		seconds[i] = at.Sub(s.origin).Seconds()
	}
	s.finder.Tap(seconds)
}

// report returns what has been found by now.
func (s *stream) report(now time.Time) Report {
	// Some devices send nothing while nothing plays.
	const patience, usualDelay = time.Second, 80 * time.Millisecond
	if !s.writing || now.Sub(s.end()) > patience {
		s.pad(now.Add(-usualDelay))
	}
	r := Report{State: s.finder.State(), Track: s.finder.Track(), BPM: s.finder.BPM(), Effects: min(s.finder.Level()/maskingLevel, 1)}
	for _, b := range s.finder.Take() {
		if at := s.instant(b.At); at.After(now) { // or the machine has stalled
			r.Beats = append(r.Beats, Beat{at, b.Downbeat, b.Chorus, b.Calm, b.Energy})
		}
	}
	return r
}

// maskingLevel is the level of music, as beat.Live measures it, that hides the effects at their full volume.
const maskingLevel = 0.02
