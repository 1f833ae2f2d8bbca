//go:build e2e && linux

package window

import (
	"image"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

// Where things are in a small window's list of players.
var (
	secondPlayersDoor = image.Pt(724, 157)
	confirmRemoval    = image.Pt(660, 157)
	lockWhenAlone     = image.Pt(757, 165)
)

func TestARemovedPlayerIsToldSoAndTheRoomIsLockedUntilItsLeaderOpensIt(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	ann := newDesk(t, m, small).launch("--name", "Ann")
	ann.see("Ann's own pond", gold, songCorner)
	ann.click(inviteButton)
	bob := m.Bot(ann.Code())
	ann.Await("joined", rig.About(bob.ID()))

	ann.xdotool("key", "p")
	rig.Eventually(t, "Ann to remove Bob", func() bool {
		ann.point(secondPlayersDoor, "sleep", "0.5", "click", "1", "sleep", "0.5")
		ann.point(confirmRemoval, "sleep", "0.5", "click", "1", "sleep", "1")
		return len(ann.Events("left")) > 0
	})
	if left := ann.Await("left"); left.Player != bob.ID() || left.Reason != "removed" {
		t.Errorf("Ann logged %s", left.Line)
	}
	if code := bob.Wait(); code != 1 || !strings.Contains(bob.Stderr(), "removed") {
		t.Errorf("Bob exited with %d, saying %q", code, bob.Stderr())
	}
	for _, caller := range []*rig.Player{m.Bot(ann.Code(), "--home", bob.Home), m.Bot(ann.Code())} {
		if reason := caller.Await("failed").Reason; !strings.Contains(reason, "that room is locked") || caller.Wait() != 1 {
			t.Errorf("%s was told %q", caller, reason)
		}
	}

	ann.point(lockWhenAlone, "sleep", "0.5", "click", "1", "sleep", "2")
	if back := m.Bot(ann.Code(), "--home", bob.Home); back.ID() != bob.ID() {
		t.Errorf("Bob came back as %s", back.ID())
	}
}
