package signal

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"time"
)

// lookEvery is how often the machine's addresses are listed. No way of being
// told about a change works on every system.
const lookEvery = time.Second

// An address is one of this machine's own, on an interface that is running.
type address struct {
	prefix netip.Prefix // the address, with its subnet's length
	index  int          // of the interface
	flags  net.Flags
}

// localAddresses leaves out what cannot be listed, as when an interface
// vanishes meanwhile. The next look puts that right.
func localAddresses() []address {
	interfaces, _ := net.Interfaces()
	var all []address
	for _, ifc := range interfaces {
		if ifc.Flags&net.FlagRunning == 0 {
			continue
		}
		addrs, _ := ifc.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				all = append(all, address{prefix, ifc.Index, ifc.Flags})
			}
		}
	}
	return all
}

// watchAddresses calls changed each time that list has a new answer, until ctx ends.
func watchAddresses(ctx context.Context, list func() []address, changed func()) {
	var known []address
	for first := true; ; first = false {
		if now := list(); !slices.Equal(now, known) {
			known = now
			if !first {
				changed()
			}
		}
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return
		}
	}
}
