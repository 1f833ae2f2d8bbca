package sound

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"shoal/sound/song"
)

// streamOf gives a song's samples, but only as far as they have arrived.
func streamOf(s *clip, arrived *atomic.Int64) *song.Stream {
	return song.NewStream(int64(len(s.samples)/2), func(_ context.Context, out []int16, first int64) error {
		if arrived != nil && first >= arrived.Load() {
			return song.ErrNotArrived
		}
		copy(out, s.samples[2*first:])
		return nil
	})
}

// listenLive lets a stream's goroutine keep up, in virtual time.
func (e *ear) listenLive(length time.Duration) (all heard) {
	for ; length > 0; length -= 50 * ms {
		h := e.listen(50 * ms)
		all = heard{max(all.peak, h.peak), max(all.click, h.click)}
		time.Sleep(50 * ms)
	}
	return all
}

func TestAStreamPlaysInStepFromTheMiddleOfASong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, s := newEar(t), streamOf(slow, nil)
		defer s.Close()
		e.Play(Programme{Stream: s, From: 12250 * ms, Starts: 1250 * ms, Ends: 15 * time.Second})
		if h := e.listenLive(1200 * ms); h.peak != 0 {
			t.Errorf("it is heard before its start, at %v", h.peak)
		}
		for range 6 {
			e.listenLive(1700 * ms)
			e.requireInStep(t, exact)
		}
	})
}

func TestAStreamThatRunsDryFadesOutAndBackWithoutAClick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var arrived atomic.Int64
		arrived.Store(3 * song.Rate)
		e, s := newEar(t), streamOf(tone, &arrived)
		defer s.Close()
		synctest.Wait()
		e.Play(Programme{Stream: s, Ends: time.Minute})
		e.listenLive(time.Second)
		if e.listenLive(3*time.Second).smooth(t, "as it ran dry"); e.level() != 0 {
			t.Errorf("it plays on at %v", e.level())
		}
		arrived.Store(math.MaxInt64)
		if e.listenLive(2*time.Second).smooth(t, "as it came back"); e.level() < 0.99 {
			t.Errorf("it came back to %v", e.level())
		}
	})
}

func TestOneSpeakerOfAPairPlaysOnlyItsSide(t *testing.T) {
	for speaker, side := range map[Speaker]int{LeftSpeaker: 0, RightSpeaker: 1} {
		one, both := newEar(t), newEar(t)
		for _, e := range []*ear{one, both} {
			e.Play(e.playing(tone, 0))
			e.listen(100 * ms)
		}
		one.SetLevels(Levels{Music: 1, Speaker: speaker})
		one.listen(101*ms).smooth(t, "on choosing a side")
		both.listen(101 * ms)
		if got, want := one.last[0], both.last[0][side]; math.Abs(got[0]-want) > 1e-6 || math.Abs(got[1]-want) > 1e-6 {
			t.Errorf("speaker %s plays %v, not %v on both sides", speaker, got, want)
		}
	}
}

func TestABuiltInSongSoundsTheSameFromAnyPoint(t *testing.T) {
	b := Builtins()[0]
	whole, err := b.Render(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		s := b.Open()
		defer s.Close()
		for _, second := range []int{0, 3, 70, 20} {
			s.Cue(time.Duration(second) * time.Second)
			synctest.Wait()
			got, want := make([]int16, 2*song.Rate), whole[2*song.Rate*second:][:2*song.Rate]
			s.Peek(got, int64(second*song.Rate))
			for i := range got {
				got[i] = max(got[i]-want[i], want[i]-got[i])
			}
			if worst := slices.Max(got); worst > 30 || second < 5 && worst > 0 {
				t.Errorf("at %d s it is out by %d in %d", second, worst, slices.Max(want))
			}
		}
	})
}
