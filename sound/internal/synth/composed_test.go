package synth

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

// eachSeed tries some songs of every style.
func eachSeed(t *testing.T, perStyle int, try func(t *testing.T, s Score)) {
	for seed := range uint64(perStyle * len(styles())) {
		s, style := Compose(seed)
		t.Run(fmt.Sprint(style, " ", seed), func(t *testing.T) { try(t, s) })
	}
}

// A sung note is one of a section's tune, which is its first part.
type sung struct {
	step
	pitch pitch
	over  chord
}

func tuneOf(t *testing.T, s Score, in section) (tune []sung) {
	t.Helper()
	steps, _ := parseLine(in.parts[0].line)
	changes, _ := parseLine(in.harmony)
	for _, step := range steps {
		over, err := (&performer{Score: s}).chordAt(changes, step.at)
		if err != nil {
			t.Fatal(err)
		}
		pitches, _, err := parseWord(step.word, over)
		if err != nil {
			t.Fatal(err)
		}
		tune = append(tune, sung{step, pitches[0], over})
	}
	return tune
}

// consonant reports whether the note is its chord's root, a third or the fifth.
func (n sung) consonant() bool { return slices.Contains([]pitch{0, 3, 4, 7}, (n.pitch-n.over[0])%12) }

func TestAComposedSongLastsTwoToThreeMinutesAndItsChorusReturns(t *testing.T) {
	eachSeed(t, 12, func(t *testing.T, s Score) {
		chart := s.Chart()
		if chart.Length < 2*time.Minute || chart.Length > 3*time.Minute {
			t.Errorf("it lasts %v", chart.Length)
		}
		var choruses []string
		for i, section := range s.form {
			if chart.IsChorus(i) {
				choruses = append(choruses, section.parts[0].line)
			}
		}
		if len(choruses) < 2 || len(slices.Compact(choruses)) != 1 {
			t.Errorf("its choruses are %q", choruses)
		}
		if top := slices.Index(chart.Energy, 1); chart.Energy[0] > 0.2 || top < len(chart.Energy)*2/3 {
			t.Errorf("it starts at %v, and peaks at beat %d of %d", chart.Energy[0], top, len(chart.Energy))
		}
	})
}

func TestAComposedTuneAgreesWithItsChords(t *testing.T) {
	eachSeed(t, 10, func(t *testing.T, s Score) {
		for _, section := range s.form {
			tune := tuneOf(t, s, section)
			for i, n := range tune {
				if n.pitch < 62 || n.pitch > 88 {
					t.Errorf("%s is out of a singer's range in %s", n.word, section.parts[0].line)
				}
				if n.consonant() {
					continue
				}
				stressed := n.at == float64(int(n.at)) || n.length*float64(s.metre) > 1+hair
				if stressed || i+1 == len(tune) || max(tune[i+1].pitch-n.pitch, n.pitch-tune[i+1].pitch) > 2 {
					t.Errorf("%s clashes at bar %.2f of %s, over %s", n.word, n.at+1, section.parts[0].line, section.harmony)
				}
			}
		}
		last := tuneOf(t, s, s.form[len(s.form)-1])[0]
		if harmony := s.form[len(s.form)-1].harmony; harmony != "1" || (last.pitch-last.over[0])%12 != 0 {
			t.Errorf("it ends with %s over chord %s", last.word, harmony)
		}
	})
}

func TestAComposedChorusRepeatsItsMotifAndLiesAboveTheVerse(t *testing.T) {
	eachSeed(t, 10, func(t *testing.T, s Score) {
		verse, chorus := s.form[1], s.form[len(s.form)-3]
		if bars := strings.Split(chorus.parts[0].line, " | "); !slices.Equal(bars[0:2], bars[4:6]) {
			t.Errorf("the motif does not return in %q", bars)
		}
		mean := func(in section) (mean float64, pitches int) {
			tune, used := tuneOf(t, s, in), map[pitch]bool{}
			for _, n := range tune {
				mean, used[n.pitch] = mean+float64(n.pitch)/float64(len(tune)), true
			}
			return mean, len(used)
		}
		low, _ := mean(verse)
		if high, pitches := mean(chorus); high <= low || pitches < 4 {
			t.Errorf("the chorus has %d pitches about %.1f, and the verse lies about %.1f", pitches, high, low)
		}
	})
}

func TestAComposedSongCanBePlayedAndSuitsTheEffects(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, s Score) {
		notes, err := s.perform()
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range notes {
			// These are the notes that no key with D, E, F♯, A and B has: D♯, F and A♯.
			if slices.Contains([]pitch{3, 5, 10}, n.sample.pitch%12) {
				t.Fatalf("it plays note %d", n.sample.pitch)
			}
		}
	})
}

func TestStylesDifferInTempoRhythmHarmonyAndInstruments(t *testing.T) {
	band := func(s style) map[*instrument]bool {
		all := map[*instrument]bool{s.bass.instrument: true}
		for _, p := range s.leads {
			all[p.instrument] = true
		}
		for _, l := range s.layers {
			all[l.player.instrument] = true
		}
		return all
	}
	for i, a := range styles() {
		for _, b := range styles()[:i] {
			only := band(a)
			maps.DeleteFunc(only, func(i *instrument, _ bool) bool { return band(b)[i] })
			if len(only) < 3 || a.slowest == b.slowest || slices.Equal(a.busyBass, b.busyBass) || slices.Equal(a.Choruses, b.Choruses) {
				t.Errorf("%s is too like %s", a.name, b.name)
			}
		}
	}
}

func TestNoTitleOrChorusComesTwiceInALongEvening(t *testing.T) {
	seen := map[string]uint64{}
	for seed := uint64(1000); seed < 1200; seed++ {
		s, _ := Compose(seed)
		for _, mark := range []string{s.Title, s.form[len(s.form)-3].parts[0].line} {
			if first, twice := seen[mark]; twice {
				t.Errorf("seeds %d and %d share %s", first, seed, mark)
			}
			seen[mark] = seed
		}
	}
}

// Only a seed travels, and records go by it. A change to this sum needs a new protocol.
func TestASeedKeepsItsSong(t *testing.T) {
	sum := sha256.New()
	for seed := range uint64(16) {
		s, _ := Compose(seed)
		fmt.Fprintln(sum, s.Title, s.bpm, s.chords)
		for _, section := range s.form {
			for _, part := range section.parts {
				fmt.Fprintln(sum, section.harmony, part.line)
			}
		}
	}
	if got, want := fmt.Sprintf("%x", sum.Sum(nil)[:8]), "8873181c67f088c0"; got != want {
		t.Errorf("the songs sum to %s, not %s", got, want)
	}
}
