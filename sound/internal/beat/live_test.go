package beat

import (
	"maps"
	"math"
	"slices"
	"testing"

	"shoal/sound/internal/beat/beattest"
)

// A session is a Live, and all that it has announced.
type session struct {
	*Live
	tb    testing.TB
	now   float64
	beats []Beat
}

func newSession(tb testing.TB) *session { return &session{Live: NewLive(beattest.Rate), tb: tb} }

// play feeds sounds in short packets, and checks the promises that hold for every beat.
func (s *session) play(sounds ...beattest.Sound) *session {
	s.tb.Helper()
	for packet := range slices.Chunk(slices.Concat(sounds...).Frames(beattest.Rate), beattest.Rate/100) {
		s.Write(packet)
		s.now += float64(len(packet)) / beattest.Rate
		for _, b := range s.Take() {
			if n := len(s.beats); b.At < s.now+0.5 || n > 0 && b.At-s.beats[n-1].At < quickestBeat-1e-9 || !(b.Energy >= 0 && b.Energy <= 1) {
				s.tb.Fatalf("at %.2f came %+v, after %+v", s.now, b, s.beats[max(n-1, 0):])
			}
			s.beats = append(s.beats, b)
		}
	}
	return s
}

func (s *session) times(from float64) (times []float64) {
	for _, b := range s.beats {
		if b.At >= from {
			times = append(times, b.At)
		}
	}
	return times
}

func (s *session) want(state State, track int, when string) {
	s.tb.Helper()
	if s.State() != state || s.Track() != track {
		s.tb.Fatalf("%s, the state is %d in track %d, not %d in %d", when, s.State(), s.Track(), state, track)
	}
}

func music(style string, bpm, seconds float64) beattest.Sound {
	sound, _ := beattest.Perform(beattest.Styles[style], seconds, beattest.Steady(bpm))
	return sound
}

func TestTheLiveBeatIsSteadyWithinFiveSeconds(t *testing.T) {
	for style, bpm := range map[string]float64{"rock": 118, "off-beat bass": 128, "swing": 132, "syncopated": 100, "piano": 92, "waltz": 140, "shuffle": 110} {
		sound, truth := beattest.Perform(beattest.Styles[style], 12, beattest.Steady(bpm))
		if score := beattest.Score(truth, newSession(t).play(sound).times(0)); score < 0.95 {
			t.Errorf("%s scores %.2f", style, score)
		}
	}
}

func TestTheLiveBeatIsHeardThroughEchoAndChatter(t *testing.T) {
	sound, truth := beattest.Perform(beattest.Styles["rock"], 20, beattest.Steady(112))
	if score := beattest.Score(truth, newSession(t).play(sound.InRoom()).times(0)); score < 0.9 {
		t.Errorf("it scores %.2f", score)
	}
}

func TestTheLiveBeatFollowsABandThatRushes(t *testing.T) {
	sound, truth := beattest.Perform(beattest.Styles["rock"], 40, func(beat float64) float64 { return 0.2 + beat*0.55 - beat*beat/2500 })
	s := newSession(t).play(sound)
	if score := beattest.Score(truth, s.times(0)); score < 0.95 {
		t.Errorf("it scores %.2f", score)
	}
	s.want(Playing, 1, "after it")
}

func TestTheLiveBeatJumpsOnlyAtABarLine(t *testing.T) {
	// The band drops half a beat, and later changes its tempo.
	sound, truth := beattest.Perform(beattest.Styles["rock"], 50, func(beat float64) float64 {
		return 0.2 + beat*0.5 + 0.25*min(max(beat-21, 0), 1) + 0.13*max(beat-50, 0)
	})
	s := newSession(t).play(sound)
	beats := slices.DeleteFunc(slices.Clone(s.beats), func(b Beat) bool { return b.Calm })
	for i := 2; i < len(beats); i++ {
		bend := (beats[i].At - beats[i-1].At) / (beats[i-1].At - beats[i-2].At)
		if math.Abs(bend-1) > 0.0801 && !beats[i].Downbeat && !beats[i-1].Downbeat {
			t.Errorf("the gap before %+v is %.2f of the last", beats[i], bend)
		}
	}
	if score := beattest.Score(truth[len(truth)-12:], s.times(truth[len(truth)-12]-0.1)); score < 0.95 {
		t.Errorf("in the end it scores %.2f", score)
	}
}

func TestLiveBarsBeginWhereTheChordsChange(t *testing.T) {
	for style, metre := range map[string]float64{"rock": 4, "waltz": 3} {
		s := newSession(t).play(music(style, 120, 24))
		for _, b := range s.beats[len(s.beats)-16:] {
			if beat := math.Round((b.At - 0.137) * 2); b.Downbeat != (math.Mod(beat, metre) == 0) {
				t.Errorf("%s: beat %v is %+v", style, beat, b)
			}
		}
	}
}

func TestWhatIsNotMusicGetsACalmPulse(t *testing.T) {
	hum, _ := beattest.Perform(func(s *beattest.Studio, _ int, _ func(float64) float64) {
		s.Note(0, 20, 0.01, func(t float64) float64 {
			return math.Sin(2*math.Pi*100*t) + math.Sin(2*math.Pi*350*t) + 0.1*s.Random.NormFloat64()
		})
	}, 20, beattest.Steady(1))
	for name, sound := range map[string]beattest.Sound{"silence": beattest.Silence(20), "speech": beattest.Speech(20, 1), "a hum": hum} {
		s := newSession(t).play(sound)
		s.want(Calm, 0, "after "+name)
		if times := s.times(0); len(times) != 20 || math.Abs(times[19]-times[0]-19) > 1e-6 {
			t.Errorf("%s has beats at %.2f", name, times)
		}
	}
}

