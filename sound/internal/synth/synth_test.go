package synth

import (
	"context"
	"errors"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
)

func TestALineIsReadAsWritten(t *testing.T) {
	steps, bars := parseLine("A4 - . x! | - 12 . - | - C4 |")
	want := []step{{"A4", 0, 0.5}, {"x!", 0.75, 0.5}, {"12", 1.25, 0.25}, {"C4", 2.5, 0.5}}
	if !slices.Equal(steps, want) || bars != 4 {
		t.Errorf("got %v in %d bars", steps, bars)
	}
	for word, want := range map[string][]pitch{"C4": {60}, "F#5!": {78}, "Bb3?": {58}, "0": {38}, "13'": {69, 78}, "4,?": {57}} {
		if got, _, err := parseWord(word, chord{38, 57, 62, 66, 69}); !slices.Equal(got, want) {
			t.Errorf("%s is %v, %v; want %v", word, got, err, want)
		}
	}
}

func TestAHeldChordFollowsTheHarmonyAndAHeldNoteDoesNot(t *testing.T) {
	changes, _ := parseLine("D | Asus A")
	if got, want := (step{"123", 1, 1}).under(changes), []step{{"123", 1, 0.5}, {"123", 1.5, 0.5}}; !slices.Equal(got, want) {
		t.Errorf("the chord became %v", got)
	}
	if got := (step{"E5", 0, 2}).under(changes); len(got) != 1 {
		t.Errorf("the note became %v", got)
	}
}

