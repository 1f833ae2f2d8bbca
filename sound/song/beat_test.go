package song

import (
	"math"
	"slices"
	"testing"
	"time"

	"shoal/sound/internal/beat/beattest"
)

// perform returns the chart that is found for a piece, and when each of its beats truly was.
func perform(tb testing.TB, play beattest.Style, seconds float64, when func(beat float64) float64) (Chart, []float64) {
	sound, truth := beattest.Perform(play, seconds, when)
	file := wavFormat{rate: beattest.Rate, channels: 1, bits: 32, float: true}.file(seconds, func(t float64) [2]float64 {
		return [2]float64{sound[int(t*beattest.Rate+0.5)]}
	})
	return inspect(tb, file).Chart, truth
}

// onBeat returns the share of a chart's beats that are within 50 ms of a true
// one. A chart at double the tempo may also use the points midway between them.
func onBeat(chart Chart, truth []float64) float64 {
	if doubled(chart, truth) {
		for i, t := range truth[1:] {
			truth = append(truth, (truth[i]+t)/2)
		}
	}
	hits := 0
	for _, at := range chart.Beats {
		if slices.ContainsFunc(truth, func(t float64) bool { return math.Abs(t-at.Seconds()) <= 0.05 }) {
			hits++
		}
	}
	return float64(hits) / float64(len(chart.Beats))
}

func doubled(chart Chart, truth []float64) bool { return len(chart.Beats) > len(truth)*7/4 }

// tempoError forgives a double or a half.
func tempoError(got, want float64) float64 {
	return min(math.Abs(got/want-1), math.Abs(got/want/2-1), math.Abs(got/want*2-1))
}

func TestTheBeatIsFoundInEveryStyle(t *testing.T) {
	for name, play := range beattest.Styles {
		for _, bpm := range []float64{70, 103.3, 155, 170} {
			chart, truth := perform(t, play, 20, beattest.Steady(bpm))
			if share := onBeat(chart, truth); tempoError(chart.BPM, bpm) > 0.01 || share < 0.9 {
				t.Errorf("%s at %v: found %.2f, with %.2f on the beat", name, bpm, chart.BPM, share)
			}
		}
	}
}

func TestTheBeatFollowsABandThatRushesAndDrags(t *testing.T) {
	chart, truth := perform(t, beattest.Styles["rock"], 60, func(beat float64) float64 { return 0.2 + beat*0.55 + 0.3*math.Sin(beat/15) })
	if share := onBeat(chart, truth); share < 0.95 {
		t.Errorf("%.2f are on the beat", share)
	}
}

func TestTheBeatFollowsAChangeOfTempo(t *testing.T) {
	medley := func(before, after float64) func(float64) float64 {
		return func(beat float64) float64 { return 0.2 + min(beat, 64)*60/before + max(beat-64, 0)*60/after }
	}
	for name, when := range map[string]func(float64) float64{
		"a leap up":     medley(100, 132),
		"a step down":   medley(128, 120),
		"ever faster":   func(beat float64) float64 { return 0.2 + beat*0.6 - beat*beat/2000 },
		"after a pause": func(beat float64) float64 { return 0.2 + beat*0.5 + 1.2*min(max(beat-63, 0), 1) },
		"by hand":       func(beat float64) float64 { return 0.2 + beat*0.5 + 0.04*math.Sin(beat/3) + 0.1*math.Sin(beat/8) },
	} {
		for _, style := range []string{"rock", "piano"} {
			if chart, truth := perform(t, beattest.Styles[style], 64, when); onBeat(chart, truth) < 0.93 {
				t.Errorf("%s, %s: %.2f are on the beat", style, name, onBeat(chart, truth))
			}
		}
	}
}

func TestAPieceMayBeginOffTheBeat(t *testing.T) {
	chart, truth := perform(t, func(s *beattest.Studio, n int, at func(float64) float64) {
		if n == 0 {
			s.Snare(at(0.5))
		} else {
			beattest.Styles["rock"](s, n, at)
		}
	}, 20, beattest.Steady(112))
	if share := onBeat(chart, truth); share < 0.9 {
		t.Errorf("%.2f are on the beat", share)
	}
}

func TestALongMixKeepsItsBeatFromPassageToPassage(t *testing.T) {
	chart, truth := perform(t, beattest.Styles["clicks"], 360, beattest.Steady(126))
	if share := onBeat(chart, truth); share < 0.995 || len(chart.Beats) != len(truth) {
		t.Errorf("%.3f are on the beat, of %d for %d", share, len(chart.Beats), len(truth))
	}
	checkWhole(t, chart)
}

