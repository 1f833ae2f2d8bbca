package server

import (
	"net"
	"net/netip"
	"slices"
)

// clientOf returns the addresses that count as one client with ip. In IPv6 a
// home has a whole /64.
func clientOf(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

func addrPort(addr net.Addr) netip.AddrPort {
	var ap netip.AddrPort
	if a, ok := addr.(interface{ AddrPort() netip.AddrPort }); ok {
		ap = a.AddrPort()
	}
	return netip.AddrPortFrom(ap.Addr().Unmap(), ap.Port())
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// inside is what leads into somebody's own network, beyond what netip knows of.
	inside = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),     // "this network"
		netip.MustParsePrefix("100.64.0.0/10"), // carrier-grade NAT, and many VPNs
		netip.MustParsePrefix("192.0.0.0/24"),  // protocol assignments
		netip.MustParsePrefix("198.18.0.0/15"), // benchmarking
		netip.MustParsePrefix("240.0.0.0/4"),   // reserved
		netip.MustParsePrefix("2001::/32"),     // Teredo, which wraps any IPv4 address
		netip.MustParsePrefix("2002::/16"),     // 6to4, likewise
	}
)

// onInternet reports whether ip is a stranger's address. Relaying to any other
// would be a door into the network where the server stands.
func onInternet(ip netip.Addr) bool {
	ip = ip.Unmap()
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && (ip.Is4() || globalIPv6.Contains(ip)) &&
		!slices.ContainsFunc(inside, func(p netip.Prefix) bool { return p.Contains(ip) })
}

func ownAddresses() []netip.Addr {
	var own []netip.Addr
	addrs, _ := net.InterfaceAddrs()
	for _, addr := range addrs {
		if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
			own = append(own, prefix.Addr())
		}
	}
	return own
}
