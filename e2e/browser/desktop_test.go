//go:build e2e && linux

package browser_test

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// pressUntil strikes a key until that has an effect. The game may not be ready for it at first.
func pressUntil(t testing.TB, tab *rig.Tab, key, msg string) {
	t.Helper()
	rig.Eventually(t, key+" to lead to "+msg, func() bool {
		tab.Press(key)
		time.Sleep(500 * time.Millisecond)
		return len(tab.Events(msg)) > 0
	})
}

func TestABrowserOpensARoomAtAServerAndLeadsItsOwnSong(t *testing.T) {
	lab := rig.NewLab(t)
	const server = rig.ServerIP + ":7273"
	lab.Server.LendGo()
	lab.Server.Shoal("serve", "--public-ip", rig.ServerIP)
	lab.Server.AwaitPort(server)

	tab := open(t, lab.Home(rig.Cone).Machine().Chromium(), rig.Desktop, "http://"+server+"/#", "name=Cat")
	pressUntil(t, tab, "KeyI", "room")
	look(t, tab, "desktop-invitation")
	tab.Until("location.hash")
	bob := lab.Home(rig.Cone).Machine().Bot(rig.Eval[string](tab, "location.href"), "--log-frames")
	if link, want := bob.Await("web").URL, rig.Eval[string](tab, "location.origin + '/' + location.hash"); link != want {
		t.Errorf("Bob's invitation links to %s, not %s", link, want)
	}
	if name := bob.Await("joined").Name; name != "Cat" {
		t.Errorf("Bob sees %q", name)
	}
	tab.Await("host", rig.About(bob.ID()))

	tremble := 0.0 // A fish swims on past a pointer that rests.
	steers(t, bob, tab.ID(), func(side float64) {
		tremble = 4 - tremble
		tab.Point(400+330*side, 230+tremble)
	})

	tab.Pick(rig.Tune(t, t.TempDir(), tune, 12))
	rig.Eventually(t, "the song to reach Bob", func() bool {
		cached, _ := filepath.Glob(filepath.Join(bob.Home, "songs", "*.song2"))
		return len(cached) > 0
	})
	look(t, tab, "desktop-songs")
	pressUntil(t, tab, "KeyG", "song")
	look(t, tab, "desktop-countdown")
	finish(t, bob, tab.Player)
	look(t, tab, "desktop-podium")
}

// publish makes the static site, and serves it from a folder of a plain web server, with a Nostr relay and an MQTT broker to meet at.
func publish(t *testing.T, m *rig.Machine) (link string) {
	dist := t.TempDir()
	build := exec.Command("go", "run", "./build", "-o", dist, "site")
	build.Dir = rig.Root(t)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	options := `{"nostr": ["ws://` + rig.ServerIP + `:7447"], "mqtt": ["ws://` + rig.ServerIP + `:8080"], "no_public": true}`
	must(t, os.WriteFile(filepath.Join(dist, "site", "site.json"), []byte(options), 0o600))
	m.Start("node", "../network/nostr/relay.js", "7447")
	m.AwaitPort(rig.ServerIP + ":7447")
	config := filepath.Join(dist, "mosquitto.conf")
	must(t, os.WriteFile(config, []byte("user root\nallow_anonymous true\nlistener 1883\nlistener 8080\nprotocol websockets\nsocket_domain ipv4\n"), 0o600))
	m.Start("mosquitto", "-c", config)
	m.AwaitPort(rig.ServerIP + ":8080")

	var listener net.Listener
	var err error
	m.Do(func() { listener, err = net.Listen("tcp", ":80") })
	must(t, err)
	server := &http.Server{Handler: http.FileServer(http.Dir(dist))}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return "http://" + rig.ServerIP + "/site/#"
}

func TestTwoTabsFromAStaticSiteMakeARoomThatGoesOnWhileHidden(t *testing.T) {
	lab := rig.NewLab(t)
	site := publish(t, lab.Server)
	// With no STUN server and no name service on this LAN, the tabs need their plain addresses.
	home := lab.Home(rig.Cone)
	browser := home.Machine().Chromium("--disable-features=WebRtcHideLocalIpsWithMdns")
	small := rig.Screen{Width: 480, Height: 270}
	first := open(t, browser, small, site, "name=Cat", "log=frames")
	pressUntil(t, first, "KeyI", "room")
	first.Until("location.hash")

	browser.Tab(small)
	first.Until("document.hidden")
	// At the one step a second that a hidden tab's own timers allow, this would take minutes.
	hidden := rig.After(time.Now())
	rig.Eventually(t, "the hidden tab to keep stepping", func() bool { return len(first.Events("frame", hidden)) > 120 })

	second := open(t, browser, small, site+first.Code(), "name=Dan")
	if name := second.Await("joined", rig.About(first.ID())).Name; name != "Cat" || first.ID() == second.ID() {
		t.Errorf("%s sees %s as %q", second.ID(), first.ID(), name)
	}
	bite := second.Await("ate") // The wild koi are always eating.
	first.Await("ate", func(e rig.Event) bool { return e.Pellet == bite.Pellet })

	// A desktop that knows only the broker shows that the tabs speak MQTT.
	home.Machine().Bot(first.Code(), "--mqtt", "tcp://"+rig.ServerIP).Await("joined", rig.About(second.ID()))
}
