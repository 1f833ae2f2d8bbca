//go:build e2e && linux

package browser_test

import (
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

func TestAPhoneStaysInOnceItsServerHasGone(t *testing.T) {
	t.Parallel()
	home := rig.NewLab(t).Home(rig.Offline)
	ann, link := invite(home.Machine(), "--start-with", "2")
	phone := home.Machine().Chromium().Tab(rig.Phone)
	phone.Inject(drawNothing)
	phone.Visit(rig.Logged(link, "name=Cat") + "%") // as a chat program may cut it
	phone.AwaitPond()
	id := ann.Await("joined").Player
	rig.Eval[int](phone, "globalThis.neverReloaded = 1")

	phone.Await("song")
	phone.Until("!navigator.wakeLock && !awake.paused && awake.currentTime > 0")

	phone.Call("Emulation.setDeviceMetricsOverride", rig.Params{"width": 240, "height": 400, "deviceScaleFactor": 1.5, "mobile": true}, nil)
	phone.Until(`document.querySelector("canvas").width === 360`)
	phone.Resize(rig.Phone)

	phone.Tap(180, 420)
	phone.Press("KeyT")
	phone.Until("!field.hidden")
	// The phone is turned while its keyboard covers nearly all that is left.
	rig.Eval[int](phone, `Object.defineProperty(visualViewport, "height", { value: 60, configurable: true }), 0`)
	phone.Resize(rig.PhoneOnItsSide)
	phone.Until("shoal.display.bottom === 260 && field.getBoundingClientRect().bottom <= 100")
	rig.Eval[int](phone, `delete visualViewport.height, 0`)
	phone.Resize(rig.Phone)
	rig.Eval[int](phone, "history.back(), 0")
	phone.Until("field.hidden && location.hash")

	loseContext := func() rig.Match {
		lost := rig.After(time.Now())
		rig.Eval[int](phone, `document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(), 0`)
		if again := phone.Await("room", lost); again.Player != id {
			t.Errorf("after losing its graphics %s logged %s", id, again.Line)
		}
		phone.AwaitPond()
		return lost
	}
	lost := loseContext()
	phone.Await("joined", rig.About(ann.ID()), lost)
	phone.Await("ate", rig.After(time.Now()))

	// With the server gone, the game starts again from memory, and stretches a new code in a new worker.
	ann.Stop()
	loseContext()
	rig.Eval[int](phone, `shoal.stretch("chair-sugar-expert-pirate").then(key => key.length)`)
	phone.Until(`neverReloaded && document.querySelectorAll("canvas").length === 1`)
	for _, e := range phone.Events("console") {
		t.Errorf("the page complained: %s", e.Reason)
	}
}

func TestAReloadKeepsARoomThatNobodyElseIsIn(t *testing.T) {
	t.Parallel()
	lab := rig.NewLab(t)
	const server = rig.ServerIP + ":7273"
	lab.Server.LendGo()
	lab.Server.Shoal("serve", "--public-ip", rig.ServerIP)
	lab.Server.AwaitPort(server)
	tv := lab.Home(rig.Cone).Machine().Chromium().Tab(rig.Desktop)
	tv.Inject(drawNothing)
	tv.Visit(rig.Logged("http://"+server+"/#", "tv"))
	first := tv.Await("room")
	tv.Until(`location.hash && history.state.storageCode`)

	reloaded := rig.After(time.Now())
	tv.Call("Page.reload", nil, nil)
	again := tv.Await("room", reloaded)
	if words, _, _ := strings.Cut(first.Code, "@"); !strings.HasPrefix(again.Code, words) || again.Player != first.Player {
		t.Errorf("it logged %s and then %s", first.Line, again.Line)
	}
	lab.Home(rig.Cone).Machine().Bot(first.Code).Await("joined", rig.About(first.Player))
}
