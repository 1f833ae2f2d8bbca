package song

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// A studio records a mono piece, one note at a time.
type studio struct {
	track  []float64
	random *rand.Rand
	slop   float64 // how early or late a note may be, in seconds
}

const studioRate = 11025

func (s *studio) note(at, seconds, level float64, wave func(t float64) float64) {
	start := int((at + s.slop*(2*s.random.Float64()-1)) * studioRate)
	level *= 0.85 + 0.3*s.random.Float64()
	for i := max(start, 0); i < min(start+int(seconds*studioRate), len(s.track)); i++ {
		t := float64(i-start) / studioRate
		s.track[i] += level * wave(t) * min((seconds-t)*50, 1)
	}
}

func (s *studio) kick(at float64) {
	s.note(at, 0.2, 0.5, func(t float64) float64 { return math.Sin(2*math.Pi*(50*t-3*math.Exp(-40*t)+3)) * math.Exp(-16*t) })
}

func (s *studio) hiss(at, level, decay float64) {
	last := 0.0
	s.note(at, 4/decay, level, func(t float64) float64 {
		before := last
		last = s.random.NormFloat64()
		return (last - before*min(decay/60, 1)) * math.Exp(-decay*t) // the shorter, the brighter
	})
}

func (s *studio) snare(at float64) { s.hiss(at, 0.15, 24) }
func (s *studio) hat(at float64)   { s.hiss(at, 0.04, 70) }

// pluck plays semitones above A2, with an attack of that many seconds.
func (s *studio) pluck(at, seconds, level, attack float64, semitones ...int) {
	for _, n := range semitones {
		hertz := 110 * math.Exp2(float64(n)/12)
		s.note(at, seconds, level, func(t float64) float64 {
			sin, cos := math.Sincos(2 * math.Pi * hertz * t)
			return sin * (1 + cos + cos*cos) * min(t/attack, 1) / (1 + 6*t)
		})
	}
}

// A style plays beat n of a piece. at(0.5) is the time halfway to the next.
type style func(s *studio, n int, at func(float64) float64)

func root(n int) int { return [...]int{0, 5, 3, 7}[n/4%4] }

func triad(n int) []int { return []int{12 + root(n), 15 + root(n), 19 + root(n)} }

func backbeat(s *studio, n int, at func(float64) float64) {
	if n%2 == 0 {
		s.kick(at(0))
	} else {
		s.snare(at(0))
	}
}