func TestAPauseIsNotTheEndOfATrack(t *testing.T) {
	sound, truth := beattest.Perform(beattest.Styles["rock"], 22, beattest.Steady(120))
	s := newSession(t).play(sound.Between(0, 10), beattest.Silence(0.9))
	s.want(Playing, 1, "in a rest")
	s.play(beattest.Silence(2.4)).want(Paused, 1, "in a pause")
	s.play(sound.Between(10, 22)).want(Playing, 1, "after it")
	for i := range truth {
		truth[i] += 3.3
	}
	if score := beattest.Score(truth[30:], s.times(truth[30]-0.1)); score < 0.95 {
		t.Errorf("after the pause it scores %.2f", score)
	}
}

func TestAPauseLastsThroughTheHissOfAQuietRoom(t *testing.T) {
	hiss, _ := beattest.Perform(func(s *beattest.Studio, _ int, _ func(float64) float64) {
		s.Note(0, 14, 0.0005, func(float64) float64 { return s.Random.NormFloat64() })
	}, 14, beattest.Steady(1))
	s := newSession(t).play(music("rock", 120, 8), hiss)
	s.want(Paused, 1, "in the quiet")
	s.play(beattest.Speech(14, 1)).want(Calm, 1, "once somebody talks")
}

func TestTheEndOfATrackIsNoticed(t *testing.T) {
	s := newSession(t).play(music("rock", 120, 16).Faded(6), beattest.Silence(1))
	s.want(Calm, 1, "after a fade-out")
	s.play(music("rock", 120, 8)).want(Playing, 2, "after a gap")
	s.play(beattest.Silence(2), music("piano", 97, 15)).want(Playing, 3, "after a skip")
	s.play(music("syncopated", 140, 15)).want(Playing, 4, "after a change with no gap")
	s.play(beattest.Speech(25, 1)).want(Calm, 4, "once the news is on")
}

func TestALiveChorusIsNoticedWithinTwoBars(t *testing.T) {
	sound, _ := beattest.Perform(func(s *beattest.Studio, n int, at func(float64) float64) {
		if beattest.Styles["piano"](s, n, at); n >= 48 {
			beattest.Styles["rock"](s, n, at)
		}
	}, 36, beattest.Steady(120))
	s := newSession(t).play(sound)
	s.want(Playing, 1, "in the chorus")
	choruses := slices.DeleteFunc(slices.Clone(s.beats), func(b Beat) bool { return !b.Chorus })
	if len(choruses) != 1 || choruses[0].At < 24 || choruses[0].At > 28.2 {
		t.Errorf("the choruses are %+v", choruses)
	}
}

func TestTheLeaderHalvesAndDoublesTheLiveBeat(t *testing.T) {
	sound, s := music("rock", 110, 32), newSession(t)
	s.play(sound.Between(0, 8))
	for i, step := range []struct{ by, bpm float64 }{{2, 220}, {2, 220}, {0.5, 110}, {0.5, 55}} {
		s.ScaleTempo(step.by)
		from := 8 + 6*float64(i)
		times := s.play(sound.Between(from, from+6)).times(from + 2)
		if _, gap := FitLine(times); math.Abs(60/gap/step.bpm-1) > 0.01 || math.Abs(s.BPM()/step.bpm-1) > 0.01 {
			t.Errorf("step %d: the beats come %.1f a minute, and it says %.1f", i, 60/gap, s.BPM())
		}
	}
}

func TestTappingMovesTheLiveBeatForGood(t *testing.T) {
	// All that is loud in ska is off the beat, and the finder alone follows that.
	sound, truth := beattest.Perform(beattest.Styles["ska"], 30, beattest.Steady(120))
	offBeats := slices.Clone(truth)
	for i := range offBeats {
		offBeats[i] += 0.25
	}
	for _, meant := range [][]float64{truth, offBeats} {
		s := newSession(t).play(sound.Between(0, 10))
		s.Tap([]float64{meant[16] + 0.02, meant[17] - 0.015, meant[18] + 0.03, meant[19]})
		times := s.play(sound.Between(10, 30)).times(meant[24] - 0.1)
		if len(times) < 35 || slices.ContainsFunc(times, func(at float64) bool { return math.Abs(math.Remainder(at-meant[0], 0.5)) > 0.05 }) {
			t.Errorf("taps in step with %.2f gave %.2f", meant[0], times)
		}
	}
}

// BenchmarkLive plays each style for 30 s at three tempos, as it is and in a made-up
// room. It reports the mean score of the announced beats, and the share of a core.
func BenchmarkLive(b *testing.B) {
	for _, place := range []string{"clean", "room"} {
		b.Run(place, func(b *testing.B) {
			var sounds [][][2]float32
			var truths [][]float64
			for _, style := range slices.Sorted(maps.Keys(beattest.Styles)) {
				for _, bpm := range []float64{88, 116, 144} {
					sound, truth := beattest.Perform(beattest.Styles[style], 30, beattest.Steady(bpm))
					if place == "room" {
						sound = sound.InRoom()
					}
					sounds, truths = append(sounds, sound.Frames(48000)), append(truths, truth)
				}
			}
			var score float64
			for b.Loop() {
				score = 0
				for i, sound := range sounds {
					replay := NewReplay(48000)
					replay.Write(sound)
					if pulse := replay.Pulse(); pulse != nil {
						score += beattest.Score(truths[i], pulse.Beats) / float64(len(sounds))
					}
				}
			}
			b.ReportMetric(score, "F")
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(30*len(sounds)*b.N), "%-core")
		})
	}
}
