//go:build e2e && linux

package rig

import (
	"fmt"
	"testing"
)

// The server's addresses. Both are reserved for documentation.
const (
	ServerIP   = "198.51.100.1"
	ServerIPv6 = "2001:db8::1"
)

// A Lab is a small internet: one switch, with a server and homes on it.
type Lab struct {
	// Server is at ServerIP and ServerIPv6, behind no NAT.
	Server *Machine

	t        testing.TB
	internet *Machine
	homes    int
}

// NewLab returns a lab with no homes yet.
func NewLab(t testing.TB) *Lab {
	t.Helper()
	l := &Lab{t: t, internet: newSwitch(t, "internet"), Server: newMachine(t, "server")}
	// The IPv4 route leads nowhere, but TURN servers give up on a peer that they have no route to.
	l.Server.ip(`address add %[2]s/24 dev %[1]s
		address add %[3]s/64 dev %[1]s
		route add default via 198.51.100.254
		route add default via 2001:db8::ffff`, l.Server.wire(l.internet), ServerIP, ServerIPv6)
	l.internet.ip("address add 2001:db8::ffff/64 dev br0")
	l.internet.sysctl("ipv6/conf/all/forwarding", "1")
	return l
}

// A Kind is what stands between a home and the internet.
type Kind int

// The kinds of home. All but the last two have only IPv4.
const (
	Cone        Kind = iota // an ordinary router
	Symmetric               // a new outside port for each destination, as in carrier-grade NAT
	NoUDP                   // an office that lets only TCP out
	Offline                 // a switch, with no router and no default route
	IPv6Only                // no NAT, but a firewall that admits only replies
	OfflineIPv6             // Offline, with only IPv6
)

func (k Kind) ipv6() bool   { return k == IPv6Only || k == OfflineIPv6 }
func (k Kind) online() bool { return k != Offline && k != OfflineIPv6 }

// A Home is a LAN. Its Line leads to the internet, unless it is offline.
type Home struct {
	*Line

	lab      *Lab
	kind     Kind
	number   int
	outside  int // the last byte of its public IPv4 address
	router   *Machine
	machines int
}

// Home adds a home, with no machines yet.
func (l *Lab) Home(kind Kind) *Home {
	l.t.Helper()
	l.homes++
	h := &Home{lab: l, kind: kind, number: l.homes, outside: 10 + l.homes}
	h.router = newSwitch(l.t, fmt.Sprint("router", h.number))
	if !kind.online() {
		return h
	}
	h.Line = newLine(h.router, "wan", l.internet, h.router.name)
	l.internet.ip("link set %s up master br0", h.router.name)
	h.router.ip("link set wan up")
	if kind.ipv6() {
		h.router.ip(`address add 2001:db8:%[1]d::1/64 dev br0
			address add 2001:db8::%[2]d/64 dev wan
			route add default via 2001:db8::ffff`, h.number, h.outside)
		l.internet.ip("route add 2001:db8:%d::/64 via 2001:db8::%d", h.number, h.outside)
		h.router.sysctl("ipv6/conf/all/forwarding", "1")
	} else {
		h.router.ip("address add 192.168.%d.1/24 dev br0\naddress add %s/23 dev wan", h.number, h.publicIP())
		h.router.sysctl("ipv4/ip_forward", "1")
	}
	var ports, filter string
	switch kind {
	case Symmetric:
		ports = "fully-random"
	case NoUDP:
		filter = "meta l4proto udp drop"
	default:
	}
	// Unasked packets are dropped before conntrack records them, or hole punching would lose its port.
	h.router.nft(`table inet home {
		chain out { type nat hook postrouting priority srcnat; meta nfproto ipv4 oifname "wan" masquerade %s; }
		chain in { type filter hook input priority filter; meta nfproto ipv4 iifname "wan" ct state new drop; }
		chain blocked { }
		chain pass {
			type filter hook forward priority filter
			iifname "br0" oifname "br0" accept
			%s
			jump blocked
			iifname "wan" ct state new drop
		}
	}`, ports, filter)
	return h
}

func (h *Home) publicIP() string { return fmt.Sprint("198.51.100.", h.outside) }

// Machine adds a machine to the home.
func (h *Home) Machine() *Machine {
	h.lab.t.Helper()
	m := newMachine(h.lab.t, fmt.Sprintf("home%d%c", h.number, 'a'+h.machines))
	h.Plug(m)
	return m
}

// Plug gives a machine one more adapter, on this home's LAN, and returns its
// name. The machine's first adapter with a router has the default route.
func (h *Home) Plug(m *Machine) string {
	h.lab.t.Helper()
	h.machines++
	adapter, subnet, size := m.wire(h.router), fmt.Sprintf("192.168.%d.", h.number), "24 broadcast +"
	if h.kind.ipv6() {
		subnet, size = fmt.Sprintf("2001:db8:%d::", h.number), "64"
	} else {
		m.sysctl("ipv6/conf/"+adapter+"/disable_ipv6", "1")
	}
	m.ip("address add %s%d/%s dev %s", subnet, 9+h.machines, size, adapter)
	if h.kind.online() {
		m.ip("route add default via %s1 metric %d", subnet, m.adapters)
	}
	return adapter
}

// Block drops everything between two IPv4 homes. Both still reach everyone else.
func (h *Home) Block(other *Home) {
	h.lab.t.Helper()
	h.router.nft("add rule inet home blocked ip daddr %[1]s drop\nadd rule inet home blocked ip saddr %[1]s drop", other.publicIP())
}

// Unblock undoes every Block that was called on h.
func (h *Home) Unblock() {
	h.lab.t.Helper()
	h.router.nft("flush chain inet home blocked")
}

// Renumber gives an IPv4 home another public address, and tells none of its machines.
func (h *Home) Renumber() {
	h.lab.t.Helper()
	h.outside += 100
	h.router.ip("address flush dev wan\naddress add %s/24 dev wan", h.publicIP())
}

// DropBroadcasts makes a machine deaf to UDP broadcast and multicast, as on a guest Wi-Fi.
func (m *Machine) DropBroadcasts() {
	m.t.Helper()
	m.filter("deaf", "input", "meta l4proto udp meta pkttype { broadcast, multicast } drop")
}

func newSwitch(t testing.TB, name string) *Machine {
	t.Helper()
	m := newMachine(t, name)
	// A bridge would otherwise take its ports' lowest address, and change it as they come.
	m.ip("link add br0 up address 02:00:00:00:00:01 type bridge mcast_snooping 0")
	return m
}

// wire connects m to a switch, and returns the name of m's new adapter.
func (m *Machine) wire(to *Machine) string {
	m.t.Helper()
	adapter := fmt.Sprint("eth", m.adapters)
	m.adapters++
	to.ip("link add %s-%[2]s up master br0 type veth peer name %[2]s netns %s", m.name, adapter, m.namespace)
	m.ip("link set %s up", adapter)
	return adapter
}
