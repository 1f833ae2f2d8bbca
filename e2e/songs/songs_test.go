//go:build e2e && linux

// Package songs_test brings songs to real players, and times them on their way.
package songs_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

const rate = 44100

// record writes a stereo WAV file, 176 KB a second, of drums and chords in a key
// that the title chooses.
func record(t testing.TB, folder, title string, seconds float64) string {
	t.Helper()
	le := binary.LittleEndian
	wav := le.AppendUint32([]byte("RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00"), rate)
	wav = append(le.AppendUint32(wav, 4*rate), "\x04\x00\x10\x00data\xff\xff\xff\xff"...)
	key := 100 + float64(title[len(title)-1])
	for i := range int(seconds * rate) {
		beat, since := float64(i/(rate/2)%4), float64(i%(rate/2))/rate
		for side := range 2 {
			chord := math.Sin(2*math.Pi*key*(4+beat)/4*since) + math.Sin(2*math.Pi*key*float64(3+side)*since)
			wav = le.AppendUint16(wav, uint16(int16((4000*chord+9000*(rand.Float64()-0.5))/(1+20*since))))
		}
	}
	path := filepath.Join(folder, title+".wav")
	if err := os.WriteFile(path, wav, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func titled(title string) rig.Match { return func(e rig.Event) bool { return e.Title == title } }

func TestABroughtSongReachesTheLeaderWhoStartsItAndOutlivesItsOwner(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	leader := m.Bot("--start-with", "3")
	owner := m.Bot(leader.Code(), "--song", record(t, t.TempDir(), "Pond Life", 40))
	rig.Eventually(t, "the song to be in the leader's cache", func() bool { return cached(leader) > 0 })

	// With --sound a bot is ready only once it has decoded the song.
	listener := m.Bot(leader.Code(), "--sound")
	for _, p := range []*rig.Player{leader, owner, listener} {
		p.Await("song", titled("Pond Life"))
	}

	owner.Kill()
	late := m.Bot(leader.Code(), "--sound")
	late.Await("song", titled("Pond Life"))
	late.Await("ready", rig.About(late.ID()))
	if cached(late) != 1 || strings.Contains(late.Stderr(), "will not play") {
		t.Errorf("the latecomer has cached %d songs, and said: %s", cached(late), late.Stderr())
	}
}

func cached(p *rig.Player) int {
	songs, _ := filepath.Glob(filepath.Join(p.Home, "*", "*.song1"))
	return len(songs)
}
