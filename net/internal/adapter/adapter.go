// Package adapter lists this machine's network addresses.
package adapter

import (
	"net"
	"net/netip"
)

// An Address is one of this machine's own, with the interface that has it.
type Address struct {
	net.Interface
	Prefix netip.Prefix // the address, with its subnet's length
}

// Addresses returns those of the interfaces that are running. It leaves out what
// cannot be listed, as when an interface vanishes meanwhile.
func Addresses() (all []Address) {
	interfaces, _ := net.Interfaces()
	for _, ifc := range interfaces {
		addrs, _ := ifc.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil && ifc.Flags&net.FlagRunning != 0 {
				all = append(all, Address{ifc, prefix})
			}
		}
	}
	return all
}
