//go:build e2e && linux

package browser_test

import (
	_ "embed"
	"fmt"
	"testing"

	"shoal/e2e/internal/rig"
)

//go:embed testdata/ios.js
var fakeIOS string

// countMusic keeps in played how many buffers the game has handed over. With no effects, they are music.
const countMusic = `{
	const play = shoal.sound.play;
	globalThis.played = 0;
	shoal.sound.play = function (...args) { played++; play.apply(this, args); };
	0
}`

func TestWhatOnlyAnIPhoneDoes(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	_, link := invite(home.Machine())
	phone := home.Machine().Chromium().Tab(rig.Phone)
	phone.Inject(drawNothing)
	phone.Inject(fakeIOS)
	phone.Visit(rig.Logged(link, "name=Ivy", "no-effects"))
	phone.AwaitPond()
	rig.Eval[int](phone, countMusic)
	musicFlows := func() {
		t.Helper()
		phone.Until("shoal.sound.playing")
		rig.Eval[int](phone, "played = 0")
		phone.Until("played > 5")
	}

	phone.Touch(rig.Finger{X: 180, Y: 420})
	phone.Touch(rig.Finger{X: 80, Y: 420})
	phone.Frames(2)
	phone.Touch()
	phone.Frames(2)
	if !rig.Eval[bool](phone, "shoal.sound.needsTap") {
		t.Error("a drag has turned on the sound, or the page no longer asks for a tap")
	}
	phone.Tap(180, 420)
	musicFlows()

	for _, latency := range []float64{0.1, 0.25} { // The second is a Bluetooth speaker that has just connected.
		// The page reads the clocks at some instant between the test's two readings.
		late := rig.Eval[[2]float64](phone, `{
			ios.outputLatency = `+fmt.Sprint(latency)+`;
			const { context } = shoal.sound, now = () => performance.now() / 1000;
			const [before, first] = [now(), context.currentTime], heard = shoal.sound.heard(), [last, after] = [context.currentTime, now()];
			const at = heard.performanceTime / 1000 - heard.contextTime - context.baseLatency;
			[at + first - after, at + last - before]
		}`)
		if latency < late[0]-0.005 || latency > late[1]+0.005 {
			t.Errorf("with an output %.2f s late, the page allows for %.3f s", latency, late)
		}
	}

	rig.Eval[int](phone, `shoal.sound.context.stick("suspend"), 0`)
	phone.Until("!shoal.sound.context.stuck")
	musicFlows()
	rig.Eval[int](phone, `shoal.sound.context.stick("replace"), 0`)
	phone.Until("ios.contexts.length === 2 && shoal.sound.needsTap")
	phone.Tap(180, 420)
	musicFlows()

	// The game acts on a tap in its next frame, outside the gesture, as a message does here.
	rig.Eval[int](phone, `addEventListener("touchend", () => {
		const channel = new MessageChannel();
		channel.port1.onmessage = () => { shoal.pickFiles(); shoal.copy("a link"); };
		channel.port2.postMessage(null);
	}), 0`)
	rig.Eventually(t, "a tap to open the picker and to copy", func() bool { // A gesture expires if the machine stalls for a second.
		phone.Tap(180, 420)
		return rig.Eval[bool](phone, `ios.pickers > 0 && ios.copied[0] === "a link"`)
	})

	rig.Eval[int](phone, "shoal.keepAwake(true), 0")
	phone.Until("!awake.paused && !awake.muted && !awake.loop && awake.srcObject.getTracks().length === 2 && awake.currentTime > 0")
}