var styles = map[string]style{
	"clicks": func(s *studio, _ int, at func(float64) float64) { s.hiss(at(0), 0.2, 300) },
	"rock": func(s *studio, n int, at func(float64) float64) {
		backbeat(s, n, at)
		for _, x := range []float64{0, 0.5} {
			s.hat(at(x))
			s.pluck(at(x), 0.17, 0.1, 0.005, root(n)-12, root(n)+7)
		}
	},
	"off-beat bass": func(s *studio, n int, at func(float64) float64) {
		s.kick(at(0))
		if n%2 == 1 {
			s.snare(at(0))
		}
		s.hiss(at(0.5), 0.04, 40)
		s.pluck(at(0.5), 0.17, 0.2, 0.005, root(n)-12)
	},
	"swing": func(s *studio, n int, at func(float64) float64) {
		s.slop = 0.012
		s.hiss(at(0), 0.03, 12)
		s.pluck(at(0), 0.33, 0.15, 0.01, s.random.IntN(12)-12)
		if n%2 == 1 {
			s.hiss(at(2.0/3), 0.03, 12)
		}
		if s.random.IntN(3) == 0 {
			s.pluck(at(2.0/3), 0.3, 0.05, 0.005, triad(n)...)
		}
	},
	"syncopated": func(s *studio, n int, at func(float64) float64) {
		backbeat(s, n, at)
		for i := range 4 {
			s.hat(at(float64(i) / 4))
			if (4*n+i)%8%3 == 0 { // three, three and two
				s.pluck(at(float64(i)/4), 0.15, 0.06, 0.005, append(triad(n), root(n)-12)...)
			}
		}
	},
	"piano": func(s *studio, n int, at func(float64) float64) {
		s.slop = 0.015
		s.pluck(at(0), 0.8, 0.1, 0.005, root(n), triad(n)[n%3])
		if s.random.IntN(3) > 0 {
			s.pluck(at(0.5), 0.5, 0.08, 0.005, 12+triad(n)[s.random.IntN(3)])
		}
	},
	"strings": func(s *studio, n int, at func(float64) float64) {
		s.pluck(at(0), at(1)-at(0)+0.05, 0.1, 0.06, root(n), 12+triad(n)[n%3])
	},
	"waltz": func(s *studio, n int, at func(float64) float64) {
		if s.slop = 0.01; n%3 == 0 {
			s.pluck(at(0), 0.9, 0.25, 0.005, root(n*4/3)-12, 24+root(n))
		} else {
			s.pluck(at(0), 0.25, 0.06, 0.005, triad(n*4/3)...)
		}
	},
	"shuffle": func(s *studio, n int, at func(float64) float64) {
		backbeat(s, n, at)
		for i := range 3 {
			s.hat(at(float64(i) / 3))
		}
		s.pluck(at(0), 0.2, 0.1, 0.005, root(n)-12, root(n)+7)
		s.pluck(at(2.0/3), 0.1, 0.08, 0.005, root(n)-12, root(n)+7)
	},
	"breakbeat": func(s *studio, n int, at func(float64) float64) {
		for i, drum := range [...]string{"k.k.", "s..s", ".sk.", "s..k"}[n%4] {
			switch t := at(float64(i) / 4); {
			case drum == 'k':
				s.kick(t)
			case drum == 's' && i == 0:
				s.snare(t)
			case drum == 's':
				s.hiss(t, 0.06, 30)
			}
		}
		s.hat(at(0))
		s.hat(at(0.5))
	},
	"ska": func(s *studio, n int, at func(float64) float64) { // all that is loud is off the beat
		s.pluck(at(0), at(1)-at(0), 0.08, 0.02, root(n)-12, root(n))
		s.pluck(at(0.5), 0.08, 0.15, 0.003, triad(n)...)
		s.hiss(at(0.5), 0.08, 40)
		if n%4 == 2 {
			s.kick(at(0))
		}
	},
	"house": func(s *studio, n int, at func(float64) float64) { // one chord, and a loud hat off the beat
		s.kick(at(0))
		if n%2 == 1 {
			s.hiss(at(0), 0.06, 30)
		}
		s.hiss(at(0.5), 0.12, 40)
		s.pluck(at(0.5), 0.15, 0.08, 0.005, triad(0)...)
	},
	"with a break": func(s *studio, n int, at func(float64) float64) {
		if n/8%4 == 2 {
			s.pluck(at(0.5), 0.2, 0.08, 0.005, triad(n)...)
			return
		}
		backbeat(s, n, at)
		s.hat(at(0.5))
	},
}

// perform returns the chart that is found for a piece, and when each of its beats truly was.
func perform(tb testing.TB, play style, seconds float64, when func(beat float64) float64) (Chart, []float64) {
	s := &studio{track: make([]float64, int(seconds*studioRate)), random: rand.New(rand.NewPCG(1, 2))}
	var truth []float64
	for n := 0; when(float64(n)) < seconds; n++ {
		truth = append(truth, when(float64(n)))
		play(s, n, func(x float64) float64 { return when(float64(n) + x) })
	}
	file := wavFormat{rate: studioRate, channels: 1, bits: 32, float: true}.file(seconds, func(t float64) [2]float64 {
		return [2]float64{s.track[int(t*studioRate+0.5)]}
	})
	return inspect(tb, file).Chart, truth
}

func steady(bpm float64) func(float64) float64 {
	return func(beat float64) float64 { return 0.137 + beat*60/bpm }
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
	for name, play := range styles {
		for _, bpm := range []float64{70, 103.3, 155, 170} {
			chart, truth := perform(t, play, 20, steady(bpm))
			if share := onBeat(chart, truth); tempoError(chart.BPM, bpm) > 0.01 || share < 0.9 {
				t.Errorf("%s at %v: found %.2f, with %.2f on the beat", name, bpm, chart.BPM, share)
			}
		}
	}
}

