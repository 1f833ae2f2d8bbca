//go:build !js

package pipe

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/pion/ice/v4"
	"github.com/pion/transport/v5"

	"shoal/net/mesh/internal/portmap"
)

// A Port is one UDP socket that all of a player's Pipes share, beside their
// own, so that a router need be asked to let in only one.
type Port struct {
	mux     *ice.UDPMuxDefault
	outside atomic.Pointer[netip.AddrPort] // zero if the router gives none
	known   chan struct{}                  // closed once outside is set
}

// AskRouter is the Mapper of a real network.
func AskRouter(noMulticast bool) Mapper { return portmap.Client{NoMulticast: noMulticast}.Keep }

// OpenPort returns a Port that stays mapped until ctx ends. It returns nil if
// there is no mapper or no socket, since a player can do without.
func OpenPort(ctx context.Context, running *sync.WaitGroup, network Network, mapper Mapper, moved <-chan struct{}) *Port {
	network, err := within(ctx, network)
	if err != nil || mapper == nil {
		return nil
	}
	socket, err := network.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4zero})
	if err != nil {
		return nil
	}
	p := &Port{known: make(chan struct{})}
	p.mux = ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: socket, Net: network, Logger: noLogs.NewLogger("")})
	running.Go(func() {
		mapper(ctx, addrPort(socket.LocalAddr()).Port(), moved, func(outside netip.AddrPort) {
			if p.outside.Swap(&outside) == nil {
				close(p.known)
			}
		})
		_ = p.mux.Close()
	})
	return p
}

// addTo returns a network with the Port as one more adapter, unless it is of no
// use. With Pion's own setting for a shared socket, it would replace all others.
func (p *Port) addTo(network Network, ufrag string) Network {
	if p == nil {
		return network
	}
	if outside := p.outside.Load(); outside != nil && !outside.IsValid() {
		return network
	}
	return withPort{network, p, ufrag}
}

// is reports whether a candidate's address stands for the Port.
func (p *Port) is(address string) bool { return p != nil && address == portAddress.String() }

// describe waits for the outside address, and gives it as a candidate that STUN might have found.
func (p *Port) describe(ctx context.Context, add func(candidate string)) {
	select {
	case <-p.known:
		if outside := p.outside.Load(); outside.IsValid() {
			add(fmt.Sprintf("candidate:1 1 udp 1694498815 %s %d typ srflx raddr 0.0.0.0 rport 0", outside.Addr(), outside.Port()))
		}
	case <-ctx.Done():
	}
}

// portAddress is that of the made-up adapter. It is reserved for documentation, and is never described or sent to.
var portAddress = net.IPv4(192, 0, 2, 2)

type withPort struct {
	Network
	port  *Port
	ufrag string
}

func (n withPort) Interfaces() ([]*transport.Interface, error) {
	adapter := transport.NewInterface(net.Interface{Index: -1, Name: "port", Flags: net.FlagUp})
	adapter.AddAddress(&net.IPNet{IP: portAddress, Mask: net.CIDRMask(32, 32)})
	own, err := n.Network.Interfaces()
	return append([]*transport.Interface{adapter}, own...), err
}

func (n withPort) ListenUDP(network string, local *net.UDPAddr) (transport.UDPConn, error) {
	if !local.IP.Equal(portAddress) {
		return n.Network.ListenUDP(network, local)
	}
	share, err := n.port.mux.GetConn(n.ufrag, local)
	return portSocket{PacketConn: share}, err
}

// A portSocket is one Pipe's share of a Port. ICE uses only the methods of a PacketConn.
type portSocket struct {
	net.PacketConn
	unusedMethods
}

type unusedMethods struct{ transport.UDPConn }
