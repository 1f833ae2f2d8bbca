//go:build e2e && linux

package window

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

func TestAHomeThatAReleaseWroteOpensWholeInTheWindow(t *testing.T) {
	t.Parallel()
	m, home := rig.Isolated(t), t.TempDir()
	if err := os.CopyFS(home, os.DirFS(filepath.Join(rig.Root(t), "game/internal/released/testdata/260b109"))); err != nil {
		t.Fatal(err)
	}
	chosen := settings(home)
	friend, d := m.Bot(), newDesk(t, m, small)
	d.Player = d.here().Window("--home", home, friend.Code())
	if name, _ := json.Marshal(friend.Await("joined", rig.About(d.ID())).Name); !bytes.Equal(name, chosen["name"]) {
		t.Errorf("%s came back as %s", chosen["name"], name)
	}
	chosen["last_room"], _ = json.Marshal(friend.Code())
	rig.Eventually(t, "the new room to be saved", func() bool { return bytes.Equal(settings(home)["last_room"], chosen["last_room"]) })
	d.Stop()
	for field, was := range chosen {
		// The window is fitted to the test's small display.
		if now := settings(home)[field]; !bytes.Equal(songKey.ReplaceAll(now, nil), songKey.ReplaceAll(was, nil)) && !strings.HasPrefix(field, "window_") {
			t.Errorf("the setting %s was %s, and is %s", field, was, now)
		}
	}
}

// songKey matches the name of a record, which changes when its song is migrated. game/internal/released tests that the song still finds it.
var songKey = regexp.MustCompile(`(sound-)?[0-9a-f]{32}`)

// settings is empty until the file has been written.
func settings(home string) (fields map[string]json.RawMessage) {
	text, _ := os.ReadFile(filepath.Join(home, "player-1", "settings.json"))
	_ = json.Unmarshal(text, &fields)
	return fields
}
