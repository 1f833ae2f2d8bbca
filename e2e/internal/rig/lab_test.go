//go:build e2e && linux

package rig

import (
	"crypto/rand"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"
)

// The scenarios prove nothing unless the lab is as hostile as it claims.

func listen(t *testing.T, m *Machine, address string) *net.UDPConn {
	t.Helper()
	var c *net.UDPConn
	var err error
	m.Do(func() { c, err = net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.MustParseAddrPort(address))) })
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// seenAs sends from one socket to another, and returns the source that arrives, if
// any does. It sends again each second, because a link that has just come up
// can lose the first datagram.
func seenAs(t *testing.T, from, to *net.UDPConn, wait time.Duration) (netip.AddrPort, bool) {
	t.Helper()
	word, heard := rand.Text()[:5], make([]byte, 16)
	for ; wait > 0; wait -= time.Second {
		_, err := from.WriteTo([]byte(word), to.LocalAddr())
		check(t, err)
		check(t, to.SetReadDeadline(time.Now().Add(min(wait, time.Second))))
		for {
			n, source, err := to.ReadFromUDPAddrPort(heard)
			if err != nil {
				break
			}
			if string(heard[:n]) == word {
				return source, true
			}
		}
	}
	return netip.AddrPort{}, false
}

const brief = 300 * time.Millisecond

func TestEachKindOfHomeTreatsUDPInItsOwnWay(t *testing.T) {
	t.Parallel()
	lab := NewLab(t)
	a, b := listen(t, lab.Server, ServerIP+":1"), listen(t, lab.Server, ServerIP+":2")
	socketIn := func(kind Kind) *net.UDPConn { return listen(t, lab.Home(kind).Machine(), "[::]:0") }

	for kind, wantSame := range map[Kind]bool{Cone: true, Symmetric: false} {
		c := socketIn(kind)
		first, ok1 := seenAs(t, c, a, Patience)
		second, ok2 := seenAs(t, c, b, Patience)
		if !ok1 || !ok2 || first.Addr().IsPrivate() || (first == second) != wantSame {
			t.Errorf("kind %d was seen as %v, then as %v", kind, first, second)
		}
	}
	if _, ok := seenAs(t, socketIn(NoUDP), a, brief); ok {
		t.Error("UDP left a home that allows none")
	}
	if _, ok := seenAs(t, socketIn(IPv6Only), listen(t, lab.Server, "["+ServerIPv6+"]:1"), Patience); !ok {
		t.Error("an IPv6 home cannot reach the server")
	}
}

func TestALineDelaysAndCanBeCut(t *testing.T) {
	t.Parallel()
	lab := NewLab(t)
	home := lab.Home(Cone)
	from, to := listen(t, home.Machine(), "[::]:0"), listen(t, lab.Server, ServerIP+":1")
	seenAs(t, from, to, Patience)

	home.Cut()
	if _, ok := seenAs(t, from, to, brief); ok {
		t.Error("a packet crossed a cut line")
	}
	home.Heal()
	for _, c := range []Conditions{{Delay: brief}, {Upload: 1000}} {
		home.Set(c)
		began := time.Now()
		if _, ok := seenAs(t, from, to, Patience); !ok || time.Since(began) < brief {
			t.Errorf("under %+v: arrived %v, after %v", c, ok, time.Since(began))
		}
	}
}

func TestATabsConsoleIsItsEventLog(t *testing.T) {
	tab := Isolated(t).Chromium().Tab(Phone)
	tab.Visit(`data:text/html,<script>console.log('{"time":"2030-01-01T00:00:00Z","msg":"room","code":"four"}'); throw "a fault"</script>`)
	if code, fault := tab.Code(), tab.Await("console").Reason; code != "four" || !strings.Contains(fault, "a fault") || Eval[int](tab, "6*7") != 42 {
		t.Errorf("it logged %q and %q", code, fault)
	}
}
