// Package beattest makes music whose beats are known, and a room to play it in, for tests of the beat finders.
package beattest

import (
	"math"
	"math/rand/v2"
)

// A Studio records a mono piece, one note at a time.
type Studio struct {
	track  Sound
	Random *rand.Rand
	slop   float64 // how early or late a note may be, in seconds
}

// Rate is the number of samples in a second of Sound.
const Rate = 11025

// Note adds a wave, at about that time and level.
func (s *Studio) Note(at, seconds, level float64, wave func(t float64) float64) {
	start := int((at + s.slop*(2*s.Random.Float64()-1)) * Rate)
	level *= 0.85 + 0.3*s.Random.Float64()
	for i := max(start, 0); i < min(start+int(seconds*Rate), len(s.track)); i++ {
		t := float64(i-start) / Rate
		s.track[i] += level * wave(t) * min((seconds-t)*50, 1)
	}
}

// Kick plays a bass drum.
func (s *Studio) Kick(at float64) {
	s.Note(at, 0.2, 0.5, func(t float64) float64 { return math.Sin(2*math.Pi*(50*t-3*math.Exp(-40*t)+3)) * math.Exp(-16*t) })
}

func (s *Studio) hiss(at, level, decay float64) {
	last := 0.0
	s.Note(at, 4/decay, level, func(t float64) float64 {
		before := last
		last = s.Random.NormFloat64()
		return (last - before*min(decay/60, 1)) * math.Exp(-decay*t) // the shorter, the brighter
	})
}

// Snare plays a snare drum.
func (s *Studio) Snare(at float64) { s.hiss(at, 0.15, 24) }

func (s *Studio) hat(at float64) { s.hiss(at, 0.04, 70) }

// Pluck plays semitones above A2, with an attack of that many seconds.
func (s *Studio) Pluck(at, seconds, level, attack float64, semitones ...int) {
	for _, n := range semitones {
		hertz := 110 * math.Exp2(float64(n)/12)
		s.Note(at, seconds, level, func(t float64) float64 {
			sin, cos := math.Sincos(2 * math.Pi * hertz * t)
			return sin * (1 + cos + cos*cos) * min(t/attack, 1) / (1 + 6*t)
		})
	}
}

// A Style plays beat n of a piece. at(0.5) is the time halfway to the next.
type Style func(s *Studio, n int, at func(float64) float64)

func root(n int) int { return [...]int{0, 5, 3, 7}[n/4%4] }

func triad(n int) []int { return []int{12 + root(n), 15 + root(n), 19 + root(n)} }

func backbeat(s *Studio, n int, at func(float64) float64) {
	if n%2 == 0 {
		s.Kick(at(0))
	} else {
		s.Snare(at(0))
	}
}

