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

// A built-in song that is saved, and then brought like any other, should come
// back as it went.
func TestBuiltinSongsAreAsLoudAsSongsThatPlayersBring(t *testing.T) {
	m := rig.Isolated(t)
	for _, builtin := range sound.Builtins() {
		rendered, err := builtin.Render(t.Context())
		must(t, err)
		raw, wav := filepath.Join(t.TempDir(), "song.raw"), filepath.Join(t.TempDir(), "song.wav")
		bytes, err := binary.Append(nil, binary.LittleEndian, rendered)
		must(t, err)
		must(t, os.WriteFile(raw, bytes, 0o600))
		m.Run("sox", "-r", "48000", "-c", "2", "-b", "16", "-e", "signed", "-L", raw, wav)
		brought, err := song.InspectFile(t.Context(), wav)
		must(t, err)

		peak := slices.Max(rendered)
		change := 20 * math.Log10(float64(brought.Gain))
		t.Logf("%s: levelled by %+.2f dB; %.1f BPM found, %.0f written", builtin.Name, change, brought.Chart.BPM, builtin.Chart.BPM)
		if math.Abs(change) > 0.3 || peak > math.MaxInt16*9/10 {
			t.Errorf("%s peaks at %d, and its trim is out by %+.1f dB", builtin.Name, peak, change)
		}
	}
}
