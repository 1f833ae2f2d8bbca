//go:build !js

package pipe

import (
	"context"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5"

	"shoal/net/internal/internet"
)

const (
	// probeAttribute is in the SDP of an end that can probe, which a browser cannot.
	probeAttribute = "a=shoal-probe\r\n"
	// probeAfter lets every other route be tried first.
	probeAfter = 2500 * time.Millisecond
	// With that many ports open, half of all searches end within 120 probes, and
	// fewer than one in 10,000 fails.
	openPorts = 384
	maxProbes = 2000
	probeGap  = time.Second / 400
	firstPort = 1024 // NATs give out none below it.
)

// A prober joins an ordinary NAT to a symmetric one, which gives each destination
// a port that STUN cannot tell. The symmetric end opens many ports toward the
// other's address, and the other probes at random until it hits one. The socket
// that was hit then replaces ICE's own, and ICE finds the route as usual.
//
// An end takes its NAT for symmetric if it changed the port. If both did, each plays both parts.
type prober struct {
	Network

	mu           sync.Mutex
	sockets      map[int]*replaceableSocket // by port
	ours, theirs ice.Candidate              // the first that STUN found by IPv4, or nil
	willing      bool                       // the other end can probe
}

// ListenUDP keeps the sockets from which ICE asks STUN servers.
func (p *prober) ListenUDP(network string, local *net.UDPAddr) (transport.UDPConn, error) {
	socket, err := p.Network.ListenUDP(network, local)
	if err != nil || network != "udp4" || local.IP != nil && !local.IP.IsUnspecified() {
		return socket, err
	}
	s := &replaceableSocket{UDPConn: socket}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sockets[int(addrPort(socket.LocalAddr()).Port())] = s
	return s, nil
}

// described takes each part of our description, and heard each of the other end's.
func (p *prober) described(candidate string) { p.keepFirst(&p.ours, candidate) }

func (p *prober) heard(part string) {
	p.keepFirst(&p.theirs, part)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.willing = p.willing || strings.Contains(part, probeAttribute)
}

func (p *prober) keepFirst(first *ice.Candidate, text string) {
	c, err := ice.UnmarshalCandidate(text)
	if err != nil || c.Type() != ice.CandidateTypeServerReflexive || c.RelatedAddress() == nil || c.RelatedAddress().Port == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if ip, _ := netip.ParseAddr(c.Address()); *first == nil && ip.Is4() && internet.Has(ip) {
		*first = c
	}
}

// run probes until ctx ends, if that could help and is allowed.
func (p *prober) run(ctx context.Context, allowed func() bool) {
	if !sleep(ctx, probeAfter) {
		return
	}
	p.mu.Lock()
	ours, theirs, willing := p.ours, p.theirs, p.willing
	var socket *replaceableSocket
	if ours != nil {
		socket = p.sockets[ours.RelatedAddress().Port]
	}
	p.mu.Unlock()
	changesPort := func(c ice.Candidate) bool { return c.Port() != c.RelatedAddress().Port }
	if socket == nil || theirs == nil || !willing || !changesPort(ours) && !changesPort(theirs) || !allowed() {
		return
	}
	peer := &net.UDPAddr{IP: net.ParseIP(theirs.Address()), Port: theirs.Port()}
	var listening sync.WaitGroup
	defer listening.Wait()
	for i := 0; changesPort(ours) && i < openPorts && sleep(ctx, probeGap); i++ {
		listening.Go(func() { p.openPort(ctx, peer, socket) })
	}
	for i := 0; changesPort(theirs) && i < maxProbes && sleep(ctx, probeGap); i++ {
		probe(socket, &net.UDPAddr{IP: peer.IP, Port: firstPort + rand.N(1<<16-firstPort)})
	}
}

// openPort opens one port of our NAT toward the peer. If a probe hits it, its socket replaces ICE's.
func (p *prober) openPort(ctx context.Context, peer *net.UDPAddr, ices *replaceableSocket) {
	socket, err := p.Network.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4zero})
	if err != nil {
		return
	}
	keep := context.AfterFunc(ctx, func() { _ = socket.Close() })
	probe(socket, peer)
	for buffer := make([]byte, 256); ; {
		_, from, err := socket.ReadFrom(buffer)
		if err != nil {
			return
		}
		if from.String() == peer.String() {
			if keep() && !ices.replace(socket) {
				_ = socket.Close()
			}
			return
		}
	}
}

// probe sends the smallest datagram that ICE ignores. One that is lost is one of many.
func probe(socket net.PacketConn, to net.Addr) {
	_, _ = socket.WriteTo(stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodBinding, stun.ClassIndication)).Raw, to)
}

// sleep reports whether the whole time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// A replaceableSocket can be replaced once by another, while it is in use.
type replaceableSocket struct {
	transport.UDPConn
	second atomic.Pointer[transport.UDPConn] // the first again, once closed
}

func (s *replaceableSocket) replace(socket transport.UDPConn) bool {
	replaced := s.second.CompareAndSwap(nil, &socket)
	if replaced {
		_ = s.UDPConn.Close() // which moves ReadFrom on
	}
	return replaced
}

func (s *replaceableSocket) current() transport.UDPConn {
	if second := s.second.Load(); second != nil {
		return *second
	}
	return s.UDPConn
}

func (s *replaceableSocket) ReadFrom(b []byte) (int, net.Addr, error) {
	socket := s.current()
	n, from, err := socket.ReadFrom(b)
	if err != nil && s.current() != socket {
		return s.current().ReadFrom(b)
	}
	return n, from, err
}

func (s *replaceableSocket) WriteTo(b []byte, to net.Addr) (int, error) {
	return s.current().WriteTo(b, to)
}

func (s *replaceableSocket) Close() error {
	s.second.CompareAndSwap(nil, &s.UDPConn)
	return s.current().Close()
}