func TestBarsBeginWhereTheChordsChange(t *testing.T) {
	for name, metre := range map[string]int{"rock": 4, "ska": 4, "piano": 4, "syncopated": 4, "waltz": 3} {
		const pickup = 2 // beats before the first bar
		chart, truth := perform(t, func(s *beattest.Studio, n int, at func(float64) float64) {
			beattest.Styles[name](s, n+4*metre-pickup, at)
		}, 30, beattest.Steady(116))
		var firsts []float64
		for n := pickup; n < len(truth); n += metre {
			firsts = append(firsts, truth[n])
		}
		var bars Chart
		for _, beat := range chart.Downbeats {
			bars.Beats = append(bars.Beats, chart.Beats[beat])
		}
		if share := onBeat(bars, firsts); share < 0.9 || len(bars.Beats) != len(firsts) {
			t.Errorf("%s: %.2f of %d bars begin on one of the %d downbeats", name, share, len(bars.Beats), len(firsts))
		}
	}
}

func TestEachChorusIsFoundAtItsFirstBeat(t *testing.T) {
	chart, _ := perform(t, func(s *beattest.Studio, n int, at func(float64) float64) {
		if beattest.Styles["piano"](s, n, at); n/32%2 == 1 {
			beattest.Styles["rock"](s, n, at)
		}
	}, 64, beattest.Steady(120))
	var choruses []int
	for i, section := range chart.Sections {
		if chart.IsChorus(i) {
			choruses = append(choruses, section.Beat)
		}
	}
	if len(chart.Sections) != 4 || !slices.Equal(choruses, []int{32, 96}) {
		t.Errorf("the sections are %v", chart.Sections)
	}
}

func TestASongWithNoPulseGetsACalmOne(t *testing.T) {
	for name, play := range map[string]beattest.Style{
		"silence": func(*beattest.Studio, int, func(float64) float64) {},
		"noise": func(s *beattest.Studio, _ int, _ func(float64) float64) {
			s.Note(0, 30, 0.1, func(float64) float64 { return s.Random.NormFloat64() })
		},
		"a held chord": func(s *beattest.Studio, _ int, _ func(float64) float64) { s.Pluck(0, 30, 0.3, 1, 0, 4, 7, 11) },
		"wind chimes": func(s *beattest.Studio, _ int, _ func(float64) float64) {
			for range 80 {
				s.Pluck(30*s.Random.Float64(), 1, 0.1, 0.003, 24+s.Random.IntN(12))
			}
		},
		"one knock": func(s *beattest.Studio, _ int, _ func(float64) float64) { s.Kick(10) },
	} {
		if chart, _ := perform(t, play, 30, beattest.Steady(1)); !slices.Equal(chart.Beats, Calm(30*time.Second).Beats) {
			t.Errorf("%s was given %.1f beats a minute", name, chart.BPM)
		}
	}
}

func TestAChorusHasMoreEnergyThanAVerse(t *testing.T) {
	chart, _ := perform(t, func(s *beattest.Studio, n int, at func(float64) float64) {
		if beattest.Styles["piano"](s, n, at); n >= 30 {
			beattest.Styles["rock"](s, n, at)
		}
	}, 30, beattest.Steady(120))
	quarter := len(chart.Energy) / 4
	if verse, chorus := chart.Energy[quarter], chart.Energy[3*quarter]; verse > 0.2 || chorus < 0.8 {
		t.Errorf("the verse has %.2f and the chorus %.2f", verse, chorus)
	}
}

// BenchmarkTempo plays each style for 40 s at 21 tempos from 70 to 170. A
// piece is right if its tempo is within 1% and nine beats in ten are on the beat.
func BenchmarkTempo(b *testing.B) {
	for name, play := range beattest.Styles {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var right, doubles, pieces, worstTempo, worstShare float64 = 0, 0, 0, 0, 1
				for bpm := 70.0; bpm <= 170; bpm += 5 {
					chart, truth := perform(b, play, 40, beattest.Steady(bpm))
					off, share := tempoError(chart.BPM, bpm), onBeat(chart, truth)
					if pieces++; off <= 0.01 && share >= 0.9 {
						right++
					} else {
						b.Logf("at %v: found %.2f, with %.2f on the beat", bpm, chart.BPM, share)
					}
					if doubled(chart, truth) {
						doubles++
					}
					worstTempo, worstShare = max(worstTempo, off), min(worstShare, share)
				}
				b.ReportMetric(100*right/pieces, "%-right")
				b.ReportMetric(100*doubles/pieces, "%-doubled")
				b.ReportMetric(100*worstTempo, "worst-%-tempo-error")
				b.ReportMetric(100*worstShare, "worst-%-on-beat")
			}
		})
	}
}
