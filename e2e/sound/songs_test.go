//go:build e2e && linux

package sound_test

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"shoal/e2e/internal/rig"
	"shoal/sound"
	"shoal/sound/song"
)

// bring saves a built-in song, and reads it as if a player had brought it. It
// returns its samples, and the decibels by which Shoal would change them.
func bring(t *testing.T, m *rig.Machine, builtin sound.Builtin) (rendered []int16, change float64) {
	t.Helper()
	rendered, err := builtin.Render(t.Context())
	must(t, err)
	raw, wav := filepath.Join(t.TempDir(), "song.raw"), filepath.Join(t.TempDir(), "song.wav")
	bytes, err := binary.Append(nil, binary.LittleEndian, rendered)
	must(t, err)
	must(t, os.WriteFile(raw, bytes, 0o600))
	m.Run("sox", "-r", "48000", "-c", "2", "-b", "16", "-e", "signed", "-L", raw, wav)
	brought, err := song.InspectFile(t.Context(), wav)
	must(t, err)
	change = 20 * math.Log10(float64(brought.Gain))
	t.Logf("%s %s: levelled by %+.2f dB; %.1f BPM found, %.0f written", builtin.Name, builtin.Style, change, brought.Chart.BPM, builtin.Chart.BPM)
	return rendered, change
}

func TestBuiltinSongsAreAsLoudAsSongsThatPlayersBring(t *testing.T) {
	m := rig.Isolated(t)
	for _, builtin := range sound.Builtins() {
		rendered, change := bring(t, m, builtin)
		if peak := slices.Max(rendered); math.Abs(change) > 0.3 || peak > math.MaxInt16*9/10 {
			t.Errorf("%s peaks at %d, and its trim is out by %+.1f dB", builtin.Name, peak, change)
		}
	}
}

// A style has one trim for all its seeds, so each song may be a little off.
func TestEachStyleIsAsLoudAndSeldomReachesTheLimiter(t *testing.T) {
	const knee = math.MaxInt16 * 7 / 10 // above which the synthesiser rounds a peak off
	m := rig.Isolated(t)
	for i, style := range sound.Styles() {
		rendered, change := bring(t, m, sound.Compose(sound.SeedInStyle(100, i)))
		all := len(rendered)
		rounded := len(slices.DeleteFunc(rendered, func(sample int16) bool { return -knee <= sample && sample <= knee }))
		if math.Abs(change) > 0.7 || rounded > all/10_000 {
			t.Errorf("the trim of %s is out by %+.1f dB, and %d of its %d samples are rounded off", style, change, rounded, all)
		}
	}
}
