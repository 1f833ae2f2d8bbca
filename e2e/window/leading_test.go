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
	lockKnob   = image.Pt(749, 165) // while it is off, and the leader is alone
	hungerKnob = lockKnob.Add(image.Pt(0, 30))
	lockedKnob = lockKnob.Add(image.Pt(13, 0))
	letIn      = image.Pt(85, 113)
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
	ann.xdotool("key", "p")
	ann.seeAt("the switches", foam, lockKnob, hungerKnob)
	ann.click(lockKnob)
	ann.seeAt("the room to be locked", deep, lockedKnob)
	turnedAway := func(p *rig.Player) *rig.Player {
		if reason := p.Await("failed").Reason; !strings.Contains(reason, "locked") || p.Wait() != 1 {
			t.Fatalf("%s was told %q", p, reason)
		}
		return p
	}
	friend := turnedAway(m.Bot(code, "--name", "Bob"))
	rig.Eventually(t, "Ann to let Bob in", func() bool {
		ann.point(letIn, "click", "1", "sleep", "1") // It takes no press at first.
		friend = m.Bot(code, "--home", friend.Home)
		rig.Eventually(t, "an answer", func() bool { return len(friend.Events("failed"))+len(friend.Events("leader")) > 0 })
		if len(friend.Events("failed")) == 0 {
			return true
		}
		turnedAway(friend)
		return false
	})
	ann.Await("joined", rig.About(friend.ID()))
	turnedAway(m.Bot(code))
}
