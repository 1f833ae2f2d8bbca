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

func TestPhonesAreForwardedForAndForward(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	inviter := home.Machine()
	inviter.LendGo()
	ann := inviter.Bot("--web", ":7274", "--name", "Ann")
	link := ann.Await("web").URL
	phone := func(name string) *rig.Tab {
		m := home.Machine()
		m.DropBroadcasts() // A browser gives its address only as an mDNS name.
		tab := m.Chromium().Tab(rig.Phone)
		tab.Inject(drawNothing)
		tab.Visit(rig.Logged(link, "name="+name))
		ann.Await("joined", rig.About(tab.ID()))
		return tab
	}
	// A name comes on the Reliable lane, so it shows that the connection carries the game.
	meet := func(p *rig.Player, other, name string, since time.Time) {
		t.Helper()
		if e := p.Await("joined", rig.About(other), rig.After(since)); e.Route != "forwarded" || e.Name != name {
			t.Errorf("%s should be forwarded: %s", name, e.Line)
		}
	}
	cat, dan := phone("Cat"), phone("Dan")
	meet(cat.Player, dan.ID(), "Dan", time.Time{})
	meet(dan.Player, cat.ID(), "Cat", time.Time{})

	reloaded := time.Now()
	dan.Call("Page.reload", nil, nil)
	meet(dan.Player, cat.ID(), "Cat", reloaded)
	if again := dan.Await("room", rig.After(reloaded)).Player; again != dan.ID() {
		t.Errorf("after a reload %s is %s", dan.ID(), again)
	}

	t.Logf("back after a reload in %v", dan.Last("joined", rig.About(ann.ID())).Time.Sub(reloaded))

	// Bob can reach only the phones, so one of them carries between him and Ann.
	desk := home.Machine()
	desk.RefuseUDPFrom("192.168.1.10")
	bob := desk.Bot(link, "--name", "Bob")
	meet(bob, ann.ID(), "Ann", time.Time{})
	meet(ann, bob.ID(), "Bob", time.Time{})
	bite := ann.Await("ate", rig.After(time.Now()))
	bob.Await("ate", func(e rig.Event) bool { return e.Pellet == bite.Pellet })
}
