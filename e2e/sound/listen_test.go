//go:build e2e && linux

package sound_test

import (
	"encoding/binary"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
	"shoal/sound/song"
)

const tuneBeat = 500 * time.Millisecond

// playTune has another program play a tune that fades out, and returns when its first beat was heard.
func playTune(t testing.TB, server string, length time.Duration) (began time.Time) {
	const fade = 5 * rig.TuneBytes
	path := rig.Tune(t, t.TempDir(), "Radio", length.Seconds())
	wav, err := os.ReadFile(path)
	must(t, err)
	for left := fade; left > 0; left -= 2 {
		sample, gain := wav[len(wav)-left:], math.Pow(float64(left)/fade, 2)
		binary.LittleEndian.PutUint16(sample, uint16(int16(gain*float64(int16(binary.LittleEndian.Uint16(sample))))))
	}
	must(t, os.WriteFile(path, wav, 0o600))

	tape := recordTimed(t, server)
	time.Sleep(time.Second) // for the tape to find its clock
	from := time.Now()
	rig.Isolated(t).Start("paplay", "--server="+server, "--device=card", path)
	rig.Eventually(t, "the tune to begin", func() bool {
		heard := tape.between(from, int(time.Since(from).Seconds()*song.Rate))
		first := slices.IndexFunc(heard, func(sample float32) bool { return math.Abs(float64(sample)) > 0.01 })
		began = from.Add(time.Duration(first) * time.Second / song.Rate)
		return first >= 0
	})
	return began
}

// beatErrors returns how far each of a player's beats in a stretch of the tune is from the nearest true one, in milliseconds.
func beatErrors(p *rig.Player, began time.Time, from, to time.Duration) (errors []float64) {
	for _, beat := range p.Events("beat") {
		if at := time.UnixMicro(beat.At).Sub(began); at >= from && at < to {
			errors = append(errors, (at-at.Round(tuneBeat)).Abs().Seconds()*1000)
		}
	}
	return errors
}

func TestADesktopAndAPagePlayARoundToAnotherProgramsMusic(t *testing.T) {
	const length, steady = 27 * time.Second, 8 * time.Second
	s, m := newStudio(t), rig.Isolated(t)
	m.LendGo()
	browser := m.Chromium() // It starts before the machine has a sound server, so only the tune is on the card.
	m.Setenv("PULSE_SERVER", s.address())
	ann := m.Bot("--hear", "speakers", "--sound", "--web", ":7274", "--start-with", "2", "--log-frames")
	tab := browser.Tab(rig.Phone)
	tab.Visit(rig.Logged(ann.Await("web").URL, "log=frames"))
	round := tab.Await("song")
	if !strings.Contains(round.Line, `"source":"live"`) {
		t.Fatalf("the round is %s", round.Line)
	}
	awaitSong(ann)
	began := playTune(t, s.address(), length)

	result := ann.AwaitWithin(length+rig.Patience, "result")
	if ended := result.Time.Sub(began); ended < length-3*time.Second || ended > length+8*time.Second {
		t.Errorf("the round ended %v into a tune of %v", ended, length)
	}
	if theirs := tab.Await("result"); result.Scores[ann.ID()] == 0 || !maps.Equal(theirs.Scores, result.Scores) {
		t.Errorf("the desktop has the scores %v, and the page %v", result.Scores, theirs.Scores)
	}
	for name, player := range map[string]*rig.Player{"desktop": ann, "page": tab.Player} {
		// A busy machine drops a few beats from the log. The bound is a tenth of a beat, where chance would give a quarter.
		errors := beatErrors(player, began, steady, length-3*time.Second)
		if t.Logf("the %s's beats are off by %.0f ms", name, errors); len(errors) < 16 || quantile(errors, 0.5) > 50 {
			t.Errorf("the %s did not follow the tune", name)
		}
	}
	must(t, filepath.Walk(ann.Home, func(path string, file os.FileInfo, err error) error {
		if err == nil && !file.IsDir() && file.Size() > 16<<10 {
			t.Errorf("the listener stored %d bytes in %s", file.Size(), path)
		}
		return err
	}))
}

func TestAPageFindsTheBeatThroughItsMicrophone(t *testing.T) {
	const length, steady = 20 * time.Second, 9 * time.Second
	s, m := newStudio(t), rig.Isolated(t)
	s.machine.Run("pactl", "load-module", "module-remap-source", "master=card.monitor", "source_name=microphone")
	s.machine.Run("pactl", "set-default-source", "microphone")
	m.LendGo()
	m.Setenv("PULSE_SERVER", s.address())
	alone, _, _ := strings.Cut(rig.Logged(m.Bot("--web", ":7274").Await("web").URL, "log=frames", "name=Bo"), "#")
	tab := m.Chromium("--use-fake-ui-for-media-stream", "--mute-audio").Tab(rig.Phone)
	tab.Visit(alone)
	tab.AwaitPond()
	// Songs, Listen along, and the second source.
	for _, keys := range [][]string{{"KeyL"}, {"Tab", "Enter"}, {"Tab", "Tab", "Enter"}, {"Escape", "Escape"}} {
		for _, key := range keys {
			tab.Press(key)
		}
		time.Sleep(time.Second) // What has opened takes keys once it has faded in.
		tab.Frames(5)
	}
	tab.Press("KeyG")
	awaitSong(tab.Player)
	began := playTune(t, s.address(), length)
	time.Sleep(time.Until(began.Add(length - 2*time.Second)))
	errors := beatErrors(tab.Player, began, steady, length-2*time.Second)
	if t.Logf("the beats are off by %.0f ms", errors); len(errors) < 10 || quantile(errors, 0.5) > 70 {
		t.Errorf("the page did not follow the tune, in %s", tab.Last("song").Line)
	}
}

// BenchmarkListen reports how long after a tune's start a listener's beats are all
// within 70 ms of the true ones, and their error from then on.
func BenchmarkListen(b *testing.B) {
	const length = 30 * time.Second
	measure := func(b *testing.B, server string) {
		m := rig.Isolated(b)
		m.Setenv("PULSE_SERVER", server)
		ann := m.Bot("--hear", "speakers", "--sound", "--start-with", "1", "--log-frames")
		awaitSong(ann)
		for b.Loop() {
			began := playTune(b, server, length)
			time.Sleep(time.Until(began.Add(length)))
			steady, end := time.Duration(0), length-3*time.Second
			for at := time.Duration(0); at < end; at += tuneBeat {
				if errors := beatErrors(ann, began, at-tuneBeat/2, at+tuneBeat/2); len(errors) != 1 || errors[0] > 70 {
					steady = at + tuneBeat
				}
			}
			b.Logf("the beats are off by %.0f ms", beatErrors(ann, began, 0, end))
			b.ReportMetric(steady.Seconds(), "steady-s")
			b.ReportMetric(5, "steady-s-target")
			b.ReportMetric(quantile(beatErrors(ann, began, min(steady, end/2), end), 0.95), "p95-ms")
			b.ReportMetric(30, "p95-ms-target")
		}
	}
	b.Run("PulseAudio", func(b *testing.B) { measure(b, newStudio(b).address()) })
	b.Run("PipeWire", func(b *testing.B) { measure(b, startPipeWire(b, tapeBlock)) })
}
