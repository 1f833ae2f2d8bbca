//go:build e2e && linux

package sound_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jfreymuth/pulse"

	"shoal/e2e/internal/rig"
	"shoal/sound/song"
)

// A timedTape records the left of a server's card against this process's clock, so
// that two servers can be compared without believing what either says of latency.
// A virtual card hands each block to its recorders at the instant that it begins to play.
type timedTape struct {
	mu      sync.Mutex
	samples []float32
	last    time.Time
	origins []time.Time // when sample 0 played, by each block's arrival
}

const tapeBlock = 512 // frames

func recordTimed(t testing.TB, address string) *timedTape {
	client, err := pulse.NewClient(pulse.ClientServerString(address))
	must(t, err)
	t.Cleanup(client.Close)
	card, err := client.SinkByID("card")
	must(t, err)
	tape := new(timedTape)
	stream, err := client.NewRecord(pulse.Float32Writer(tape.write), pulse.RecordMonitor(card), pulse.RecordStereo,
		pulse.RecordSampleRate(song.Rate), pulse.RecordBufferFragmentSize(tapeBlock*frameBytes))
	must(t, err)
	stream.Start()
	return tape
}

func (p *timedTape) write(frames []float32) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Sub(p.last) > 2*time.Millisecond { // or it is more of the same block
		p.origins = append(p.origins, now.Add(-time.Duration(len(p.samples))*time.Second/song.Rate))
	}
	p.last = now
	for frame := range slices.Chunk(frames, 2) {
		p.samples = append(p.samples, frame[0])
	}
	return len(frames), nil
}

// between returns what played in a stretch of time that has passed.
func (p *timedTape) between(from time.Time, frames int) []float32 {
	p.mu.Lock()
	defer p.mu.Unlock()
	heard := make([]float32, frames)
	if recent := slices.SortedFunc(slices.Values(p.origins[max(0, len(p.origins)-100):]), time.Time.Compare); len(recent) > 0 {
		origin := recent[len(recent)/10] // A busy machine makes many blocks late.
		copy(heard, p.samples[max(0, min(int(from.Sub(origin).Seconds()*song.Rate), len(p.samples))):])
	}
	return heard
}

// listenToBoth returns what two cards play next, as the left and right of one.
func listenToBoth(left, right *timedTape, length time.Duration) recording {
	from, both := time.Now(), make(recording, length*song.Rate/time.Second)
	time.Sleep(length + 100*time.Millisecond)
	for side, tape := range []*timedTape{left, right} {
		for i, sample := range tape.between(from, len(both)) {
			both[i][side] = sample
		}
	}
	return both
}

// startPipeWire returns the address of a PipeWire with one card, which plays that many frames at a time.
func startPipeWire(t testing.TB, cycle int) string {
	dir, err := os.MkdirTemp("", "pipewire") //nolint:usetesting // a test's own folder can be too long a path for a socket
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	m := rig.Isolated(t)
	m.Setenv("XDG_RUNTIME_DIR", dir)
	m.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(dir, "bus"))
	start := func(socket, program string, args ...string) {
		m.Start(program, args...)
		rig.Eventually(t, program, func() bool {
			_, err := os.Stat(filepath.Join(dir, socket))
			return err == nil
		})
	}
	start("bus", "dbus-daemon", "--session", "--address=unix:path="+filepath.Join(dir, "bus"))
	start("pipewire-0", "pipewire")
	m.Start("wireplumber") // It links streams to the card.
	start("pulse/native", "pipewire-pulse")
	m.Run("pw-metadata", "-n", "settings", "0", "clock.force-quantum", fmt.Sprint(cycle))
	// A card that drives the graph itself runs last, and its recorders hear each block a cycle late.
	m.Run("pactl", "load-module", "module-null-sink", "sink_name=card", "rate=48000", "sink_properties=node.group=pipewire.dummy")
	rig.Eventually(t, "the card to be the default", func() bool { return strings.TrimSpace(m.Run("pactl", "get-default-sink")) == "card" })
	return "unix:" + filepath.Join(dir, "pulse", "native")
}

// againstPulseAudio puts a player on a PulseAudio and another on the server at address.
func againstPulseAudio(t testing.TB, address string) (listen func(time.Duration) recording) {
	m, reference := rig.Isolated(t), newStudio(t).address()
	tapes := [2]*timedTape{recordTimed(t, reference), recordTimed(t, address)}
	m.Setenv("PULSE_SERVER", reference)
	ann := m.Bot("--sound", "--no-effects", "--start-with", "2")
	m.Setenv("PULSE_SERVER", address)
	awaitSong(m.Play(rig.Binary(t), "bot", "--sound", "--no-effects", ann.Code()))
	return func(length time.Duration) recording { return listenToBoth(tapes[0], tapes[1], length) }
}

func TestAPlayerOnPipeWireIsInStepWithOneOnPulseAudio(t *testing.T) {
	listen := againstPulseAudio(t, startPipeWire(t, tapeBlock))
	rig.Eventually(t, "the two servers in step", func() bool {
		skews := listen(2 * time.Second).skews()
		t.Logf("%.3f ms apart", skews)
		return quantile(skews, 0.75) < noEcho
	})
}

// BenchmarkSystems reports how far a player on another system is from one on
// PulseAudio, through 20 s of a song. A second PulseAudio shows the method's own error.
func BenchmarkSystems(b *testing.B) {
	measure := func(b *testing.B, listen func(time.Duration) recording) {
		listen(2 * time.Second) // The song begins softly.
		var skews, late []float64
		for b.Loop() {
			for range 10 {
				heard := listen(2 * time.Second)
				skews, late = append(skews, heard.skews()...), append(late, heard.lags()...)
			}
		}
		report(b, skews)
		b.ReportMetric(quantile(slices.DeleteFunc(late, func(ms float64) bool { return math.IsInf(ms, 0) }), 0.5), "late-ms")
		b.ReportMetric(3, "p95-ms-target")
	}
	b.Run("PulseAudio", func(b *testing.B) { measure(b, againstPulseAudio(b, newStudio(b).address())) })
	for _, cycle := range []int{tapeBlock, 2 * tapeBlock} {
		b.Run(fmt.Sprint("PipeWire,", cycle, "-frames"), func(b *testing.B) {
			measure(b, againstPulseAudio(b, startPipeWire(b, cycle)))
		})
	}
	b.Run("Wine", func(b *testing.B) {
		exe := filepath.Join(rig.Release(b, nil, "windows-amd64"), "windows-amd64", "shoal.exe")
		s, m := newStudio(b), rig.Isolated(b)
		ann := s.bot(m, left, "--start-with", "2")
		m.Setenv("PULSE_SINK", right)
		m.StartWine()
		awaitSong(m.Play("wine", exe, "bot", "--sound", "--no-effects", ann.Code()))
		measure(b, s.listen)
	})
}
