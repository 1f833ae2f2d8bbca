//go:build e2e && linux

package browser_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

func TestWebKitJoinsByItsWebSocketAndPlaysAFeast(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	m, song := home.Machine(), filepath.Join(t.TempDir(), tune+".mp3")
	// A small file, because a page that draws in software has little time left to receive one.
	m.Run("lame", "--quiet", "-b", "48", rig.Tune(t, t.TempDir(), tune, 12), song)
	ann, link := invite(home.Machine(), "--song", song, "--start-with", "3")
	safari := m.WebKit(rig.Logged(link, "name=Wren"), rig.Screen{Width: 640, Height: 360})
	safari.Until(`document.querySelector("#cover.lifted") && !globalThis.RTCPeerConnection`)
	look(t, safari, "webkit-arrived")
	if e := ann.Await("joined", rig.About(safari.ID())); e.Name != "Wren" || e.Route != "forwarded" {
		t.Errorf("Ann logged %s", e.Line)
	}
	tremble := 0 // A fish swims on past a pointer that rests.
	steers(t, ann, safari.ID(), func(side float64) {
		tremble = 4 - tremble
		m.Run("xdotool", "mousemove", fmt.Sprint(320+260*side), fmt.Sprint(220+tremble), "sleep", "0.1")
	})
	home.Machine().Bot(ann.Code()) // The song starts only now, so that its podium cannot interrupt the steering.
	safari.Await("song")
	look(t, safari, "webkit-feast")
	finish(t, ann, safari.Player)
	look(t, safari, "webkit-podium")

	// The game copies a frame after the click, as here. WebKit allows that only by way of the page's Gestures.
	safari.Until(`(addEventListener("mouseup", () => {
		const channel = new MessageChannel();
		channel.port1.onmessage = () => shoal.copy("four little words");
		channel.port2.postMessage(null);
	}), true)`)
	rig.Eventually(t, "the text to be copied", func() bool { // A gesture expires if the machine stalls for a second.
		m.Run("xdotool", "mousemove", "5", "220", "click", "1", "sleep", "1")
		return strings.Contains(m.Run("sh", "-c", "xclip -o -selection clipboard || true"), "four little words")
	})
}
