//go:build e2e && linux

package browser_test

import (
	"fmt"
	"testing"

	"shoal/e2e/internal/rig"
)

func TestFirefoxJoinsAndPlaysAFeast(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	ann, link := invite(home.Machine(), "--song", rig.Tune(t, t.TempDir(), tune, 12), "--start-with", "3")
	m := home.Machine()
	fox := m.Firefox(rig.Logged(link, "name=Fox"), rig.Screen{Width: 640, Height: 360})
	if name := ann.Await("joined", rig.About(fox.ID())).Name; name != "Fox" {
		t.Errorf("Ann sees %q", name)
	}
	tremble := 0 // A fish swims on past a pointer that rests.
	steers(t, ann, fox.ID(), func(side float64) {
		tremble = 4 - tremble
		m.Run("xdotool", "mousemove", fmt.Sprint(320+260*side), fmt.Sprint(180+tremble), "sleep", "0.1")
	})
	home.Machine().Bot(ann.Code()) // The song starts only now, so that its podium cannot interrupt the steering.
	finish(t, ann, fox)
}