func TestTheBeatFollowsABandThatRushesAndDrags(t *testing.T) {
	chart, truth := perform(t, styles["rock"], 60, func(beat float64) float64 { return 0.2 + beat*0.55 + 0.3*math.Sin(beat/15) })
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
			if chart, truth := perform(t, styles[style], 64, when); onBeat(chart, truth) < 0.93 {
				t.Errorf("%s, %s: %.2f are on the beat", style, name, onBeat(chart, truth))
			}
		}
	}
}

func TestAPieceMayBeginOffTheBeat(t *testing.T) {
	chart, truth := perform(t, func(s *studio, n int, at func(float64) float64) {
		if n == 0 {
			s.snare(at(0.5))
		} else {
			styles["rock"](s, n, at)
		}
	}, 20, steady(112))
	if share := onBeat(chart, truth); share < 0.9 {
		t.Errorf("%.2f are on the beat", share)
	}
}

func TestALongMixKeepsItsBeatFromPassageToPassage(t *testing.T) {
	chart, truth := perform(t, styles["clicks"], 360, steady(126))
	if share := onBeat(chart, truth); share < 0.995 || len(chart.Beats) != len(truth) {
		t.Errorf("%.3f are on the beat, of %d for %d", share, len(chart.Beats), len(truth))
	}
	checkWhole(t, chart)
}

func TestBarsBeginWhereTheChordsChange(t *testing.T) {
	for name, metre := range map[string]int{"rock": 4, "ska": 4, "piano": 4, "syncopated": 4, "waltz": 3} {
		const pickup = 2 // beats before the first bar
		chart, truth := perform(t, func(s *studio, n int, at func(float64) float64) { styles[name](s, n+4*metre-pickup, at) }, 30, steady(116))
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
	chart, _ := perform(t, func(s *studio, n int, at func(float64) float64) {
		if styles["piano"](s, n, at); n/32%2 == 1 {
			styles["rock"](s, n, at)
		}
	}, 64, steady(120))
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
	for name, play := range map[string]style{
		"silence": func(*studio, int, func(float64) float64) {},
		"noise": func(s *studio, _ int, _ func(float64) float64) {
			s.note(0, 30, 0.1, func(float64) float64 { return s.random.NormFloat64() })
		},
		"a held chord": func(s *studio, _ int, _ func(float64) float64) { s.pluck(0, 30, 0.3, 1, 0, 4, 7, 11) },
		"wind chimes": func(s *studio, _ int, _ func(float64) float64) {
			for range 80 {
				s.pluck(30*s.random.Float64(), 1, 0.1, 0.003, 24+s.random.IntN(12))
			}
		},
		"one knock": func(s *studio, _ int, _ func(float64) float64) { s.kick(10) },
	} {
		if chart, _ := perform(t, play, 30, steady(1)); !slices.Equal(chart.Beats, Calm(30*time.Second).Beats) {
			t.Errorf("%s was given %.1f beats a minute", name, chart.BPM)
		}
	}
}

func TestAChorusHasMoreEnergyThanAVerse(t *testing.T) {
	chart, _ := perform(t, func(s *studio, n int, at func(float64) float64) {
		if styles["piano"](s, n, at); n >= 30 {
			styles["rock"](s, n, at)
		}
	}, 30, steady(120))
	quarter := len(chart.Energy) / 4
	if verse, chorus := chart.Energy[quarter], chart.Energy[3*quarter]; verse > 0.2 || chorus < 0.8 {
		t.Errorf("the verse has %.2f and the chorus %.2f", verse, chorus)
	}
}

// BenchmarkTempo plays each style for 40 s at 21 tempos from 70 to 170. A
// piece is right if its tempo is within 1% and nine beats in ten are on the beat.
func BenchmarkTempo(b *testing.B) {
	for name, play := range styles {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var right, doubles, pieces, worstTempo, worstShare float64 = 0, 0, 0, 0, 1
				for bpm := 70.0; bpm <= 170; bpm += 5 {
					chart, truth := perform(b, play, 40, steady(bpm))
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
