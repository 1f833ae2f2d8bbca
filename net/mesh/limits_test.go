//go:build !js

package mesh

import (
	"math/rand/v2"
	"testing"
	"time"

	"shoal/net/link"
)

func TestAFloodIsSlowedAndThenDroppedWhileOthersPlayOn(t *testing.T) {
	for _, lane := range []link.Lane{link.Fast, link.Reliable} {
		inSubLab(t, func(t *testing.T, l *lab) {
			players := l.room(3)
			victim, friend, flooder := players[0], players[1], players[2]
			quota := laneQuotas[lane]
			for range 80 { // twice the quota, for eight seconds
				count(flooder, victim, lane, int(quota.rate)/5, 10, 0)
				friend.Send(victim.id, link.Fast, []byte("still here"))
				time.Sleep(100 * time.Millisecond)
			}
			time.Sleep(20 * time.Second)
			wantHistory(t, victim, flooder, flooder.arrived(link.Direct), flooder.departed(link.Flooding))
			if got, most := len(victim.got(flooder, lane)), quota.burst+8*int(quota.rate); got > most {
				t.Errorf("%d packets got through, want at most %d", got, most)
			}
			if got := len(victim.got(friend, link.Fast)); got != 80 {
				t.Errorf("%d of a friend's 80 packets got through", got)
			}
		})
	}
}

func TestAFloodByWayOfACarrierIsNotBlamedOnTheCarrier(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(4)
		victim, carrier := players[0], players[1]
		for range 120 { // Each keeps to its own quota, but together they are over it.
			for _, flooder := range players[2:] {
				flooder.do(func() {
					for range int(forwardQuotas[link.Reliable].rate) / 10 {
						flooder.peers.neighbour(carrier.id).send(frame{kind: carryFrame, peer: victim.id})
					}
				})
			}
			time.Sleep(100 * time.Millisecond)
		}
		wantHistory(t, victim, carrier, carrier.arrived(link.Direct))
	})
}

func TestAPeerThatStopsReadingIsDropped(t *testing.T) {
	for name, packets := range map[string]int{"a little waits for too long": 2000, "too much waits": 4000} {
		t.Run(name, func(t *testing.T) {
			inLab(t, func(t *testing.T, l *lab) {
				players := l.room(2)
				a, b := players[0], players[1]
				b.stalled <- struct{}{}
				count(a, b, link.Reliable, packets, 1000, time.Millisecond)
				if packets == 2000 {
					wantHistory(t, a, b, b.arrived(link.Direct))
					time.Sleep(maxStall + time.Second)
				}
				wantHistory(t, a, b, b.arrived(link.Direct), b.departed(link.Flooding))
			})
		})
	}
}

func TestAGameThatPausesLosesNoReliablePacket(t *testing.T) {
	inLab(t, func(_ *testing.T, l *lab) {
		players := l.room(2)
		a, b := players[0], players[1]
		b.stalled <- struct{}{}
		count(a, b, link.Reliable, 2*maxUnread, 10, time.Millisecond)
		go b.record()
		l.within(time.Second, "all of it arrives", counted(a, b, link.Reliable, 2*maxUnread))
	})
}

func TestNonsenseFromAPeerHarmsNobody(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		a, b := players[0], players[1]
		dice := rand.NewChaCha8([32]byte{})
		b.do(func() {
			for i := range 600 {
				message := make([]byte, i%40*13+1)
				_, _ = dice.Read(message)
				message[0] = []byte{byte(rosterFrame), byte(refusalFrame), byte(carryFrame), byte(carriedFrame), 200}[i%5]
				b.peers.active(a.id).pipe.Send(link.Lane(i%3), message)
			}
			b.peers.active(a.id).pipe.Send(link.Fast, make([]byte, 1+link.MaxFast+1))
		})
		count(b, a, link.Fast, 5, 10, 100*time.Millisecond)
		l.within(time.Second, "real packets still arrive, and no others", counted(b, a, link.Fast, 5))
		wantHistory(t, a, b, b.arrived(link.Direct))

		b.do(func() { b.peers.active(a.id).pipe.Send(link.Reliable, make([]byte, 1<<17)) })
		time.Sleep(time.Second)
		wantHistory(t, a, b, b.arrived(link.Direct), b.departed(link.Flooding))
	})
}

func TestASongIsNotTakenForAFlood(t *testing.T) {
	const chunks, size = 320, 16 << 10 // 5 MiB
	inLab(t, func(_ *testing.T, l *lab) {
		players := l.room(2)
		count(players[0], players[1], link.Bulk, chunks, size, 0)
		count(players[0], players[1], link.Reliable, 1, 10, 0)
		l.within(4*oneWay, "Reliable overtakes it", counted(players[0], players[1], link.Reliable, 1))
		l.within(30*time.Second, "the song arrives", counted(players[0], players[1], link.Bulk, chunks))
	})
}
