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
	older := rig.Altered(t, "older", "net/link/link.go", "Protocol = 2", "Protocol = 1")
	rig.Binary(t) // Building takes long enough for a waiting bot to starve.
	m := rig.Isolated(t)
	wantRefusal(t, m.Play(older, "bot", m.Bot().Code()), "(protocol 2, yours is 1): you must update")
	wantRefusal(t, m.Bot(m.Play(older, "bot").Code()), "(protocol 1, yours is 2): your friend must update, and meanwhile their link works in a browser")
}

// A true full room is 32 processes, which would take more than two cores.
func TestAFullRoomRefusesANewcomerUntilSomebodyLeaves(t *testing.T) {
	t.Parallel()
	snug := rig.Altered(t, "snug", "net/link/link.go", "MaxPlayers = 32", "MaxPlayers = 2")
	rig.Binary(t) // Building takes long enough for a waiting bot to starve.
	m := rig.Isolated(t)
	first := m.Play(snug, "bot")
	second := m.Play(snug, "bot", first.Code())
	first.Await("joined", rig.About(second.ID()))
	wantRefusal(t, m.Bot(first.Code()), "that room is full")

	second.Stop()
	first.Await("left", rig.About(second.ID()))
	first.Await("joined", rig.About(m.Bot(first.Code()).ID()))
}