// Styles are kinds of music, by name. Several are made to mislead.
var Styles = map[string]Style{
	"clicks": func(s *Studio, _ int, at func(float64) float64) { s.hiss(at(0), 0.2, 300) },
	"rock": func(s *Studio, n int, at func(float64) float64) {
		backbeat(s, n, at)
		for _, x := range []float64{0, 0.5} {
			s.hat(at(x))
			s.Pluck(at(x), 0.17, 0.1, 0.005, root(n)-12, root(n)+7)
		}
	},
	"off-beat bass": func(s *Studio, n int, at func(float64) float64) {
		s.Kick(at(0))
		if n%2 == 1 {
			s.Snare(at(0))
		}
		s.hiss(at(0.5), 0.04, 40)
		s.Pluck(at(0.5), 0.17, 0.2, 0.005, root(n)-12)
	},
	"swing": func(s *Studio, n int, at func(float64) float64) {
		s.slop = 0.012
		s.hiss(at(0), 0.03, 12)
		s.Pluck(at(0), 0.33, 0.15, 0.01, s.Random.IntN(12)-12)
		if n%2 == 1 {
			s.hiss(at(2.0/3), 0.03, 12)
		}
		if s.Random.IntN(3) == 0 {
			s.Pluck(at(2.0/3), 0.3, 0.05, 0.005, triad(n)...)
		}
	},
	"syncopated": func(s *Studio, n int, at func(float64) float64) {
		backbeat(s, n, at)
		for i := range 4 {
			s.hat(at(float64(i) / 4))
			if (4*n+i)%8%3 == 0 { // three, three and two
				s.Pluck(at(float64(i)/4), 0.15, 0.06, 0.005, append(triad(n), root(n)-12)...)
			}
		}
	},
	"piano": func(s *Studio, n int, at func(float64) float64) {
		s.slop = 0.015
		s.Pluck(at(0), 0.8, 0.1, 0.005, root(n), triad(n)[n%3])
		if s.Random.IntN(3) > 0 {
			s.Pluck(at(0.5), 0.5, 0.08, 0.005, 12+triad(n)[s.Random.IntN(3)])
		}
	},
	"strings": func(s *Studio, n int, at func(float64) float64) {
		s.Pluck(at(0), at(1)-at(0)+0.05, 0.1, 0.06, root(n), 12+triad(n)[n%3])
	},
	"waltz": func(s *Studio, n int, at func(float64) float64) {
		if s.slop = 0.01; n%3 == 0 {
			s.Pluck(at(0), 0.9, 0.25, 0.005, root(n*4/3)-12, 24+root(n))
		} else {
			s.Pluck(at(0), 0.25, 0.06, 0.005, triad(n*4/3)...)
		}
	},
	"shuffle": func(s *Studio, n int, at func(float64) float64) {
		backbeat(s, n, at)
		for i := range 3 {
			s.hat(at(float64(i) / 3))
		}
		s.Pluck(at(0), 0.2, 0.1, 0.005, root(n)-12, root(n)+7)
		s.Pluck(at(2.0/3), 0.1, 0.08, 0.005, root(n)-12, root(n)+7)
	},
	"breakbeat": func(s *Studio, n int, at func(float64) float64) {
		for i, drum := range [...]string{"k.k.", "s..s", ".sk.", "s..k"}[n%4] {
			switch t := at(float64(i) / 4); {
			case drum == 'k':
				s.Kick(t)
			case drum == 's' && i == 0:
				s.Snare(t)
			case drum == 's':
				s.hiss(t, 0.06, 30)
			}
		}
		s.hat(at(0))
		s.hat(at(0.5))
	},
	"ska": func(s *Studio, n int, at func(float64) float64) { // all that is loud is off the beat
		s.Pluck(at(0), at(1)-at(0), 0.08, 0.02, root(n)-12, root(n))
		s.Pluck(at(0.5), 0.08, 0.15, 0.003, triad(n)...)
		s.hiss(at(0.5), 0.08, 40)
		if n%4 == 2 {
			s.Kick(at(0))
		}
	},
	"house": func(s *Studio, n int, at func(float64) float64) { // one chord, and a loud hat off the beat
		s.Kick(at(0))
		if n%2 == 1 {
			s.hiss(at(0), 0.06, 30)
		}
		s.hiss(at(0.5), 0.12, 40)
		s.Pluck(at(0.5), 0.15, 0.08, 0.005, triad(0)...)
	},
	"with a break": func(s *Studio, n int, at func(float64) float64) {
		if n/8%4 == 2 {
			s.Pluck(at(0.5), 0.2, 0.08, 0.005, triad(n)...)
			return
		}
		backbeat(s, n, at)
		s.hat(at(0.5))
	},
}

// Perform plays a style for that many seconds, with beat n at when(n). It also returns the times of the beats.
func Perform(play Style, seconds float64, when func(beat float64) float64) (sound Sound, beats []float64) {
	s := &Studio{track: Silence(seconds), Random: rand.New(rand.NewPCG(1, 2))}
	for n := 0; when(float64(n)) < seconds; n++ {
		beats = append(beats, when(float64(n)))
		play(s, n, func(x float64) float64 { return when(float64(n) + x) })
	}
	return s.track, beats
}

// Steady is an even tempo, for Perform.
func Steady(bpm float64) func(float64) float64 {
	return func(beat float64) float64 { return 0.137 + beat*60/bpm }
}
