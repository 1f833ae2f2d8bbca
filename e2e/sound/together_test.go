//go:build e2e && linux

package sound_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
	"shoal/sound"
)

// noEcho, in milliseconds, is a bound that a loaded machine can meet. How
// close players really come is for the benchmarks to say.
const noEcho = 5

// awaitTogether waits for three seconds in which both sides mostly play the same music in step.
func (s *studio) awaitTogether(what string) {
	s.t.Helper()
	rig.Eventually(s.t, what, func() bool {
		skews := s.listen(3 * time.Second).skews()
		s.t.Logf("%s: %.3f ms apart", what, skews)
		return quantile(skews, 0.8) < noEcho
	})
}

// awaitSong waits until the player's song has begun.
func awaitSong(p *rig.Player) { time.Sleep(time.Until(time.UnixMicro(p.Await("song").Starts))) }

func TestTwoPlayersSoundTogetherThroughAFreezeAndAChangeOfHost(t *testing.T) {
	s, m := newStudio(t), rig.Isolated(t)
	host := m.Bot("--start-with", "3")
	ann := s.bot(m, left, host.Code())
	bob := s.bot(m, right, host.Code())
	awaitSong(bob)
	s.awaitTogether("the song in step")

	bob.Freeze()
	time.Sleep(300 * time.Millisecond)
	bob.Wake()
	s.awaitTogether("the song in step after a freeze")

	killed := time.Now()
	host.Kill()
	ann.Await("left", rig.About(host.ID()), rig.After(killed))
	s.awaitTogether("the song in step without the first host")
}

func TestSomeoneWhoJoinsInMidSongIsInStep(t *testing.T) {
	s, m := newStudio(t), rig.Isolated(t)
	ann := s.bot(m, left, "--start-with", "1")
	awaitSong(ann)
	bob := s.bot(m, right, ann.Code())
	bob.Await("song")
	s.awaitTogether("the newcomer in step")
}

func TestTheGameOutlivesTheSoundServerAndSoundReturnsWithIt(t *testing.T) {
	s, m := newStudio(t), rig.Isolated(t)
	ann := s.bot(m, left)
	bob := s.bot(m, right, ann.Code())
	s.awaitTogether("the quiet loop in step")

	s.server.Kill()
	gone := time.Now().Add(2 * time.Second)
	ann.Await("ate", rig.About(bob.ID()), rig.After(gone))
	bob.Await("ate", rig.About(ann.ID()), rig.After(gone))

	s.start()
	s.patch(left)
	s.patch(right)
	s.awaitTogether("the quiet loop in step again")
}

// Windows and macOS play through oto. So does Linux when it finds no sound
// server, and ALSA's pulse plugin then lets the studio hear it.
func TestPlayersSoundTogetherThroughOto(t *testing.T) {
	s, m := newStudio(t), rig.Isolated(t)
	s.behindALSA(m)
	ann := m.Bot("--sound", "--no-effects")
	s.patch(left)
	m.Bot("--sound", "--no-effects", ann.Code())
	s.patch(right)
	rig.Eventually(t, "the same music on both sides", func() bool {
		skews := s.listen(3 * time.Second).skews()
		t.Logf("%.3f ms apart", skews)
		return quantile(skews, 0.8) < 4*noEcho // the plugin's own latency is unknown, and differs
	})
}

// behindALSA makes the studio the machine's default ALSA device, and hides the server itself.
func (s *studio) behindALSA(m *rig.Machine) {
	config := filepath.Join(s.dir, "alsa.conf")
	must(s.t, os.WriteFile(config, fmt.Appendf(nil, "pcm.default { type pulse; server %q }", s.address()), 0o600))
	m.Setenv("ALSA_CONFIG_PATH", config)
	m.Setenv("PULSE_SERVER", "unix:"+filepath.Join(s.dir, "nothing"))
}

func TestThePlayerIsToldWhileTheDeviceIsGone(t *testing.T) {
	s := newStudio(t)
	t.Setenv("PULSE_SERVER", s.address())
	description, err := sound.Check(t.Context())
	must(t, err)
	t.Log(description)

	mixer := sound.Open()
	defer mixer.Close()
	s.patch(left)
	for _, outage := range []struct{ begin, end func() }{
		{func() { s.machine.Run("pactl", "suspend-sink", "card", "1") }, func() { s.machine.Run("pactl", "suspend-sink", "card", "0") }},
		{s.server.Kill, s.start},
	} {
		outage.begin()
		rig.Eventually(t, "word that the device has gone", func() bool { return mixer.Trouble() != nil })
		outage.end()
		rig.Eventually(t, "the device to return", func() bool { return mixer.Trouble() == nil })
	}
}
