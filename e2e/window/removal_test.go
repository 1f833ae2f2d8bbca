//go:build e2e && linux

package window

import (
	"image"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

// secondPlayersDoor is in a small window's list of players.
var secondPlayersDoor = image.Pt(724, 157)

func TestARemovalMovesTheRoomToACodeThatOnlyItsMembersFind(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	// The list then appears in its place. While it slides in, a press would hit another button.
	ann := newDesk(t, m, small).launch("--name", "Ann", "--home", homeWith(t, `"reduced_motion": true`))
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
	rig.Eventually(t, "the question about Bob", func() bool {
		ann.point(secondPlayersDoor, "click", "1", "sleep", "0.5")
		_, asked := ann.find(gold, sheet)
		return asked
	})
	ann.pressUntil("the room to move", sheet, func() bool { return len(ann.Events("room")) > 1 })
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
