//go:build e2e && linux

package window

import (
	"image"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

// Where things are in a small window.
var (
	lockWhenAlone = image.Pt(757, 165)
	letIn         = image.Pt(85, 113)
)

func TestAGuestStartsByAVoteWhenTheLeaderDoesNothing(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	idle := m.Bot()
	ann := newDesk(t, m, small).launch(idle.Code(), "--name", "Ann")
	ann.Await("ready", rig.About(ann.ID()))
	rig.Eventually(t, "the vote to pass", func() bool {
		ann.point(image.Pt(400, 200), "key", "g", "sleep", "1")
		return len(idle.Events("song")) > 0
	})
	if leader := ann.Last("leader").Player; leader != idle.ID() || ann.Await("song").Title != idle.Last("song").Title {
		t.Errorf("%s leads, and Ann logged %s", leader, ann.Last("song").Line)
	}
}

func TestTheLeaderLetsOneFriendThroughTheLock(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	ann := newDesk(t, m, small).launch("--name", "Ann")
	ann.see("Ann's own pond", gold, songCorner)
	ann.click(inviteButton)
	code := ann.Code()
	ann.xdotool("sleep", "1", "key", "p", "sleep", "1")
	ann.point(lockWhenAlone, "sleep", "0.5", "click", "1", "sleep", "1", "key", "p")
	turnedAway := func(p *rig.Player) *rig.Player {
		if reason := p.Await("failed").Reason; !strings.Contains(reason, "locked") || p.Wait() != 1 {
			t.Fatalf("%s was told %q", p, reason)
		}
		return p
	}
	friend := turnedAway(m.Bot(code, "--name", "Bob"))
	ann.point(letIn, "sleep", "2", "click", "--repeat", "3", "--delay", "1000", "1") // It takes no press at first.
	ann.Await("joined", rig.About(m.Bot(code, "--home", friend.Home).ID()))
	turnedAway(m.Bot(code))
}
