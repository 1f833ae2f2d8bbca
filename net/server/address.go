package server

import (
	"net"
	"net/netip"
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
