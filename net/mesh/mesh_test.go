//go:build !js

package mesh

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync"
	"testing"
	"time"

	"shoal/net/link"
)

func TestFriendsHearEachOtherOnEveryLane(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		a, b := players[0], players[1]
		for lane, size := range map[link.Lane]int{link.Fast: link.MaxFast, link.Reliable: link.MaxPacket, link.Bulk: link.MaxPacket} {
			a.Send(b.id, lane, make([]byte, size+1))
			a.Send(link.ID{1}, lane, []byte("to nobody"))
			data := bytes.Repeat([]byte{7}, size)
			sent := time.Now()
			a.Send(b.id, lane, data)
			time.Sleep(time.Second)
			got := b.got(a, lane)
			if len(got) != 1 || !bytes.Equal(got[0].Data, data) {
				t.Fatalf("lane %d delivered %d packets, want only the one that fits, whole", lane, len(got))
			}
			if flight := got[0].At.Sub(sent); flight != oneWay {
				t.Errorf("lane %d stamped a packet %v after it was sent, want %v", lane, flight, oneWay)
			}
		}
		wantHistory(t, a, b, b.arrived(link.Direct))
		wantHistory(t, b, a, a.arrived(link.Direct))
	})
}

// count sends the numbers below n, one to a packet of the given size.
func count(from, to *player, lane link.Lane, n, size int, every time.Duration) {
	for i := range n {
		from.Send(to.id, lane, binary.BigEndian.AppendUint16(make([]byte, size-2), uint16(i)))
		time.Sleep(every)
	}
}

// counted is the condition that what count sent has come, once and in order.
func counted(from, to *player, lane link.Lane, n int) func() bool {
	return func() bool {
		got := to.got(from, lane)
		for i, packet := range got {
			if int(binary.BigEndian.Uint16(packet.Data[len(packet.Data)-2:])) != i {
				return false
			}
		}
		return len(got) == n
	}
}

func TestALossyNetworkKeepsReliablePacketsInOrder(t *testing.T) {
	inLab(t, func(_ *testing.T, l *lab) {
		l.set(func() { l.loss = 0.1 })
		a, b := l.machine().open(), l.machine().enter()
		count(a, b, link.Reliable, 100, 50, 10*time.Millisecond)
		count(b, a, link.Bulk, 20, 8000, 0)
		l.within(10*time.Second, "Reliable is whole", counted(a, b, link.Reliable, 100))
		l.within(10*time.Second, "Bulk is whole", counted(b, a, link.Bulk, 20))
	})
}

func TestBacklogCountsBulkUntilItIsAcknowledged(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		a, b := players[0], players[1]
		count(a, b, link.Bulk, 10, 10_000, 0)
		if got := a.Backlog(b.id); got < 100_000 || got > 100_100 {
			t.Errorf("the backlog is %d bytes just after sending 100,000", got)
		}
		l.within(time.Second, "the backlog clears", func() bool { return a.Backlog(b.id) == 0 })
	})
}

func TestALeaverIsHeardOutAndNotSought(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		a, b := players[0], players[1]
		count(b, a, link.Reliable, 50, 1000, 0)
		began, signaling := time.Now(), len(l.signaling())
		check(b.Close())
		if took := time.Since(began); took > 2*oneWay {
			t.Errorf("Close took %v", took)
		}
		l.within(time.Second, "the last words arrive", counted(b, a, link.Reliable, 50))
		time.Sleep(30 * time.Second)
		wantHistory(t, a, b, b.arrived(link.Direct), b.departed(link.Goodbye))
		if more := len(l.signaling()) - signaling; more != 0 {
			t.Errorf("a settled room published %d messages", more)
		}
	})
}

func TestLeavingWithTheNetworkDownIsQuick(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		a := l.room(2)[0]
		a.cut()
		began := time.Now()
		check(a.Close())
		if took := time.Since(began); took > time.Second/2 {
			t.Errorf("Close took %v", took)
		}
	})
}

// rush has machines join within one spread of time, and returns how each fared.
func rush(machines []*machine, spread time.Duration) (players []*player, errs []error) {
	players, errs = make([]*player, len(machines)), make([]error, len(machines))
	var joining sync.WaitGroup
	for i, m := range machines {
		joining.Go(func() { players[i], errs[i] = m.tryJoin() })
		time.Sleep(spread / time.Duration(len(machines)))
	}
	joining.Wait()
	return slices.DeleteFunc(players, func(p *player) bool { return p == nil }),
		slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (l *lab) several(n int) []*machine {
	machines := make([]*machine, n)
	for i := range machines {
		machines[i] = l.machine()
	}
	return machines
}

func TestEightWhoJoinInOneSecondAllMeet(t *testing.T) {
	for name, spread := range map[string]time.Duration{"one after another": time.Second, "at the same instant": 0} {
		t.Run(name, func(t *testing.T) {
			inLab(t, func(t *testing.T, l *lab) {
				host := l.machine().open()
				players, errs := rush(l.several(8), spread)
				if len(errs) > 0 {
					t.Fatal(errs)
				}
				players = append(players, host)
				l.within(2*time.Second, "everyone meets", meshed(players...))
				time.Sleep(5 * time.Second)
				for _, p := range players {
					for _, other := range players {
						if other != p {
							wantHistory(t, p, other, other.arrived(link.Direct))
						}
					}
				}
			})
		})
	}
}

func TestANewcomerUsesTheHubForOneCallOnly(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(5)
		before := len(l.signaling())
		l.within(2*time.Second, "everyone meets", meshed(append(players, l.machine().enter())...))
		connections := map[nonce]bool{}
		for _, message := range l.signaling()[before:] {
			if h, _ := parseHeader(message); h.Kind == offerMessage {
				connections[h.Nonce] = true
			}
		}
		if len(connections) != 1 {
			t.Errorf("the hub carried %d calls, want 1", len(connections))
		}
	})
}
