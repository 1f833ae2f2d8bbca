//go:build e2e && linux

package browser_test

import (
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// mostBytes is all that a phone may have to fetch before it swims.
const mostBytes = 7_000_000

func TestAPhoneJoinsByTheLinkAndPlaysAFeast(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	desk := home.Machine()
	ann, link := invite(desk, "--song", rig.Tune(t, t.TempDir(), tune, 12), "--start-with", "3")
	browser := home.Machine().Chromium()
	phone := open(t, browser, rig.Phone, link)
	id := phone.ID()
	ann.Await("joined", rig.About(id))
	look(t, phone, "phone-arrived")
	if size := fetched(phone); size > mostBytes {
		t.Errorf("the page fetched %d bytes", size)
	}

	const sounding = `shoal.sound.playing`
	if rig.Eval[bool](phone, sounding) {
		t.Error("this browser lets a page sound before a touch, so the test cannot see the touch turn it on")
	}
	phone.Tap(100, 400)
	phone.Until(sounding)

	const name, typing = "<b>Zoë</b> 鯉", `document.activeElement.id === "field"`
	phone.Tap(335, 28) // the settings
	rig.Eventually(t, "the field for the name", func() bool {
		phone.Press("Tab")
		return rig.Eval[bool](phone, typing+` && field.value !== ""`)
	})
	phone.Until("(field.select(), true)")
	phone.Type(name)
	look(t, phone, "phone-name")
	phone.Press("Escape")
	phone.Until(`field.hidden`)

	phone.Press("KeyT")
	phone.Until(typing)
	phone.Type(strings.Repeat("<i>ha</i>", 100))
	phone.Until("field.value.length < 900") // The game has cut it to its limit.
	phone.Press("Enter")
	phone.Until(`field.hidden || field.value === ""`)
	look(t, phone, "phone-chat")

	phone.Touch(rig.Finger{X: 180, Y: 420})
	steers(t, ann, id, func(side float64) { phone.Touch(rig.Finger{X: 180 + 90*side, Y: 420}) })
	phone.Touch()
	phone.Call("Input.synthesizePinchGesture", rig.Params{"x": 180, "y": 320, "scaleFactor": 2}, nil)
	if !rig.Eval[bool](phone, `visualViewport.scale === 1 && scrollY === 0 && !document.querySelector("b, i")`) {
		t.Error("the page has zoomed or scrolled, or the name has become markup")
	}

	// A desktop joins by the same link, which makes the three that Ann waits for.
	bob := desk.Bot(link, "--no-lan")
	if seen := bob.Await("joined", rig.About(id)).Name; seen != name {
		t.Errorf("Bob sees %q", seen)
	}
	phone.Await("song")
	phone.Resize(rig.PhoneOnItsSide)
	phone.Frames(3)
	look(t, phone, "phone-feast")
	finish(t, ann, phone.Player)
	look(t, phone, "phone-podium")

	reloaded := rig.After(time.Now())
	phone.Call("Page.reload", nil, nil)
	phone.Await("joined", rig.About(bob.ID()), reloaded)
	if again := phone.Await("room", reloaded).Player; again != id {
		t.Errorf("after a reload %s is %s", id, again)
	}
	ann.Await("joined", rig.About(id), reloaded)
	bob.Await("joined", rig.About(id), reloaded)
	phone.AwaitPond()

	locked := rig.After(time.Now())
	browser.Freeze()
	ann.Await("left", rig.About(id), locked)
	bob.Await("left", rig.About(id), locked)
	browser.Wake()
	ann.Await("joined", rig.About(id), rig.After(ann.Last("left").Time))
	bob.Await("joined", rig.About(id), rig.After(bob.Last("left").Time))

	// The inviter leaves, and takes the page and the signaling with her.
	ann.Stop()
	rig.Eventually(t, "the desktop to host", func() bool { return bob.Last("host").Player == bob.ID() })
	phone.Await("ate", rig.About(bob.ID()), rig.After(time.Now()))
	if host := bob.Last("host").Player; host != bob.ID() {
		t.Errorf("the host is %s, where a desktop could be", host)
	}
}

// fetched returns how many bytes the tab has fetched, with their headers.
func fetched(tab *rig.Tab) int {
	return rig.Eval[int](tab, `performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)`)
}

func TestAPageThatCannotPlaySaysWhatToDo(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	_, link := invite(m)
	tab := m.Chromium().Tab(rig.Phone)
	tab.Inject("delete globalThis.WebAssembly")
	tab.Visit(link)
	tab.Until(`document.getElementById("reload")?.hidden === false`)
	if said := rig.Eval[string](tab, `document.getElementById("status").textContent`); !strings.Contains(said, "WebAssembly") || !strings.Contains(said, "Open this link in") {
		t.Errorf("it says %q", said)
	}
	look(t, tab, "phone-refused")
}
