package server

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/transport/v5/packetio"
	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"
)

const (
	// Relayed addresses come from the range that RFC 8656 suggests.
	firstRelayPort, relayPorts = 49152, 16384
	// allocationBuffer is about the size of a system's own buffer for a UDP socket.
	allocationBuffer = 256 << 10
	// datagramCost is the IP and UDP headers, so that tiny packets are not free.
	datagramCost = 28
)

var (
	errOverQuota = errors.New("too many allocations")
	errUDPOnly   = errors.New("only UDP is relayed, on a port of the server's choice")
)

// An allocator gives out TURN allocations that have no socket behind them. Each
// room has its own table of ports, in memory, and a datagram can go only to
// another port in that table. So the relay cannot reach any other address.
type allocator struct {
	public  netip.Addr
	clients *accounts

	mu    sync.RWMutex
	rooms map[roomID]*relayedRoom
}

// A relayedRoom is the allocations of one room, and the bandwidth that they share.
type relayedRoom struct {
	ports     map[uint16]*allocation
	bandwidth *rate.Limiter
}

func (*allocator) Validate() error { return nil }

func (*allocator) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errUDPOnly
}

func (*allocator) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) { return nil, errUDPOnly }

func (r *allocator) AllocatePacketConn(request turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	owner, ok := parseUser(request.UserID)
	if !ok || request.RequestedPort != 0 {
		return nil, nil, errUDPOnly
	}
	account := r.clients.account(owner.client)
	release, ok := r.clients.take(account, allocations)
	if !ok {
		return nil, nil, errOverQuota
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	room := r.rooms[owner.room]
	if room == nil {
		room = &relayedRoom{map[uint16]*allocation{}, r.clients.relayed.limiter()}
		r.rooms[owner.room] = room
	}
	a := &allocation{allocator: r, room: room, account: account, inbox: packetio.NewBuffer()}
	a.inbox.SetLimitSize(allocationBuffer)
	for a.port == 0 || room.ports[a.port] != nil { // The server allows fewer allocations than there are ports.
		a.port = uint16(firstRelayPort + rand.N(relayPorts))
	}
	room.ports[a.port] = a
	a.release = sync.OnceFunc(func() {
		release()
		r.mu.Lock()
		defer r.mu.Unlock()
		if delete(room.ports, a.port); len(room.ports) == 0 {
			delete(r.rooms, owner.room)
		}
	})
	return a, a.LocalAddr(), nil
}

// find returns the allocation of a room that has an address, or nil.
func (r *allocator) find(room *relayedRoom, address netip.AddrPort) *allocation {
	if address.Addr() != r.public {
		return nil
	}
	r.mu.RLock()
	defer r.mu.RUnlock()
	return room.ports[address.Port()]
}

func (r *allocator) address(port uint16) net.Addr {
	return net.UDPAddrFromAddrPort(netip.AddrPortFrom(r.public, port))
}

// An allocation is the [net.PacketConn] behind one relayed address.
type allocation struct {
	allocator *allocator
	room      *relayedRoom
	account   *account
	port      uint16
	inbox     *packetio.Buffer // each datagram follows its sender's port
	release   func()
}

// WriteTo drops a datagram that is for nobody in the room, or is over the bandwidth of the room or the client.
func (a *allocation) WriteTo(p []byte, to net.Addr) (int, error) {
	now, cost := time.Now(), datagramCost+len(p)
	if peer := a.allocator.find(a.room, addrPort(to)); peer != nil && a.account.relayed.AllowN(now, cost) && a.room.bandwidth.AllowN(now, cost) {
		_, _ = peer.inbox.Write(append(binary.BigEndian.AppendUint16(nil, a.port), p...), nil) // A full inbox drops it.
	}
	return len(p), nil
}

func (a *allocation) ReadFrom(p []byte) (int, net.Addr, error) {
	const portSize = 2
	n, _, err := a.inbox.Read(p, nil)
	if n < portSize {
		return 0, nil, err
	}
	from := a.allocator.address(binary.BigEndian.Uint16(p))
	return copy(p, p[portSize:n]), from, nil
}

func (a *allocation) Close() error {
	a.release()
	return a.inbox.Close()
}

func (a *allocation) LocalAddr() net.Addr               { return a.allocator.address(a.port) }
func (a *allocation) SetDeadline(t time.Time) error     { return a.inbox.SetReadDeadline(t) }
func (a *allocation) SetReadDeadline(t time.Time) error { return a.inbox.SetReadDeadline(t) }
func (a *allocation) SetWriteDeadline(time.Time) error  { return nil }
