package sound

import (
	"testing"
	"time"

	"shoal/sound/song"
)

func TestAMetronomeClicksOnEachBeatOfThePartThatIsPlaying(t *testing.T) {
	const early = 200 * time.Microsecond
	e := newEar(t).withEffects(t)
	beats := []time.Duration{700 * ms, 1133 * ms, 1900 * ms}
	e.Play(Programme{Stream: e.stream(silence), From: time.Minute, Starts: time.Second, Ends: time.Hour, Metronome: &song.Chart{Beats: beats}})
	e.listen(1500 * ms)
	for _, beat := range beats {
		before, click := e.listen(time.Second+beat-early-e.roomTime()), e.listen(500*time.Microsecond)
		if before.peak > 0.001 || click.peak < 0.05 {
			t.Errorf("%v before the beat at %v, and %v on it", before.peak, beat, click.peak)
		}
		e.listen(100 * ms)
	}
}
