//go:build e2e && linux

package crowd

import (
	"testing"

	"shoal/e2e/internal/rig"
)

// sharedMachines returns machines for more bots than there are cores. Each bot gets one
// thread, since a second that looks for work would only take another bot's time.
func sharedMachines(lan *rig.Home, n int) (machines []*rig.Machine) {
	for range n {
		m := lan.Machine()
		m.Setenv("GOMAXPROCS", "1")
		machines = append(machines, m)
	}
	return machines
}

// favouredBot starts a bot with a higher priority. A host has about three times a follower's
// work, and where no core is idle the kernel would give it only an equal share.
func favouredBot(t testing.TB, m *rig.Machine, args ...string) *rig.Player {
	t.Helper()
	return m.Play("nice", append([]string{"-n", "-7", rig.Binary(t), "bot"}, args...)...)
}
