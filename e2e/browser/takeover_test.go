//go:build e2e && linux

package browser_test

import (
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

func TestAPhoneThatSleptFindsTheDesktopThatTookOverFromItsInviter(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	ann, link := invite(home.Machine())
	bobs := home.Machine()
	bobs.LendGo()
	bob := bobs.Bot(ann.Code())
	phone := home.Machine().Chromium()
	tab := open(t, phone, rig.Screen{Width: 390, Height: 500}, link, "name=Cat")
	bob.Await("ready", rig.About(tab.ID()))
	tab.Await("ready", rig.About(bob.ID()))
	tab.Await("ate", rig.About(bob.ID()), rig.After(time.Now())) // The page has caught up with Bob, who has said where he would listen.

	phone.Freeze()
	ann.Stop()
	_, words, _ := strings.Cut(link, "#")
	if next := bob.Await("web").URL; next == link || !strings.HasSuffix(next, ":7274/#"+words) {
		t.Errorf("Bob's link is %s, and Ann's was %s", next, link)
	}
	bob.Await("left", rig.About(tab.ID()))
	woke := rig.After(time.Now())
	phone.Wake()
	bob.Await("joined", rig.About(tab.ID()), woke)
	tab.Await("ate", rig.About(bob.ID()), woke)
}
