//go:build e2e && linux

package network_test

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// homes returns a machine in a new home of each kind.
func homes(lab *rig.Lab, kinds ...rig.Kind) []*rig.Machine {
	var machines []*rig.Machine
	for _, kind := range kinds {
		machines = append(machines, lab.Home(kind).Machine())
	}
	return machines
}

// gather opens a room on the first machine, joins it from the others, and waits
// until everyone sees everyone.
func gather(t testing.TB, machines []*rig.Machine, flags ...string) []*rig.Player {
	t.Helper()
	players := []*rig.Player{machines[0].Bot(flags...)}
	for _, m := range machines[1:] {
		players = append(players, join(m, players[0], flags...))
	}
	awaitOneRoom(t, players...)
	return players
}

func join(m *rig.Machine, friend *rig.Player, flags ...string) *rig.Player {
	return m.Bot(slices.Concat(flags, []string{friend.Code()})...)
}

// sees reports whether p's log has other in the room at present.
func sees(p, other *rig.Player) bool {
	about := rig.About(other.ID())
	return p.Last("joined", about).Time.After(p.Last("left", about).Time)
}

// awaitOneRoom waits until all see each other and name one of themselves as host, and returns that one.
func awaitOneRoom(t testing.TB, players ...*rig.Player) (host *rig.Player) {
	t.Helper()
	rig.Eventually(t, "one room with one host", func() bool {
		named := players[0].Last("host").Player
		host = nil
		for _, p := range players {
			if p.Last("host").Player != named || slices.ContainsFunc(without(players, p), func(other *rig.Player) bool { return !sees(p, other) }) {
				return false
			}
			if p.ID() == named {
				host = p
			}
		}
		return host != nil
	})
	return host
}

func without(players []*rig.Player, gone *rig.Player) []*rig.Player {
	return slices.DeleteFunc(slices.Clone(players), func(p *rig.Player) bool { return p == gone })
}

// awaitPlay waits until each of the players eats a pellet, and all of them hear
// of it. That takes a working way to the host and back.
func awaitPlay(t testing.TB, players ...*rig.Player) {
	t.Helper()
	now := time.Now()
	for _, eater := range players {
		for _, witness := range players {
			witness.AwaitWithin(2*rig.Patience, "ate", rig.About(eater.ID()), rig.After(now))
		}
	}
}

// awaitSwimming waits until each of two players, who log frames, sees the other's fish swim.
func awaitSwimming(t testing.TB, a, b *rig.Player) {
	t.Helper()
	for watcher, id := range map[*rig.Player]string{a: b.ID(), b: a.ID()} {
		shown := func(e rig.Event) bool { _, ok := e.FishOf(id); return ok }
		first := watcher.Await("frame", shown, rig.After(time.Now()))
		from, _ := first.FishOf(id)
		watcher.Await("frame", shown, rig.After(first.Time), func(e rig.Event) bool {
			to, _ := e.FishOf(id)
			return math.Hypot(to.X-from.X, to.Y-from.Y) > 50
		})
	}
}

// route returns the route by which p's log last had other.
func route(p, other *rig.Player) string {
	joined := p.Last("joined", rig.About(other.ID()))
	return cmp.Or(p.Last("route", rig.About(other.ID()), rig.After(joined.Time)).Route, joined.Route)
}

func awaitRoute(t testing.TB, a, b *rig.Player, want string) {
	t.Helper()
	rig.Eventually(t, "the route to be "+want, func() bool { return route(a, b) == want && route(b, a) == want })
}

// checkBites requires that no log has a pellet twice, and that no two logs give one to different fish.
func checkBites(t testing.TB, players ...*rig.Player) {
	t.Helper()
	eaters := map[string]string{}
	for _, p := range players {
		logged := map[string]bool{}
		for _, e := range p.Events("ate") {
			if eater, known := eaters[e.Pellet]; logged[e.Pellet] || known && eater != e.Player {
				t.Errorf("pellet %s, already eaten by %s, was eaten again in the log of %s: %s", e.Pellet, eater, p, e.Line)
			}
			logged[e.Pellet], eaters[e.Pellet] = true, e.Player
		}
	}
	if len(eaters) == 0 {
		t.Error("nobody ate anything")
	}
}
