//go:build !js

package mesh

import (
	"net"
	"testing"
	"time"

	"shoal/net/link"
)

func TestAPlayerIsBackSoonAfterAnOutage(t *testing.T) {
	for _, outage := range []time.Duration{7 * time.Second, 20 * time.Second, 9 * time.Minute} {
		t.Run(outage.String(), func(t *testing.T) {
			inLab(t, func(t *testing.T, l *lab) {
				players := l.room(3)
				a, b := players[0], players[1]
				for _, p := range players {
					p.SetAdmission(link.Admission{Locked: true, Known: []link.ID{a.id, b.id, players[2].id}})
				}
				b.cut()
				time.Sleep(outage)
				b.heal()
				l.within(6*time.Second, "everyone meets again", meshed(players...))
				time.Sleep(5 * time.Second)
				wantHistory(t, a, b, b.arrived(link.Direct), b.departed(link.Lost), b.arrived(link.Direct))
				wantSilence(t, l)
			})
		})
	}
}

func wantSilence(t *testing.T, l *lab) {
	t.Helper()
	time.Sleep(10 * time.Second) // A call by the hub may still be pending.
	before := len(l.signaling())
	time.Sleep(time.Minute)
	if more := len(l.signaling()) - before; more != 0 {
		t.Errorf("a settled room published %d messages", more)
	}
}

func TestABlipLosesNothing(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		a, b := players[0], players[1]
		b.cut()
		count(a, b, link.Reliable, 30, 100, 100*time.Millisecond)
		b.heal()
		l.within(time.Second, "all of it arrives", counted(a, b, link.Reliable, 30))
		wantHistory(t, a, b, b.arrived(link.Direct))
	})
}

func TestAPlayerIsBackSoonAfterAChangeOfAddress(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		mover := players[1]
		check(mover.net.AddAddress("eth0", &net.IPNet{IP: net.IPv4(198, 51, 100, 200), Mask: net.CIDRMask(24, 32)}))
		check(mover.net.RemoveAddress("eth0", net.ParseIP(mover.address)))
		l.within(2*time.Second, "the mover comes back", func() bool { return len(players[0].history(mover)) > 1 && meshed(players...)() })
		l.within(time.Second, "it has a new connection to everyone", func() bool { return len(players[2].history(mover)) > 1 })
		wantSilence(t, l)
		for _, p := range []*player{players[0], players[2]} {
			wantHistory(t, p, mover, mover.arrived(link.Direct), mover.arrived(link.Direct))
		}
	})
}

func TestHiccupsReplaceNoConnection(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		a, b := players[0], players[1]
		for gap := 300 * time.Millisecond; gap < 3*time.Second; gap += 110 * time.Millisecond {
			b.cut()
			time.Sleep(gap)
			b.heal()
			time.Sleep(3 * time.Second)
		}
		wantHistory(t, a, b, b.arrived(link.Direct))
	})
}

func TestTheHalvesOfASplitRoomMeetAgain(t *testing.T) {
	inLab(t, func(_ *testing.T, l *lab) {
		players := l.room(4)
		split := func(apart bool) {
			for _, a := range players[:2] {
				for _, b := range players[2:] {
					l.wall(a.machine, b.machine, apart)
				}
			}
		}
		split(true)
		time.Sleep(20 * time.Second)
		l.within(0, "one half holds", meshed(players[:2]...))
		split(false)
		l.within(10*time.Second, "everyone meets again", meshed(players...))
	})
}

func TestARestartedPlayerReplacesItselfAtOnce(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(4)
		crashed := players[3]
		crashed.cut()
		reborn := crashed.twin().enter()
		players[3] = reborn
		l.within(time.Second, "it meets everyone", meshed(players...))
		time.Sleep(20 * time.Second)
		for _, p := range players[:3] {
			wantHistory(t, p, reborn, reborn.arrived(link.Direct), reborn.arrived(link.Direct))
		}
	})
}

func TestAVanishedPlayerIsSoughtForTenMinutes(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		players[2].cut()
		check(players[2].Close())
		before := len(l.signaling())
		time.Sleep(9 * time.Minute)
		early := len(l.signaling())
		time.Sleep(time.Minute + 10*time.Second)
		if all := len(l.signaling()); all == early || all-before > 2*70 {
			t.Errorf("two players queried %d times, %d of them in the last minute", all-before, all-early)
		}
		wantSilence(t, l)
		players[0].do(func() {
			if n := players[0].node; len(n.peers.all) != 1 || n.connections != 1 {
				t.Errorf("%d records and %d calls are left, want one of each", len(n.peers.all), n.connections)
			}
		})
	})
}

func TestANewcomerFindsTheRestIfItsFirstFriendLeavesAtOnce(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players, m := l.room(2), l.machine()
		first, other := players[0], players[1]
		unheard := [2]string{m.address, other.address}
		l.set(func() { l.deaf[unheard] = true })
		newcomer := m.enter()
		check(first.Close())
		l.set(func() { l.deaf[unheard] = false })
		l.within(5*time.Second, "they meet", meshed(newcomer, other))
		wantSilence(t, l)
	})
}

func TestARoomThatEmptiesSeeksNobody(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		for _, p := range l.room(4)[1:] {
			go func() { check(p.Close()) }()
		}
		wantSilence(t, l)
	})
}
