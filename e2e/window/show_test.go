//go:build e2e && linux

package window

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

// homeWith returns a home whose first player has those fields in their settings.
func homeWith(t *testing.T, fields string) string {
	t.Helper()
	home := t.TempDir()
	path := filepath.Join(home, "player-1", "settings.json")
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(`{"version": 1, `+fields+`}`), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

// scan returns the text of the QR code on the display, as a camera would read it, or "".
func (d *desk) scan() string {
	d.t.Helper()
	file, err := os.Create(filepath.Join(d.t.TempDir(), "screen.png"))
	if err != nil {
		d.t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, d.look()); err != nil {
		d.t.Fatal(err)
	}
	// It exits with 4 when it finds no code.
	return strings.TrimSpace(d.here().Run("sh", "-c", `zbarimg -q --raw --nodbus -Sdisable -Sqrcode.enable "$0" || [ $? = 4 ]`, file.Name()))
}

func TestAFriendJoinsABigScreenByItsQRCodeAndLeads(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	tv := newDesk(t, m, small).launch("--tv", "--log-frames", "--home", homeWith(t, `"site": "https://example.org/shoal/"`))
	link := "https://example.org/shoal/#" + tv.Code()
	rig.Eventually(t, "the link in a QR code", func() bool { return tv.scan() == link })

	bob := m.Bot(link, "--name", "Bob", "--start-with", "1")
	tv.Await("song")
	rig.Eventually(t, "Bob's fish on the big screen", func() bool {
		_, there := tv.Last("frame").FishOf(bob.ID())
		return there
	})
	if _, there := tv.Last("frame").FishOf(tv.ID()); there {
		t.Error("the big screen has a fish of its own")
	}
	rig.Eventually(t, "the QR code in a feast", func() bool { return tv.scan() == link })
}

func TestAFingerSteersTheWindowFromACorner(t *testing.T) {
	t.Parallel()
	ann := newDesk(t, rig.Isolated(t), small).launch("--log-frames", "--name", "Ann", "--home", homeWith(t, `"touchscreen": true`))
	ann.see("Ann's own pond", gold, songCorner.Sub(image.Pt(90, 0))) // Start makes way for the dash button.
	self := ann.Await("leader").Player
	finger := image.Pt(120, 380)
	ann.point(finger, "mousedown", "1")
	for _, down := range []int{-1, 1} {
		from, _ := ann.Last("frame").FishOf(self)
		// A fish that made for the finger would stop there. This one goes on, further than the pond is deep.
		rig.Eventually(t, "the fish to swim the way that the finger slid", func() bool {
			// It slides for many seconds, since it lands wherever the window first sees it.
			finger.Y = max(60, min(finger.Y+3*down, 440))
			ann.point(finger, "sleep", "0.1")
			now, _ := ann.Last("frame").FishOf(self)
			return (now.Y-from.Y)*float64(down) > 1000
		})
	}
}

func TestAReboundKeyWorksInAnotherLanguage(t *testing.T) {
	t.Parallel()
	home := homeWith(t, `"keys": {"I": "Semicolon", "Semicolon": "I"}`)
	ann := newDesk(t, rig.Isolated(t), small).launch("--name", "Ann", "--lang", "ja", "--home", home)
	ann.see("Ann's own pond", gold, songCorner)
	ann.xdotool("key", "semicolon")
	ann.Await("room")
}
