package sound

import (
	"context"
	"math"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"shoal/sound/internal/device"
	"shoal/sound/song"
)

var realKit = sync.OnceValues(func() (*kit, error) { return loadKit(context.Background()) })

// withEffects gives the ear the real effects and clicks. Its loop stays silent.
func (e *ear) withEffects(t testing.TB) *ear {
	t.Helper()
	k, err := realKit()
	if err != nil {
		t.Fatal(err)
	}
	e.kit.Store(&kit{loop: silence, clicks: k.clicks, effects: k.effects})
	e.listen(100 * ms)
	return e
}

func TestTheLoopMakesWayForASongAndReturnsInStep(t *testing.T) {
	e := newEar(t)
	e.kit.Store(&kit{loop: dial(1, time.Second)})
	e.listen(2500 * ms)
	e.requireInStep(t, exact)

	e.Play(Programme{Stream: e.stream(silence), Starts: 7500 * ms, Ends: 8500 * ms})
	if e.listen(3 * time.Second); e.level() < 0.2 || e.level() > 0.8 {
		t.Errorf("in the countdown the loop's level is %v", e.level())
	}
	e.listen(1500 * ms)
	if h := e.listen(2 * time.Second); h.peak != 0 {
		t.Errorf("the loop is heard around the song, at %v", h.peak)
	}
	e.listen(3500 * ms)
	e.requireInStep(t, exact)
}

func TestNoChangeOfProgrammeOrLevelClicks(t *testing.T) {
	short := dial(220, 1234*ms)
	for name, change := range map[string]func(*ear){
		"a skip":                func(e *ear) { e.Play(Programme{}) },
		"an early end":          func(e *ear) { e.Play(Programme{Stream: e.stream(tone), Ends: 1200 * ms}) },
		"a file that stops":     func(e *ear) { e.Play(e.playing(short, 0)) },
		"another song":          func(e *ear) { e.Play(e.playing(tone, -1234*ms)) },
		"calibration":           func(e *ear) { e.Play(Programme{Stream: e.stream(tone), Ends: time.Minute, Clicks: true}) },
		"mute":                  func(e *ear) { e.SetLevels(Levels{Music: 1, Muted: true}) },
		"a nudge":               func(e *ear) { e.SetLevels(Levels{Music: 1, Nudge: 7 * ms}) },
		"joining another room":  func(e *ear) { e.follow(time.Hour, 1); e.Play(e.playing(tone, time.Hour-1111*ms)) },
		"a leap back of a room": func(e *ear) { e.follow(777*ms, 1) },
	} {
		e := newEar(t)
		e.kit.Store(&kit{loop: dial(220, time.Second), clicks: silence})
		e.Play(e.playing(tone, 0))
		e.listen(time.Second)
		change(e)
		e.listen(2*time.Second).smooth(t, "on "+name)
	}
}

func TestASongThatHasFadedOutIsLetGo(t *testing.T) {
	e := newEar(t)
	e.Play(e.playing(tone, 0))
	e.listen(100 * ms)
	e.Play(Programme{})
	e.listen(time.Second)
	if slices.ContainsFunc(e.engine.music.decks[:], func(d deck) bool { return d.track.stream != nil }) {
		t.Error("a deck still holds the song")
	}
}

func TestCalibrationClicksFallOnWholeSecondsEvenWithTheMusicOff(t *testing.T) {
	e := newEar(t).withEffects(t)
	e.SetLevels(Levels{})
	e.follow(-2300*ms, 1)
	e.Play(Programme{Clicks: true})
	e.listen(400 * ms)
	for range 3 {
		before, click := e.listen(900*ms-200*time.Microsecond), e.listen(500*time.Microsecond)
		if before.peak != 0 || click.peak < 0.05 {
			t.Fatalf("by %v: %v before the second, and %v on it", e.roomTime(), before.peak, click.peak)
		}
		e.listen(100*ms - 300*time.Microsecond)
	}
}

func TestMusicAndEffectsHaveTheirOwnVolumes(t *testing.T) {
	for _, c := range []struct {
		levels         Levels
		music, effects bool
	}{
		{Levels{Music: 1}, true, false},
		{Levels{Effects: 1}, false, true},
		{Levels{Music: 1, Effects: 1, Muted: true}, false, false},
		{Levels{Music: math.NaN(), Effects: math.Inf(1)}, false, true},
	} {
		e := newEar(t).withEffects(t)
		e.SetLevels(c.levels)
		e.listen(100 * ms)
		e.Cue(Cue{Effect: Gulp, Gain: 1})
		effects := e.listen(time.Second).peak != 0
		e.Play(e.playing(tone, 0))
		if music := e.listen(100*ms).peak != 0; music != c.music || effects != c.effects {
			t.Errorf("with %+v, music heard: %v, effects heard: %v", c.levels, music, effects)
		}
	}
}

func TestAPausedMixerIsSilentAndResumesInStep(t *testing.T) {
	e := newEar(t).withEffects(t)
	e.Pause(true)
	e.Play(e.playing(slow, 0))
	e.Cue(Cue{Effect: Gulp, Gain: 1})
	if h := e.listen(time.Second); h.peak != 0 {
		t.Errorf("heard %v", h.peak)
	}
	e.Pause(false)
	e.listen(time.Second)
	e.requireInStep(t, ms)
}

