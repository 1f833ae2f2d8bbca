//go:build e2e && linux

package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A PortProtocol is a way of asking a router for a port.
type PortProtocol string

// The protocols.
const (
	PCP    PortProtocol = "PCP"
	NATPMP PortProtocol = "NAT-PMP"
	UPnP   PortProtocol = "UPnP"
)

// MapPorts runs miniupnpd on an IPv4 home's router, with one protocol.
func (h *Home) MapPorts(protocol PortProtocol) {
	t := h.lab.t
	t.Helper()
	h.router.nft(`table inet filter {
		chain miniupnpd { }
		chain prerouting_miniupnpd { }
		chain postrouting_miniupnpd { }
		chain mapped { type nat hook prerouting priority dstnat; jump prerouting_miniupnpd; }
	}
	insert rule inet home pass ct status dnat accept`)
	if protocol == NATPMP { // miniupnpd has one switch for it and PCP, which differ in their first byte.
		h.router.nft("add rule inet home in udp dport 5351 @th,64,8 2 drop")
	}
	// It refuses an outside address that is reserved for documentation, so the
	// router gets a second one, just beyond those. No packet can leave the lab.
	outside := fmt.Sprint("198.51.101.", h.outside)
	h.router.ip("address add %s/32 dev wan", outside)
	dir := t.TempDir()
	config := filepath.Join(dir, "miniupnpd.conf")
	yes := map[bool]string{true: "yes", false: "no"}
	check(t, os.WriteFile(config, fmt.Appendf(nil, "ext_ifname=wan\next_ip=%s\nlistening_ip=br0\nhttp_port=5000\nenable_upnp=%s\nenable_natpmp=%s\n"+
		"secure_mode=yes\nuuid=00000000-0000-0000-0000-000000000001\nallow 1024-65535 192.168.0.0/16 1024-65535\n",
		outside, yes[protocol == UPnP], yes[protocol != UPnP]), 0o600))
	h.router.Start("miniupnpd", "-d", "-f", config, "-P", filepath.Join(dir, "pid"))
	port := map[bool]string{true: ":5000 ", false: ":5351 "}[protocol == UPnP]
	Eventually(t, "miniupnpd to listen", func() bool { return strings.Contains(h.router.Run("ss", "-lntu"), port) })
}

// MappedPorts returns how many ports the router has opened.
func (h *Home) MappedPorts() int {
	h.lab.t.Helper()
	return strings.Count(h.router.Run("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd"), "dnat")
}

// DropLongerThan makes a home's router lose longer UDP datagrams without a
// word, as a tunnel inside a tunnel can. The length counts IP's header.
func (h *Home) DropLongerThan(bytes int) {
	h.lab.t.Helper()
	h.router.nft("add rule inet home blocked meta l4proto udp meta length > %d drop", bytes)
}

// StopBroadcasts makes a machine's own firewall refuse to send UDP broadcasts on its LAN.
func (m *Machine) StopBroadcasts() {
	m.t.Helper()
	m.filter("mute", "output", `oifname != "lo" udp dport 7273 drop`)
}

// filter gives a machine a table with one rule, for the hook "input" or "output".
func (m *Machine) filter(table, hook, rule string) {
	m.t.Helper()
	m.nft("table inet %s { chain only { type filter hook %s priority filter; %s; }; }", table, hook, rule)
}

// DropUDP makes a machine drop all UDP that comes in.
func (m *Machine) DropUDP() {
	m.t.Helper()
	m.filter("noudp", "input", "meta l4proto udp drop")
}

// AllowUDP undoes DropUDP.
func (m *Machine) AllowUDP() {
	m.t.Helper()
	m.nft("delete table inet noudp")
}

// Firewall makes a machine drop all that it did not ask for, but for the ports that docs/installing.md names.
func (m *Machine) Firewall() {
	m.t.Helper()
	m.nft(`table inet firewall {
		chain in {
			type filter hook input priority filter; policy drop;
			iifname "lo" accept; ct state established,related accept; udp dport 7273 accept; tcp dport 7274 accept;
		}
	}`)
}

// CountPackets returns a function that tells how many packets have come to a port since the call.
func (m *Machine) CountPackets(port int) func() int {
	m.t.Helper()
	m.filter("count", "input", fmt.Sprintf("meta l4proto { tcp, udp } th dport %d counter", port))
	return func() (packets int) {
		_, count, _ := strings.Cut(m.Run("nft", "list", "table", "inet", "count"), "counter packets ")
		_, err := fmt.Sscan(count, &packets)
		check(m.t, err)
		return packets
	}
}
