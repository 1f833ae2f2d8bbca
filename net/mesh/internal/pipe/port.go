//go:build !js

package pipe

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"sync"

	"github.com/pion/ice/v4"
	"github.com/pion/transport/v5"
)

// A Port is one UDP socket that all of a player's Pipes share, beside their
// own, so that a router need be asked to let in only one.
type Port struct {
	mux    *ice.UDPMuxDefault
	number uint16
	known  context.Context // ended by the first SetOutside
	learn  context.CancelFunc

	mu      sync.Mutex
	outside netip.AddrPort
}

// OpenPort opens a Port on every IPv4 address of a network, or if that is nil, of this machine.
func OpenPort(ctx context.Context, network Network) (*Port, error) {
	network, err := within(ctx, network)
	if err != nil {
		return nil, err
	}
	socket, err := network.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4zero})
	if err != nil {
		return nil, err
	}
	mux := ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: socket, Net: network, Logger: noLogs.NewLogger("")})
	p := &Port{mux: mux, number: addrPort(socket.LocalAddr()).Port()}
	p.known, p.learn = context.WithCancel(context.Background())
	return p, nil
}

// Number returns the Port's number on this machine.
func (p *Port) Number() uint16 { return p.number }

// SetOutside says at which address the internet reaches the Port. Zero is none.
func (p *Port) SetOutside(address netip.AddrPort) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outside = address
	p.learn()
}

// Close closes the socket.
func (p *Port) Close() { _ = p.mux.Close() }

// address returns the outside address, which is zero if there is none, and whether that is known yet.
func (p *Port) address() (outside netip.AddrPort, known bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.outside, p.known.Err() != nil
}

// addTo returns a network with the Port as one more adapter, unless it is of no
// use. With Pion's own setting for a shared socket, it would replace all others.
func (p *Port) addTo(network Network, ufrag string) Network {
	if p == nil {
		return network
	}
	if outside, known := p.address(); known && !outside.IsValid() {
		return network
	}
	return withPort{network, p, ufrag}
}

// is reports whether a candidate's address stands for the Port.
func (p *Port) is(address string) bool { return p != nil && address == portAddress.String() }

// describe waits for the outside address, and gives it as a candidate that STUN might have found.
func (p *Port) describe(ctx context.Context, add func(candidate string)) {
	select {
	case <-p.known.Done():
	case <-ctx.Done():
	}
	if outside, _ := p.address(); outside.IsValid() {
		add(fmt.Sprintf("candidate:1 1 udp 1694498815 %s %d typ srflx raddr 0.0.0.0 rport 0", outside.Addr(), outside.Port()))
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
