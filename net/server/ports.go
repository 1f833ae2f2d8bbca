package server

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/pion/turn/v5"
)

// Relayed addresses come from the range that RFC 8656 suggests.
const firstRelayPort, lastRelayPort = 49152, 65535

var (
	errOverQuota = errors.New("too many allocations")
	errUDPOnly   = errors.New("only UDP is relayed, on a port of the server's choice")
)

// A portPool opens the relay's sockets, each charged to a client.
type portPool struct {
	network string
	ports   turn.RelayAddressGeneratorPortRange
	clients *ledger
	own     []netip.Addr // every address that leads back to this machine

	mu   sync.RWMutex
	open map[netip.AddrPort]bool
}

func newPortPool(network string, local, public netip.Addr, clients *ledger) *portPool {
	return &portPool{
		network: network,
		ports: turn.RelayAddressGeneratorPortRange{
			RelayAddress: public.AsSlice(),
			Address:      local.String(),
			MinPort:      firstRelayPort,
			MaxPort:      lastRelayPort,
			MaxRetries:   50,
		},
		clients: clients,
		own:     append(ownAddresses(), public),
		open:    map[netip.AddrPort]bool{},
	}
}

func (p *portPool) Validate() error { return p.ports.Validate() }

func (p *portPool) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errUDPOnly
}

func (p *portPool) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) { return nil, errUDPOnly }

func (p *portPool) AllocatePacketConn(request turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	client, err := netip.ParsePrefix(request.UserID)
	if err != nil || request.Network != p.network || request.RequestedPort != 0 {
		return nil, nil, errUDPOnly
	}
	account := p.clients.account(client)
	release, ok := p.clients.take(account, allocations)
	if !ok {
		return nil, nil, errOverQuota
	}
	socket, relayed, err := p.ports.AllocatePacketConn(request)
	if err != nil {
		release()
		return nil, nil, err
	}
	address := addrPort(relayed)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open[address] = true
	return &relaySocket{steadySocket{socket}, p, account, sync.OnceFunc(func() {
		release()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.open, address)
	})}, relayed, nil
}

// reaches keeps the machine's other services out of reach. Two relayed players
// do send to its address, but only to each other's ports.
func (p *portPool) reaches(to netip.AddrPort) bool {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.open[to] || !slices.Contains(p.own, to.Addr())
}

// A relaySocket drops what is over its client's bandwidth, as a full line would.
type relaySocket struct {
	steadySocket
	pool    *portPool
	account *account
	release func()
}

// datagramCost is the IP and UDP headers, so that tiny packets are not free.
const datagramCost = 28

func (s *relaySocket) affords(size int) bool {
	return s.account.relayed.AllowN(time.Now(), datagramCost+size)
}

func (s *relaySocket) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		n, from, err := s.steadySocket.ReadFrom(p)
		if err != nil || s.affords(n) {
			return n, from, err
		}
	}
}

func (s *relaySocket) WriteTo(p []byte, to net.Addr) (int, error) {
	if !s.pool.reaches(addrPort(to)) || !s.affords(len(p)) {
		return len(p), nil
	}
	return s.steadySocket.WriteTo(p, to)
}

func (s *relaySocket) Close() error {
	s.release()
	return s.steadySocket.Close()
}