func TestASlipOfThePenIsNamed(t *testing.T) {
	for line, want := range map[string]string{"H4": `"H4" is not a note`, "A4 | B4": "2 bars do not fit into 1"} {
		if _, err := effect(1, 1, solo(harp, 0, line)).Render(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func FuzzNotation(f *testing.F) {
	f.Add("F#5! - . 123' | - x? Bb3 0,")
	f.Fuzz(func(t *testing.T, line string) {
		_, _ = parseChord(line)
		steps, bars := parseLine(line)
		for _, s := range steps {
			if s.at < 0 || s.length <= 0 || s.at+s.length > float64(bars)+1e-6 {
				t.Errorf("%+v lies outside %d bars", s, bars)
			}
			if notes, force, err := parseWord(s.word, chord{}); err == nil && (len(notes) == 0 || force <= 0) {
				t.Errorf("%q is accepted but silent", s.word)
			}
		}
	})
}

func TestEachSongLastsTwoToThreeMinutesAndBuilds(t *testing.T) {
	for _, s := range Songs() {
		chart := s.Chart()
		if chart.Length < 2*time.Minute || chart.Length > 3*time.Minute || chart.Beats[len(chart.Beats)-1] >= chart.Length {
			t.Errorf("%s lasts %v, and its last beat is at %v", s.Name, chart.Length, chart.Beats[len(chart.Beats)-1])
		}
		top := slices.Max(chart.Energy)
		if chart.Energy[0] > 0.2 || top < 0.95 || top > 1 || slices.Index(chart.Energy, top) < len(chart.Energy)/2 {
			t.Errorf("%s does not build to a late climax: %v", s.Name, chart.Energy)
		}
	}
}

func TestAStreakClimbsThroughNotesThatEverySongPlays(t *testing.T) {
	for _, s := range append(Songs(), Shallows()) {
		notes, err := s.perform()
		if err != nil {
			t.Fatal(err)
		}
		var uses [12]int
		for _, n := range notes {
			if n.sample.pitch != concertA { // which drums play too
				uses[n.sample.pitch%12]++
			}
		}
		key := slices.Sorted(slices.Values(uses[:]))[12-7] // the least used of its seven notes
		var last pitch
		for _, step := range Streak() {
			p, err := parsePitch(step.form[0].parts[0].line)
			if err != nil || p <= last || uses[p%12] < max(key, 1) {
				t.Errorf("%s: the streak's note %d, after %d, does not belong (%v)", s.Title, p, last, err)
			}
			last = p
		}
	}
}

// spectrum returns the level in each half hertz of a wave's first half second.
func spectrum(w wave) []float64 {
	padded := make([]float64, 2*rate)
	for i, x := range w[:min(len(w), rate/2)] {
		padded[i] = float64(x)
	}
	window.Hann(padded[:rate/2])
	var levels []float64
	for _, c := range fourier.NewFFT(len(padded)).Coefficients(nil, padded) {
		levels = append(levels, cmplx.Abs(c))
	}
	return levels
}

func TestInstrumentsAreInTuneAndNeitherClickNorAlias(t *testing.T) {
	for name, i := range map[string]*instrument{
		"koto": koto, "harp": harp, "piano": piano, "double bass": doubleBass, "synth bass": synthBass, "marimba": marimba,
		"kalimba": kalimba, "bells": bells, "steel pan": steelPan, "electric piano": electricPiano,
		"flute": flute, "cello": cello, "violins": violins, "pad": pad, "choir": choir, "lead": lead,
		"guitar": guitar, "synth pluck": synthPluck, "vibraphone": vibraphone, "clarinet": clarinet, "melodica": melodica, "organ": organ,
		"square": squareWave, "pulse": pulseWave, "triangle": triangleWave,
	} {
		for _, p := range []pitch{57, 88} {
			w := sample{instrument: i, pitch: p, held: rate, layer: layers}.synthesise()
			levels := spectrum(w)
			low, high := int(2*p.hz()*0.9), int(2*p.hz()*1.1)
			peak := slices.Max(levels[low:high])
			if off := 1200 * math.Log2(float64(slices.Index(levels, peak))/2/p.hz()); math.Abs(off) > 6 {
				t.Errorf("the %s's note %d is %.1f cents out", name, p, off)
			}
			// Whatever folded back would be as likely to land in these as anywhere.
			stray := max(slices.Max(levels[:low*3/4]), slices.Max(levels[2*(highest+2000):]))
			if db := 20 * math.Log10(stray/slices.Max(levels)); db > -50 {
				t.Errorf("the %s's note %d has a stray at %.0f dB", name, p, db)
			}
			if w[0] != 0 || w[len(w)-1] != 0 {
				t.Errorf("the %s's note %d runs from %v to %v", name, p, w[0], w[len(w)-1])
			}
		}
	}
}

func TestTheLoopHasNoSeam(t *testing.T) {
	once := effect(1, 0.7, solo(kalimba, 0, ". . . A3"))
	plain, err := once.Render(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	once.looped = true
	loop, err := once.Render(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	const seam, around = 2 * rate, rate / 2
	if len(loop) != seam || !slices.Equal(slices.Concat(loop, loop)[seam-around:seam+around], plain[seam-around:seam+around]) {
		t.Error("a note that rings across the seam is changed by it")
	}

	s := Shallows()
	if loop, err = s.Render(t.Context()); err != nil {
		t.Fatal(err)
	}
	end, start := loop[len(loop)-rate/10:], loop[:rate/10]
	if slices.Max(end) < 300 || slices.Max(start) < 300 {
		t.Errorf("the loop falls silent at its seam: %d, then %d", slices.Max(end), slices.Max(start))
	}
}

func TestEveryMachinePlaysTheSamePerformance(t *testing.T) {
	s := Songs()[0]
	s.form = s.form[3:4]
	first, err1 := s.Render(t.Context())
	second, err2 := s.Render(t.Context())
	if err := errors.Join(err1, err2); err != nil || !slices.Equal(first, second) {
		t.Errorf("two renderings differ (%v)", err)
	}
	if length := time.Duration(len(first)/2) * time.Second / rate; length != s.Chart().Length {
		t.Errorf("it lasts %v, but its chart says %v", length, s.Chart().Length)
	}
}

func TestRenderingStopsWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Songs()[0].Render(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
