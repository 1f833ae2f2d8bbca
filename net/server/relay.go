package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"shoal/net/internal/adapter"
	"shoal/net/internal/internet"
	"shoal/net/internal/signal"
)

const (
	turnPort = 3478
	realm    = "shoal"
	// turnIdle is longer than an allocation lasts unrefreshed.
	turnIdle = 11 * time.Minute
)

// A relay is the STUN and TURN server. It relays only between players who signal
// here under one topic.
type relay struct {
	public  netip.AddrPort
	clients *accounts
	secret  *secret
	server  *turn.Server
}

func startRelay(ctx context.Context, public netip.AddrPort, clients *accounts, key *secret) (*relay, error) {
	if ip := public.Addr(); ip.IsUnspecified() || ip.IsMulticast() || ip.Zone() != "" {
		return nil, fmt.Errorf("nobody can reach a server at %s: give --public-ip this machine's address on the internet", ip)
	}
	family, local := "4", netip.IPv4Unspecified()
	if public.Addr().Is6() {
		family, local = "6", netip.IPv6Unspecified()
	}
	// Answers must come from the address that was asked, which matters on a
	// machine with several. Behind a cloud's NAT, that address is not ours to bind.
	if slices.ContainsFunc(adapter.Addresses(), func(a adapter.Address) bool { return a.Prefix.Addr() == public.Addr() }) {
		local = public.Addr()
	}
	busy := func(err error) error {
		return fmt.Errorf("cannot open port %d for STUN and TURN (%w): stop what is using it, or leave out --public-ip", public.Port(), err)
	}
	tcp, err := net.ListenTCP("tcp"+family, net.TCPAddrFromAddrPort(netip.AddrPortFrom(local, public.Port())))
	if err != nil {
		return nil, busy(err)
	}
	port := addrPort(tcp.Addr()).Port()
	udp, err := net.ListenUDP("udp"+family, net.UDPAddrFromAddrPort(netip.AddrPortFrom(local, port)))
	if err != nil {
		_ = tcp.Close()
		return nil, busy(err)
	}
	_ = udp.SetReadBuffer(4 << 20) // Every relayed game shares this socket. A smaller buffer only loses more.

	r := &relay{public: netip.AddrPortFrom(public.Addr(), port), clients: clients, secret: key}
	ports := &allocator{public: public.Addr(), clients: clients, rooms: map[roomID]*relayedRoom{}}
	r.server, err = turn.NewServer(turn.ServerConfig{
		Realm:         realm,
		LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
		AuthHandler:   r.authenticate,
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn:            tolerantSocket{udp},
			RelayAddressGenerator: ports,
			PermissionHandler:     r.permits,
		}},
		ListenerConfigs: []turn.ListenerConfig{{
			Listener:              &limitedListener{Listener: tcp, ctx: ctx, clients: clients, holds: turnSockets, idle: turnIdle},
			RelayAddressGenerator: ports,
			PermissionHandler:     r.permits,
		}},
	})
	if err != nil {
		return nil, errors.Join(err, tcp.Close(), udp.Close())
	}
	return r, nil
}

func (r *relay) close() { _ = r.server.Close() }

// offer returns the servers and the credentials for a user's welcome.
func (r *relay) offer(u user) []signal.ICEServer {
	at := r.public.String()
	return []signal.ICEServer{
		{URLs: []string{"stun:" + at}},
		{URLs: []string{"turn:" + at + "?transport=udp", "turn:" + at + "?transport=tcp"}, Username: string(u.room), Credential: r.secret.password(u)},
	}
}

// authenticate returns the user that a request claims to be from, and the key
// that it must be signed with. A user who no longer signals in the room may only
// refresh or free an allocation, which stops relaying when its permissions lapse.
func (r *relay) authenticate(request *turn.RequestAttributes) (userID string, key []byte, ok bool) {
	u := user{roomID(request.Username), clientOf(addrPort(request.SrcAddr).Addr())}
	if request.Method != stun.MethodRefresh && !r.clients.inRoom(u) {
		return "", nil, false
	}
	return u.String(), turn.GenerateAuthKey(request.Username, realm, r.secret.password(u)), true
}

// permits answers a request for a TURN permission. Only the relay's own address
// leads anywhere. Other public ones are granted all the same, because ICE asks
// for each of a peer's addresses, and a refusal holds up all of its checks.
func (r *relay) permits(from net.Addr, peer net.IP) bool {
	if ip, _ := netip.AddrFromSlice(peer); ip.Unmap() != r.public.Addr() && !internet.Has(ip) {
		return false
	}
	account := r.clients.account(clientOf(addrPort(from).Addr()))
	return account != nil && account.permissions.Allow()
}

// A tolerantSocket skips a datagram that it cannot read. Pion stops serving at the
// first error, and on Windows an oversized datagram is one.
type tolerantSocket struct{ net.PacketConn }

func (s tolerantSocket) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		n, from, err := s.PacketConn.ReadFrom(p)
		if err == nil || errors.Is(err, net.ErrClosed) || errors.Is(err, os.ErrDeadlineExceeded) {
			return n, from, err
		}
	}
}