func TestEveryEffectSoundsAtOnceOnItsOwnSide(t *testing.T) {
	for effect := Gulp; effect <= Rescue; effect++ {
		for side, pan := range []float64{-1, 1} {
			e := newEar(t).withEffects(t)
			e.Cue(Cue{Effect: effect, Pan: pan, Gain: 1, Step: int(pan * 100)})
			if h := e.listen(10 * ms); h.peak < 0.002 {
				t.Errorf("after 10 ms, effect %d has reached only %v", effect, h.peak)
			}
			if e.listen(5 * ms); math.Abs(e.last[0][1-side]) >= math.Abs(e.last[0][side])/100 {
				t.Errorf("effect %d, panned to %v, came out as %v", effect, pan, e.last[0])
			}
		}
	}
}

func TestAnUnknownEffectIsSilent(t *testing.T) {
	e := newEar(t).withEffects(t)
	e.Cue(Cue{Effect: Rescue + 1, Gain: 1})
	if h := e.listen(100 * ms); h.peak != 0 {
		t.Errorf("heard %v", h.peak)
	}
}

func TestEffectsThatPiledUpWithoutADeviceStaySilent(t *testing.T) {
	e := newEar(t).withEffects(t)
	synctest.Test(t, func(t *testing.T) {
		e.pandemonium()
		time.Sleep(2 * time.Second)
		if h := e.listen(100 * ms); h.peak != 0 {
			t.Errorf("heard %v", h.peak)
		}
	})
}

func TestManyGulpsAtOneInstantAreNoLouderThanOne(t *testing.T) {
	peak := func(gulps int) float64 {
		e := newEar(t).withEffects(t)
		for range gulps {
			e.Cue(Cue{Effect: Gulp, Gain: 1})
		}
		return e.listen(200 * ms).peak
	}
	if one, many := peak(1), peak(100); many != one {
		t.Errorf("one peaks at %v, and a hundred at %v", one, many)
	}
}

// pandemonium cues every effect at full level.
func (e *ear) pandemonium() {
	for effect := Gulp; effect <= Rescue; effect++ {
		e.Cue(Cue{Effect: effect, Pan: -1, Gain: 1})
	}
}

func TestTheMixNeverClips(t *testing.T) {
	e := newEar(t).withEffects(t)
	e.Play(e.playing(tone, 0))
	for range 50 {
		e.pandemonium()
		if h := e.listen(30 * ms); h.peak > 0.96 {
			t.Fatalf("a peak of %v", h.peak)
		}
	}
	if e.listen(5 * time.Second); math.Abs(e.level()-1) > 0.001 {
		t.Errorf("afterwards the music is left at a level of %v", e.level())
	}
}

func TestAnOverloadIsTurnedDownAndNotFlattened(t *testing.T) {
	e := newEar(t)
	e.kit.Store(&kit{loop: silence, effects: map[Effect][][]int16{Gulp: {tone.samples}}})
	e.Play(e.playing(tone, blockTime)) // in phase with the effect
	e.Cue(Cue{Effect: Gulp, Gain: 1})
	e.listen(100 * ms)
	h := e.listen(time.Second)
	h.smooth(t, "under the limiter")
	if h.peak < 0.94 || h.peak > 0.96 {
		t.Errorf("twice too loud came out at %v", h.peak)
	}
}

// busiest returns a function that mixes 10 ms of a crossfade under every voice.
func busiest(t testing.TB) func() {
	e, second := newEar(t).withEffects(t), dial(220, time.Second)
	out := make([]float32, 2*song.Rate/100)
	e.Play(e.playing(second, 0))
	e.decode() // all of it, since decoding allocates
	return func() {
		e.Follow(Timeline{At: e.now(), Time: e.roomTime(), Rate: 1})
		e.Play(e.playing(second, e.roomTime().Truncate(500*ms)))
		e.pandemonium()
		e.read(out, device.Moment{Heard: e.now()})
		e.elapsed += 0.01
	}
}

func TestMixingAllocatesNothing(t *testing.T) {
	mix := busiest(t)
	if allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			mix()
		}
	}); allocations != 0 {
		t.Errorf("%v allocations in a second of sound", allocations)
	}
}

func BenchmarkMix(b *testing.B) {
	mix := busiest(b)
	b.ReportAllocs()
	for b.Loop() {
		mix()
	}
	b.ReportMetric(100*float64(b.Elapsed())/float64(b.N)/float64(10*ms), "%-of-a-core")
}

func TestTheDeviceNeverWaitsForTheGame(t *testing.T) {
	e := newEar(t)
	e.Play(e.playing(slow, 0))
	e.listen(500 * ms)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.listen(100 * ms)
	e.requireInStep(t, exact)
}

func TestANilMixerIsSilentAndHarmless(t *testing.T) {
	var m *Mixer
	m.Follow(Timeline{})
	m.Play(Programme{})
	m.Cue(Cue{})
	m.Prepare()
	m.Pause(true)
	m.SetLevels(Levels{})
	m.Close()
	if err := m.Trouble(); err != nil {
		t.Error(err)
	}
}

func BenchmarkRender(b *testing.B) {
	for _, builtin := range Builtins() {
		b.Run(builtin.Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := builtin.Render(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
