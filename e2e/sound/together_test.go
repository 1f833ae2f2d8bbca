//go:build e2e && linux

package sound_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
	"shoal/sound"
	"shoal/sound/song"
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
	announced := bob.Await("song")
	s.awaitTogether("the newcomer in step")

	// That could be any music. Put the announced song itself on the left, as near
	// as the recorder's own delay allows, and the right must still match.
	builtins := sound.Builtins()
	music, err := builtins[slices.IndexFunc(builtins, func(b sound.Builtin) bool { return b.Title == announced.Title })].Render(t.Context())
	must(t, err)
	rig.Eventually(t, "the announced song, at the announced time", func() bool {
		samples := music[2*(time.Since(time.UnixMicro(announced.Starts))*song.Rate/time.Second):]
		heard := s.listen(2 * time.Second)
		for i := range heard {
			heard[i][0] = float32(samples[2*i]) + float32(samples[2*i+1])
		}
		skews := heard.skews()
		t.Logf("%.1f ms from the announced time", skews)
		return quantile(skews, 0.75) < 100
	})
}

func TestWithNoSoundDeviceTheGameGoesOnAndALSAKeepsQuiet(t *testing.T) {
	m := rig.Isolated(t)
	config := filepath.Join(t.TempDir(), "alsa.conf")
	must(t, os.WriteFile(config, nil, 0o600))
	m.Setenv("ALSA_CONFIG_PATH", config)
	ann := m.Bot("--sound")
	ann.Await("ate", rig.After(time.Now().Add(time.Second)))
	ann.Stop()
	if said := ann.Stderr(); strings.Contains(said, "ALSA") {
		t.Errorf("it wrote:\n%s", said)
	}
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
	s.behindALSA(m, left)
	ann := m.Bot("--sound", "--no-effects")
	s.behindALSA(m, right)
	m.Bot("--sound", "--no-effects", ann.Code())
	rig.Eventually(t, "the same music on both sides", func() bool {
		skews := s.listen(3 * time.Second).skews()
		t.Logf("%.3f ms apart", skews)
		return quantile(skews, 0.8) < 4*noEcho // the plugin's own latency is unknown, and differs
	})
}

// behindALSA makes one side of the card the default ALSA device of the
// machine's next player, and hides the server itself.
func (s *studio) behindALSA(m *rig.Machine, side string) {
	config := filepath.Join(s.dir, side+".conf")
	must(s.t, os.WriteFile(config, fmt.Appendf(nil, "pcm.default { type pulse; server %q; device %q }", s.address(), side), 0o600))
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
