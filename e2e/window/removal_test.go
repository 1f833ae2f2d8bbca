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
)

func TestARemovalMovesTheRoomToACodeThatOnlyItsMembersFind(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	ann := newDesk(t, m, small).launch("--name", "Ann")
	ann.see("Ann's own pond", gold, songCorner)
	ann.click(inviteButton)
	old := ann.Code()
	join := func(args ...string) *rig.Player {
		p := m.Bot(args...)
		p.Await("leader")
		ann.Await("ready", rig.About(p.ID()))
		return p
	}
	bob, stayer, away := join(old), join(old), join(old)
	away.Stop()
	ann.Await("left", rig.About(away.ID()))

	ann.xdotool("key", "p")
	rig.Eventually(t, "Ann to remove Bob", func() bool {
		ann.point(secondPlayersDoor, "sleep", "0.5", "click", "1", "sleep", "0.5")
		ann.point(confirmRemoval, "sleep", "0.5", "click", "1", "sleep", "1")
		return len(ann.Events("room")) > 1
	})
	if left := ann.Await("left", rig.About(bob.ID())); left.Reason != "removed" {
		t.Errorf("Ann logged %s", left.Line)
	}
	if code := bob.Wait(); code != 1 || !strings.Contains(bob.Stderr(), "removed") {
		t.Errorf("Bob exited with %d, saying %q", code, bob.Stderr())
	}
	moved := ann.Last("room").Code
	stayer.Await("room", func(e rig.Event) bool { return e.Code == moved })

	for code, want := range map[string]string{old: "moved to a new code", moved: "you were removed"} {
		caller := m.Bot(code, "--home", bob.Home)
		if reason := caller.Await("failed").Reason; !strings.Contains(reason, want) || caller.Wait() != 1 {
			t.Errorf("%s was told %q", caller, reason)
		}
	}
	if back := join(old, "--home", away.Home); back.ID() != away.ID() || back.Code() != moved {
		t.Errorf("the member who was away came back as %s, at %s", back.ID(), back.Code())
	}
	join(moved) // The room is not locked.
	if left := stayer.Events("left", rig.About(ann.ID())); len(left) > 0 {
		t.Errorf("the move disturbed the game: %s", left[0].Line)
	}
}
