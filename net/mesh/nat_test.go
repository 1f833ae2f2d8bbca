//go:build !js

package mesh

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pion/transport/v5/vnet"
	"github.com/pion/turn/v5"

	"shoal/net/invite"
	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

const (
	cone      = vnet.EndpointIndependent
	symmetric = vnet.EndpointAddrPortDependent
)

// serve starts a STUN and TURN server, and gives every player its address after prefix.
func (l *lab) serve(prefix string) *machine {
	m := l.machine()
	server := must(turn.NewServer(turn.ServerConfig{
		Realm:         "lab",
		LoggerFactory: silent,
		AuthHandler: func(r *turn.RequestAttributes) (string, []byte, bool) {
			return r.Username, turn.GenerateAuthKey(r.Username, r.Realm, "hunter2"), true
		},
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn:            must(m.net.ListenPacket("udp4", m.address+":3478")),
			RelayAddressGenerator: &turn.RelayAddressGeneratorStatic{RelayAddress: net.ParseIP(m.address), Address: m.address, Net: m.net},
		}},
	}))
	l.tb.Cleanup(func() { check(server.Close()) })
	l.servers = append(l.servers, must(pipe.ParseServer(prefix+m.address)))
	return m
}

func TestHomesMeetByTheBestRouteThatTheirRoutersAllow(t *testing.T) {
	for name, c := range map[string]struct {
		nat    vnet.EndpointDependencyType
		server string
		route  link.Route
		limit  time.Duration
	}{
		"ordinary, by STUN":       {cone, "stun:", link.Direct, 600 * time.Millisecond},
		"ordinary, with a relay":  {cone, "turn:koi:hunter2@", link.Direct, 800 * time.Millisecond},
		"symmetric, with a relay": {symmetric, "turn:koi:hunter2@", link.Relay, 1700 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			inLab(t, func(_ *testing.T, l *lab) {
				l.servers = []pipe.Server{must(pipe.ParseServer("stun:198.51.100.250"))} // dead
				l.serve(c.server)
				a, began := l.home(c.nat).open(), time.Now()
				b := l.home(c.nat).enter()
				l.within(c.limit-time.Since(began), "they meet", routed(a, b, c.route))
			})
		})
	}
}

func TestAnOrdinaryHomeAndAHotspotMeetByProbing(t *testing.T) {
	for _, nats := range [][2]vnet.EndpointDependencyType{{cone, symmetric}, {symmetric, cone}} {
		inSubLab(t, func(t *testing.T, l *lab) {
			l.serve("stun:")
			a, b := l.home(nats[0]).open(), l.home(nats[1]).enter()
			count(a, b, link.Reliable, 10, 100, time.Second)
			l.within(0, "the route holds", counted(a, b, link.Reliable, 10))
			wantHistory(t, a, b, b.arrived(link.Direct))
		})
	}
}

func TestAPeerIsProbedOnceAndOnlyAsALastResort(t *testing.T) {
	probes := func(l *lab, from *machine) (ports int) {
		l.set(func() { ports = len(l.tried[from.address]) })
		return ports
	}
	inSubLab(t, func(t *testing.T, l *lab) {
		l.serve("stun:")
		home, hotspot := l.home(cone), l.home(symmetric)
		l.wall(home, hotspot, true)
		home.open()
		for range 2 {
			wantFailure(t, hotspot, link.ErrNoRoute, 15*time.Second)
		}
		if ports := probes(l, home); ports < 1500 || ports > 2100 {
			t.Errorf("it sent to %d ports, want about 2,000", ports)
		}
	})
	inSubLab(t, func(t *testing.T, l *lab) {
		l.serve("stun:")
		l.machine().open()
		a, b := l.home(cone).enter(), l.home(symmetric).enter()
		time.Sleep(20 * time.Second)
		wantHistory(t, a, b, b.arrived(link.Forwarded))
		if ports := probes(l, a.machine); ports > 100 {
			t.Errorf("with a friend to forward, it sent to %d ports", ports)
		}
	})
}

func TestDoctorNamesTheKindOfNAT(t *testing.T) {
	for want, place := range map[string]func(*lab) *machine{
		"none":           (*lab).machine,
		"ordinary":       func(l *lab) *machine { return l.home(cone) },
		"symmetric":      func(l *lab) *machine { return l.home(symmetric) },
		"no STUN server": func(l *lab) *machine { m := l.machine(); m.cut(); return m },
	} {
		t.Run(want, func(t *testing.T) {
			inLab(t, func(t *testing.T, l *lab) {
				l.serve("turn:koi:hunter2@")
				l.serve("turn:koi:hunter3@")
				m, began := place(l), time.Now()
				findings := m.environment().checkRoutes(t.Context())
				if took := time.Since(began); took > probePatience+time.Second/2 {
					t.Errorf("it took %v", took)
				}
				if len(findings) != 3 || !strings.HasPrefix(findings[0].Detail, want) {
					t.Fatalf("it found %v", findings)
				}
				if findings[1].OK == l.down[m.address] || findings[2].OK {
					t.Errorf("of a good relay and one with a wrong password, it found %v", findings[1:])
				}
				for _, f := range findings {
					if line := f.Name + f.Detail; strings.Contains(line, "hunter") || strings.Contains(line, m.address) {
						t.Errorf("%q gives something away", line)
					}
				}
			})
		})
	}
}

func TestLeavingIsQuickWhenTheRelayHasDied(t *testing.T) {
	for _, after := range []int{100, 400, 470, 530, 600, 3000} { // at each step of using it
		inSubLab(t, func(t *testing.T, l *lab) {
			relay := l.serve("turn:koi:hunter2@")
			a := l.home(symmetric).open()
			ctx, cancel := context.WithCancel(t.Context())
			var joining sync.WaitGroup
			joining.Go(func() { _, _ = l.home(symmetric).dial(ctx, link.Call{Code: "any"}) })
			time.Sleep(time.Duration(after) * time.Millisecond)
			relay.cut()
			time.Sleep(time.Second)
			began := time.Now()
			cancel()
			joining.Wait()
			check(a.Close())
			if took := time.Since(began); took > time.Second/2 {
				t.Errorf("with the relay dead after %d ms, leaving took %v", after, took)
			}
			time.Sleep(8 * time.Second) // By now nothing may be left.
		})
	}
}

func TestAMappedPortIsOfferedEvenIfTheRouterIsSlow(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		mapped, outside := l.machine(), ""
		env := mapped.environment()
		env.mapPort = func(ctx context.Context, port uint16, _ <-chan struct{}, report func(netip.AddrPort)) {
			time.Sleep(time.Second)
			outside = fmt.Sprintf("%s %d typ srflx", mapped.address, port)
			report(netip.AddrPortFrom(netip.MustParseAddr(mapped.address), port))
			<-ctx.Done()
		}
		room := must(env.dial(t.Context(), invite.Code{}, link.Call{Key: mapped.key}))
		guest := l.machine()
		l.wall(mapped, guest, true) // so that the call is still pending when the router answers
		time.AfterFunc(2*time.Second, func() { l.wall(mapped, guest, false) })
		guest.enter()
		check(room.Close())
		if signaling := string(slices.Concat(l.signaling()...)); !strings.Contains(signaling, outside) || strings.Contains(signaling, "192.0.2.2") {
			t.Errorf("%q must be described, and the stand-in for it must not", outside)
		}
	})
}
