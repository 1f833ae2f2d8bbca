//go:build !js

package mesh

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"

	"shoal/net/internal/adapter"
)

// Addresses returns those of this machine's addresses at which a friend might
// reach it, the likeliest first: the Wi-Fi or cable, then VPNs, then adapters that
// lead to containers and virtual machines.
func Addresses() []netip.Addr { return bestFirst(adapter.Addresses(), defaultSource()) }

// defaultSource returns the IPv4 address from which the default route leaves, if there is one.
func defaultSource() netip.Addr {
	// To connect a UDP socket sends nothing. The address is one that is kept for examples.
	c, err := net.DialUDP("udp4", nil, &net.UDPAddr{IP: net.IPv4(203, 0, 113, 1), Port: 9})
	if err != nil {
		return netip.Addr{}
	}
	defer func() { _ = c.Close() }()
	return c.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
}

var (
	// The names of VPNs that look like Ethernet begin with these, or contain "vpn".
	vpnNames = []string{"zt", "zerotier", "feth", "tap", "ham", "tailscale"}
	// The names of adapters to containers and virtual machines begin with these.
	virtualNames = []string{"docker", "br-", "veth", "virbr", "vmnet", "vmware", "vboxnet", "virtualbox", "podman", "cni", "lxcbr", "lxdbr", "bridge1"}
	// Windows may call such an adapter "Ethernet 2", so the hardware addresses of
	// VirtualBox, VMware, Hyper-V (and so WSL) and Parallels count too.
	virtualHardware = []string{"0a:00:27", "00:50:56", "00:15:5d", "00:1c:42"}
)

func startsWithAny(text string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

// rankOf is lower for an address that a phone in the same room is likelier to reach.
func rankOf(a adapter.Address, defaultSource netip.Addr) int {
	const routed, unrouted, vpn, unusual, virtual = 0, 1, 2, 3, 4
	switch name, ip := strings.ToLower(a.Name), a.Prefix.Addr(); {
	case a.Flags&net.FlagPointToPoint != 0, len(a.HardwareAddr) == 0, startsWithAny(name, vpnNames), strings.Contains(name, "vpn"):
		return vpn // even if it has the default route
	case ip == defaultSource: // even if it looks virtual, since this machine may itself be
		return routed
	case startsWithAny(name, virtualNames), startsWithAny(a.HardwareAddr.String(), virtualHardware):
		return virtual
	case ip.Is6(), ip.IsLinkLocalUnicast():
		return unusual
	}
	return unrouted
}

func bestFirst(all []adapter.Address, defaultSource netip.Addr) (addresses []netip.Addr) {
	slices.SortStableFunc(all, func(a, b adapter.Address) int {
		return cmp.Or(rankOf(a, defaultSource)-rankOf(b, defaultSource), a.Prefix.Addr().BitLen()-b.Prefix.Addr().BitLen())
	})
	for _, a := range all {
		// Two machines on a cable with no router have only link-local addresses. IPv6's would need a zone.
		if ip := a.Prefix.Addr(); ip.IsGlobalUnicast() || ip.Is4() && ip.IsLinkLocalUnicast() {
			addresses = append(addresses, ip)
		}
	}
	return addresses
}
