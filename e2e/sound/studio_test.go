//go:build e2e && linux

// Package sound_test records real players through a private sound server, one
// on each side of a stereo card, and measures how far apart they sound.
package sound_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
	"shoal/sound/song"
)

// The card's two inputs.
const (
	left  = "left"
	right = "right"
)

// A studio is a PulseAudio server with one card, which is always being recorded.
type studio struct {
	t       testing.TB
	machine *rig.Machine
	dir     string
	server  *rig.Process
}

func newStudio(t testing.TB) *studio {
	t.Helper()
	dir, err := os.MkdirTemp("", "studio") //nolint:usetesting // a test's own folder can be too long a path for a socket
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	s := &studio{t: t, machine: rig.Isolated(t), dir: dir}
	s.machine.Setenv("XDG_RUNTIME_DIR", dir)
	s.machine.Setenv("PULSE_SERVER", s.address())
	s.start()
	return s
}

func (s *studio) address() string { return "unix:" + filepath.Join(s.dir, "socket") }
func (s *studio) tape() string    { return filepath.Join(s.dir, "tape") }

// start starts the server, again if it was killed, and a new recording.
func (s *studio) start() {
	s.t.Helper()
	const side = "module-remap-sink master=card remix=no channels=1 channel_map=mono sink_name=%[1]s master_channel_map=front-%[1]s"
	socket := strings.TrimPrefix(s.address(), "unix:")
	_ = os.Remove(socket)
	s.server = s.machine.Start("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", "module-null-sink sink_name=card rate=48000 format=float32le norewinds=1",
		"-L", fmt.Sprintf(side, left), "-L", fmt.Sprintf(side, right),
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	rig.Eventually(s.t, "the sound server", func() bool {
		_, err := os.Stat(socket)
		return err == nil
	})
	s.machine.Run("pactl", "set-default-sink", "card")

	tape, err := os.Create(s.tape())
	must(s.t, err)
	defer func() { _ = tape.Close() }()
	recorder := exec.Command("parec", "--device=card.monitor", "--raw", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=20")
	recorder.Stdout = tape
	s.machine.StartCmd(recorder)
	rig.Eventually(s.t, "the recording to begin", func() bool { return s.recorded() > 0 })
}

// bot starts a bot that plays music alone, on one side of the card.
func (s *studio) bot(m *rig.Machine, side string, args ...string) *rig.Player {
	s.t.Helper()
	m.Setenv("PULSE_SERVER", s.address())
	player := m.Bot(append(args, "--sound", "--no-effects")...)
	s.patch(side)
	return player
}

// patch waits for a new stream, and moves it to one side of the card.
func (s *studio) patch(side string) {
	s.t.Helper()
	card := strings.Fields(s.machine.Run("pactl", "list", "short", "sinks"))[0]
	rig.Eventually(s.t, "a stream for the "+side, func() bool {
		for line := range strings.Lines(s.machine.Run("pactl", "list", "short", "sink-inputs")) {
			if field := strings.Fields(line); field[1] == card && field[3] == "protocol-native.c" {
				s.machine.Run("pactl", "move-sink-input", field[0], side)
				return true
			}
		}
		return false
	})
}

// A recording is frames of the card's left and right.
type recording [][2]float32

const frameBytes = 8

// recorded returns the number of frames so far.
func (s *studio) recorded() int64 {
	s.t.Helper()
	info, err := os.Stat(s.tape())
	must(s.t, err)
	return info.Size() / frameBytes
}

// listen returns what the card plays next, for that long.
func (s *studio) listen(length time.Duration) recording {
	s.t.Helper()
	first, heard := s.recorded(), make(recording, length*song.Rate/time.Second)
	time.Sleep(length)
	rig.Eventually(s.t, "the recording to catch up", func() bool { return s.recorded() >= first+int64(len(heard)) })
	tape, err := os.Open(s.tape())
	must(s.t, err)
	defer func() { _ = tape.Close() }()
	raw := make([]byte, len(heard)*frameBytes)
	_, err = tape.ReadAt(raw, first*frameBytes)
	must(s.t, err)
	_, err = binary.Decode(raw, binary.LittleEndian, heard)
	must(s.t, err)
	return heard
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
