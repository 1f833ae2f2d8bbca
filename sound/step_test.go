package sound

import (
	"fmt"
	"math"
	"testing"
	"time"
	"unsafe"
)

const (
	ms = time.Millisecond
	// exact is half a frame: as close as slow can tell.
	exact = 10 * time.Microsecond
)

func TestASongBeginsOnItsFirstSampleAtFullLevel(t *testing.T) {
	e := newEar(t)
	e.Play(e.playing(slow, time.Second))
	if h := e.listen(999 * ms); h.peak != 0 {
		t.Fatalf("the song was heard early, at %v", h.peak)
	}
	e.listen(2 * ms)
	e.requireInStep(t, exact)
}

func TestSomeoneWhoJoinsInMidSongFadesInAtTheRightSample(t *testing.T) {
	e := newEar(t)
	e.follow(72*time.Hour+12345678*time.Microsecond, 1)
	e.Play(e.playing(nil, 72*time.Hour))
	e.listen(200 * ms)
	e.Play(e.playing(slow, 72*time.Hour))
	if e.listen(200 * ms); e.level() < 0.4 || e.level() > 0.6 {
		t.Errorf("half way through the fade the level is %v", e.level())
	}
	e.listen(300 * ms)
	e.requireInStep(t, exact)
}

func TestDriftIsCorrectedWithoutAClick(t *testing.T) {
	for _, ppm := range []float64{-100, 100} {
		for _, s := range []*clip{slow, tone} {
			e := newEar(t)
			e.cardRate = 1 + ppm/1e6
			e.follow(0, 1-ppm/1e6)
			e.Play(e.playing(s, -time.Second))
			e.listen(time.Second)
			if h := e.listen(10 * time.Second); s == tone {
				h.smooth(t, "under drift")
			} else {
				e.requireInStep(t, 50*time.Microsecond)
			}
		}
	}
}

func TestASmallCorrectionOfRoomTimeBendsThePitchByUnderTwoCents(t *testing.T) {
	e := newEar(t)
	e.Play(e.playing(slow, 0))
	e.listen(time.Second)
	e.follow(e.roomTime()+4*ms, 1)
	for range 24 {
		before := e.ahead()
		e.listen(250 * ms)
		if cents := 1200 * math.Log2(1+float64(e.ahead()-before)/float64(250*ms)); math.Abs(cents) > 2 {
			t.Fatalf("the pitch moved by %.1f cents", cents)
		}
	}
	e.requireInStep(t, exact)
}

func TestTheSongIsBackInStepAtOnceAfterAFreeze(t *testing.T) {
	for _, freeze := range []time.Duration{2 * ms, 300 * ms, 7300 * ms} {
		for _, s := range []*clip{slow, tone} {
			e := newEar(t)
			e.Play(e.playing(s, 0))
			e.listen(time.Second)
			e.elapsed += freeze.Seconds()
			e.settling = true
			if h := e.listen(30 * ms); s == tone {
				h.smooth(t, fmt.Sprint("after a freeze of ", freeze))
			} else {
				e.requireInStep(t, exact)
			}
		}
	}
}

// stepWallClock returns what time.Now would have, had someone set the clock
// on. Package time has no way to make such a value.
func stepWallClock(t *testing.T, now time.Time, by time.Duration) time.Time {
	t.Helper()
	stepped := now
	*(*uint64)(unsafe.Pointer(&stepped)) += uint64(by/time.Second) << 30
	if stepped.Sub(now) != 0 || stepped.Round(0).Sub(now.Round(0)) != by {
		t.Fatal("time.Time's layout has changed")
	}
	return stepped
}

func TestAStepOfTheWallClockMovesNothing(t *testing.T) {
	e := newEar(t)
	e.Play(e.playing(slow, 0))
	e.listen(time.Second)
	e.began = stepWallClock(t, e.began, time.Hour)
	e.listen(time.Second)
	e.requireInStep(t, exact)
}

func TestALateSpeakerIsFedEarlyAtOnce(t *testing.T) {
	e := newEar(t)
	e.Play(e.playing(slow, 0))
	e.listen(time.Second)
	for _, nudge := range []time.Duration{1 * ms, 180 * ms, -40 * ms} {
		e.SetLevels(Levels{Music: 1, Nudge: nudge})
		if e.listen(30 * ms); (e.ahead() - nudge).Abs() > exact {
			t.Errorf("with a nudge of %v the music is %v ahead", nudge, e.ahead())
		}
	}
}

func TestTheTrebleIsTheSameBetweenSamples(t *testing.T) {
	e := newEar(t)
	e.cardRate = 1.0005
	e.Play(e.playing(dial(15000, time.Second), 0))
	e.listen(500 * ms)
	for range 200 {
		if e.listen(ms); math.Abs(e.level()-1) > 0.01 {
			t.Fatalf("15 kHz came out at a level of %.3f", e.level())
		}
	}
}

// BenchmarkTracking reports how far the music strays from the timeline in an
// hour, when the card's crystal is off one way and room time the other.
func BenchmarkTracking(b *testing.B) {
	var worst time.Duration
	for b.Loop() {
		for _, ppm := range []float64{-100, 100} {
			e := newEar(b)
			e.kit.Store(&kit{loop: slow})
			e.cardRate = 1 + ppm/1e6
			e.follow(0, 1-ppm/1e6)
			for e.roomTime() < time.Hour {
				e.listen(1900 * ms)
				worst = max(worst, e.ahead().Abs())
			}
		}
	}
	b.ReportMetric(float64(worst)/float64(ms), "worst-ms")
	b.ReportMetric(200e-6*float64(time.Hour/ms), "uncorrected-ms")
}
