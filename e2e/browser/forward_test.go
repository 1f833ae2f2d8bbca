//go:build e2e && linux

package browser_test

import (
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// drawNothing spares the cores, which two browsers with no graphics card would fill.
const drawNothing = `WebGL2RenderingContext.prototype.drawElements = () => {};
	requestAnimationFrame = f => setTimeout(() => f(performance.now()), 200)`

// Each phone has one of the troubles that leave it only the WebSocket that it came by.
func TestAPhoneThatLoadsThePageGetsInAndMeetsEverybody(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	inviter := home.Machine()
	inviter.Firewall()
	ann, link := invite(inviter)
	bob := home.Machine().Bot(ann.Code(), "--name", "Bob") // by the LAN, and so not at Ann's server
	ann.Await("joined", rig.About(bob.ID()))
	phone := func(m *rig.Machine, name, script string) *rig.Tab {
		tab := m.Chromium().Tab(rig.Phone)
		tab.Inject(drawNothing + ";" + script)
		tab.Visit(rig.Logged(link, "name="+name))
		return tab
	}
	// A name comes on the Reliable lane, so it shows that the connection carries the game.
	meet := func(p *rig.Player, other, name string, since time.Time) {
		t.Helper()
		if e := p.Await("joined", rig.About(other), rig.After(since)); e.Route != "forwarded" || e.Name != name {
			t.Errorf("%s should be forwarded: %s", name, e.Line)
		}
	}
	walled := home.Machine()
	walled.DropUDP()
	cat := phone(walled, "Cat", "")
	meet(ann, cat.ID(), "Cat", time.Time{})
	dan := phone(home.Machine(), "Dan", "delete window.RTCPeerConnection")
	names := map[*rig.Player]string{ann: "Ann", bob: "Bob", cat.Player: "Cat", dan.Player: "Dan"}
	for _, p := range []*rig.Player{cat.Player, dan.Player} {
		for other, name := range names {
			if other != p {
				meet(p, other.ID(), name, time.Time{})
				meet(other, p.ID(), names[p], time.Time{})
			}
		}
	}

	reloaded := time.Now()
	dan.Call("Page.reload", nil, nil)
	meet(dan.Player, bob.ID(), "Bob", reloaded)
	meet(dan.Player, cat.ID(), "Cat", reloaded)
	if again := dan.Await("room", rig.After(reloaded)).Player; again != dan.ID() {
		t.Errorf("after a reload %s is %s", dan.ID(), again)
	}

	walled.AllowUDP()
	cat.AwaitWithin(2*rig.Patience, "route", rig.About(bob.ID()), func(e rig.Event) bool { return e.Route == "direct" })
	bite := bob.Await("ate", rig.About(bob.ID()), rig.After(time.Now()))
	for _, p := range []*rig.Tab{cat, dan} {
		p.Await("ate", func(e rig.Event) bool { return e.Pellet == bite.Pellet })
	}
}
