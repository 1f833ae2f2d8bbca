//go:build e2e && linux

package network_test

import (
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

func wantRefusal(t *testing.T, p *rig.Player, why string) {
	t.Helper()
	if reason := p.Await("failed").Reason; !strings.Contains(reason, why) || p.Wait() != 1 || !strings.Contains(p.Stderr(), why) {
		t.Errorf("%s logged %q and printed %q; want %q", p, reason, p.Stderr(), why)
	}
}

func TestAnotherProtocolIsRefusedAndBothAreToldWhoMustUpdate(t *testing.T) {
	t.Parallel()
	future := rig.Altered(t, "future", "net/link/link.go", "Protocol = 2", "Protocol = 3")
	p := rig.Isolated(t)
	wantRefusal(t, p.Bot(p.Play(future, "bot").Code()), "(protocol 3, yours is 2): you must update")
	wantRefusal(t, p.Play(future, "bot", p.Bot().Code()), "(protocol 2, yours is 3): your friend must update")
}

// A true full room is 32 processes, which would take more than two cores.
func TestAFullRoomRefusesANewcomerUntilSomebodyLeaves(t *testing.T) {
	t.Parallel()
	snug := rig.Altered(t, "snug", "net/link/link.go", "MaxPlayers = 32", "MaxPlayers = 2")
	p := rig.Isolated(t)
	first := p.Play(snug, "bot")
	second := p.Play(snug, "bot", first.Code())
	first.Await("joined", rig.About(second.ID()))
	wantRefusal(t, p.Bot(first.Code()), "that room is full")

	second.Stop()
	first.Await("left", rig.About(second.ID()))
	first.Await("joined", rig.About(p.Bot(first.Code()).ID()))
}
