//go:build !js

package mesh

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"shoal/net/link"
)

// strangers returns two players with no route between them, in a room of carriers.
func (l *lab) strangers(carriers int) (a, b *player, between []*player) {
	l.tb.Helper()
	between = l.room(carriers)
	ma, mb := l.machine(), l.machine()
	l.wall(ma, mb, true)
	a, b = ma.enter(), mb.enter()
	l.within(4*time.Second, "they meet through a third", routed(a, b, link.Forwarded))
	return a, b, between
}

func TestTwoWithNoRoutePlayThroughAThird(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		a, b, between := l.strangers(1)
		count(a, b, link.Fast, 20, link.MaxFast, 50*time.Millisecond)
		l.within(time.Second, "Fast arrives", counted(a, b, link.Fast, 20))

		l.set(func() { l.loss = 0.03 })
		count(a, b, link.Reliable, 50, 100, 10*time.Millisecond)
		count(b, a, link.Bulk, 10, link.MaxPacket, 0)
		l.within(10*time.Second, "Reliable is whole", counted(a, b, link.Reliable, 50))
		l.within(10*time.Second, "Bulk is whole", counted(b, a, link.Bulk, 10))
		l.within(5*time.Second, "Bulk is acknowledged", func() bool { return b.Backlog(a.id) == 0 })
		l.set(func() { l.loss = 0 })
		wantSilence(t, l)

		check(b.Close())
		time.Sleep(time.Second)
		wantHistory(t, a, b, b.arrived(link.Forwarded), b.departed(link.Goodbye))
		if got := between[0].got(a, link.Reliable); len(got) != 0 {
			t.Errorf("the carrier's game was given %d packets", len(got))
		}
	})
}

func TestForwardedPlayersGoDirectWhenTheyCan(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		a, b, _ := l.strangers(1)
		time.Sleep(2 * time.Minute)
		l.wall(a.machine, b.machine, false)
		l.within(17*time.Second, "they go direct", routed(a, b, link.Direct))
		time.Sleep(10 * time.Second)
		wantHistory(t, a, b, b.arrived(link.Forwarded), b.arrived(link.Direct))
		wantHistory(t, b, a, a.arrived(link.Forwarded), a.arrived(link.Direct))
	})
}

func TestABrokenRouteIsReplacedByAThirdPlayer(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		l.wall(players[0].machine, players[1].machine, true)
		l.within(10*time.Second, "they meet through the third", routed(players[0], players[1], link.Forwarded))
		wantSilence(t, l)
	})
}

func TestANewcomerWhoCanReachOnlyOneMemberMeetsThemAll(t *testing.T) {
	inLab(t, func(_ *testing.T, l *lab) {
		players, m := l.room(5), l.machine()
		for _, p := range players[:4] {
			l.wall(p.machine, m, true)
		}
		l.within(4*time.Second, "everyone meets", meshed(append(players, m.enter())...))
	})
}

func TestAnotherCarrierTakesOverFromOneThatLeaves(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		a, b, between := l.strangers(2)
		var using link.ID
		a.do(func() { using = a.peers.active(b.id).carrier.Load().peer.id })
		leaver := between[slices.IndexFunc(between, func(p *player) bool { return p.id == using })]
		time.AfterFunc(time.Second, func() { check(leaver.Close()) })
		count(a, b, link.Reliable, 100, 100, 100*time.Millisecond)
		l.within(time.Second, "nothing is lost", counted(a, b, link.Reliable, 100))
		wantHistory(t, b, a, a.arrived(link.Forwarded))
	})
}

func TestACarrierCannotReadForgeOrReplay(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		a, b, between := l.strangers(1)
		carrier := between[0]

		// Copy what comes out of the tunnel at b, which is all that the carrier handled.
		var tag []byte
		var carried [][]byte
		b.do(func() {
			c := b.peers.active(a.id)
			tag, c.tunnel = c.tag(), tap{c.tunnel, &carried}
		})
		secret := []byte("the pearl is behind the rock")
		a.Send(b.id, link.Fast, secret)
		time.Sleep(time.Second)

		var copies [][]byte
		b.do(func() { copies = slices.Clone(carried) })
		if len(copies) == 0 || bytes.Contains(slices.Concat(copies...), secret) {
			t.Fatalf("the carrier handled %d datagrams, and must find the secret in none", len(copies))
		}
		carrier.do(func() {
			forge := func(lane link.Lane, body []byte) {
				carrier.peers.neighbour(b.id).forward(lane, frame{kind: carriedFrame, peer: a.id, body: body})
			}
			for _, datagram := range copies {
				forge(link.Fast, slices.Concat(tag, datagram))
				datagram[len(datagram)-20]++
				forge(link.Fast, slices.Concat(tag, datagram))
			}
			forge(link.Fast, slices.Concat(tag, frame{body: secret}.bytes()))
			forge(link.Reliable, frame{kind: goodbyeFrame}.bytes())
		})
		time.Sleep(time.Second)
		if got := b.got(a, link.Fast); len(got) != 1 {
			t.Errorf("%d packets came in a's name, want the one that it sent", len(got))
		}
		wantHistory(t, b, a, a.arrived(link.Forwarded))
	})
}

type tap struct {
	tunnel
	copies *[][]byte
}

func (t tap) Deliver(datagram []byte) {
	*t.copies = append(*t.copies, slices.Clone(datagram))
	t.tunnel.Deliver(datagram)
}

func TestASongCrossesAPathThatDropsLongDatagrams(t *testing.T) {
	inLab(t, func(_ *testing.T, l *lab) {
		l.set(func() { l.mtu = 1280 - 20 - 4 }) // with room for IPv6 and a TURN channel
		a, b, between := l.strangers(1)
		for _, to := range []*player{b, between[0]} {
			count(a, to, link.Bulk, 10, link.MaxPacket, 0)
			count(a, to, link.Fast, 1, link.MaxFast, 0)
			l.within(5*time.Second, "Bulk is whole", counted(a, to, link.Bulk, 10))
			l.within(0, "Fast arrives", counted(a, to, link.Fast, 1))
		}
	})
}
