//go:build !js

package mesh

import (
	"testing"
	"time"

	"shoal/net/link"
)

// at returns a computer that signals at a server.
func (l *lab) at(p place) *machine {
	m := l.machine()
	m.place = p
	return m
}

// withoutUDP drops all of a machine's packets. It keeps its WebSocket.
func (m *machine) withoutUDP() *machine {
	m.lab.set(func() { m.lab.noUDP[m.address] = true })
	return m
}

func TestAPlayerWithNoUDPPlaysThroughTheServerAtOnce(t *testing.T) {
	for place, route := range map[place]link.Route{shoalServe: link.Relay, invitersGame: link.Forwarded} {
		inSubLab(t, func(t *testing.T, l *lab) {
			a, began := l.at(place).open(), time.Now()
			b := l.at(place).withoutUDP().enter()
			l.within(10*oneWay-time.Since(began), "they meet", routed(a, b, route))
			count(a, b, link.Fast, 20, link.MaxFast, 50*time.Millisecond)
			count(a, b, link.Bulk, 20, link.MaxPacket, 0)
			l.within(0, "Fast arrives", counted(a, b, link.Fast, 20))
			l.within(2*time.Second, "Bulk is whole", counted(a, b, link.Bulk, 20))
			wantSilence(t, l)
			check(b.Close())
			time.Sleep(time.Second)
			wantHistory(t, a, b, b.arrived(route), b.departed(link.Goodbye))
		})
	}
}

func TestAPlayerWithNoUDPReachesThoseWhoAreNotAtTheServer(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		inviter, early := l.at(invitersGame).open(), l.machine().enter()
		phone, other := l.at(invitersGame).withoutUDP().enter(), l.at(invitersGame).withoutUDP().enter()
		l.within(1200*time.Millisecond, "the phones meet everyone", meshed(inviter, early, phone, other))
		late := l.machine().enter()
		l.within(4*time.Second, "a latecomer meets the phones", meshed(inviter, early, phone, other, late))
		count(late, phone, link.Bulk, 10, link.MaxPacket, 0)
		l.within(5*time.Second, "Bulk is whole", counted(late, phone, link.Bulk, 10))
		wantSilence(t, l)
		for _, p := range []*player{inviter, early, other, late} {
			wantHistory(t, phone, p, p.arrived(link.Forwarded))
		}
	})
}

func TestMovingFromTheServerToADirectRouteLosesNoFastPacket(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		inviter, far, m := l.at(invitersGame).open(), l.machine().enter(), l.at(invitersGame).withoutUDP()
		l.wall(m, far.machine, true)
		phone := m.enter()
		time.Sleep(time.Minute)
		l.set(func() { clear(l.noUDP) })
		pairs := [][2]*player{{phone, inviter}, {inviter, phone}, {phone, far}, {far, phone}}
		const packets = 400 // It takes longer than the wait between tries.
		for _, pair := range pairs {
			go count(pair[0], pair[1], link.Fast, packets, 10, 50*time.Millisecond)
		}
		time.Sleep(21 * time.Second)
		wantHistory(t, phone, inviter, inviter.arrived(link.Forwarded), inviter.arrived(link.Direct))
		wantHistory(t, inviter, phone, phone.arrived(link.Forwarded), phone.arrived(link.Direct))
		for _, pair := range pairs {
			if got := len(pair[1].got(pair[0], link.Fast)); got != packets {
				t.Errorf("%d of %d packets came from %s to %s", got, packets, pair[0].address, pair[1].address)
			}
		}
	})
}

func TestEightWhoJoinByAServerAtOnceAllEndUpDirect(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		host, machines := l.at(shoalServe).open(), l.several(8)
		for _, m := range machines {
			m.place = shoalServe
		}
		players, errs := rush(machines, 0)
		if len(errs) > 0 {
			t.Fatal(errs)
		}
		players = append(players, host)
		l.within(2*time.Second, "everyone meets", meshed(players...))
		time.Sleep(8 * time.Second)
		for i, p := range players {
			for _, other := range players[:i] {
				wantHistory(t, p, other, other.arrived(link.Relay), other.arrived(link.Direct))
				wantHistory(t, other, p, p.arrived(link.Relay), p.arrived(link.Direct))
			}
		}
	})
}
