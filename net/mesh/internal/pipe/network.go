//go:build !js

package pipe

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"
)

// A Network is where a Pipe opens its sockets.
type Network = transport.Net

// within returns network, or if that is nil this machine's, as it is now.
func within(ctx context.Context, network transport.Net) (transport.Net, error) {
	if network != nil {
		return network, nil
	}
	own, err := stdnet.NewNet()
	return machine{own, ctx}, err
}

// isOffline reports whether a network has no address but loopback's.
func isOffline(network transport.Net) bool {
	adapters, _ := network.Interfaces()
	return !slices.ContainsFunc(adapters, func(adapter *transport.Interface) bool {
		addresses, _ := adapter.Addrs()
		return adapter.Flags&net.FlagUp != 0 && slices.ContainsFunc(addresses, func(address net.Addr) bool {
			prefix, _ := netip.ParsePrefix(address.String())
			return prefix.Addr().IsGlobalUnicast()
		})
	})
}

// A machine is the real network, but its look-ups and dials end with a context.
// Pion waits for them when it closes, so without that a dead name server or
// TURN server would hold up leaving a room.
type machine struct {
	transport.Net
	ctx context.Context
}

func (m machine) ResolveUDPAddr(network, address string) (*net.UDPAddr, error) {
	resolved, err := m.resolve("ip"+strings.TrimPrefix(network, "udp"), address)
	return net.UDPAddrFromAddrPort(resolved), err
}

func (m machine) ResolveTCPAddr(network, address string) (*net.TCPAddr, error) {
	resolved, err := m.resolve("ip"+strings.TrimPrefix(network, "tcp"), address)
	return net.TCPAddrFromAddrPort(resolved), err
}

func (m machine) DialTCP(network string, local, remote *net.TCPAddr) (transport.TCPConn, error) {
	return new(net.Dialer).DialTCP(m.ctx, network, local.AddrPort(), remote.AddrPort())
}

func (m machine) resolve(family, address string) (netip.AddrPort, error) {
	host, service, err := net.SplitHostPort(address)
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := net.DefaultResolver.LookupPort(m.ctx, "udp", service)
	if err != nil {
		return netip.AddrPort{}, err
	}
	addresses, err := net.DefaultResolver.LookupNetIP(m.ctx, family, host)
	if err != nil {
		return netip.AddrPort{}, err
	}
	return netip.AddrPortFrom(addresses[0].Unmap(), uint16(port)), nil
}
