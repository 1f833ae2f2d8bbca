//go:build !js

package signal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/net/ipv6"

	"shoal/net/internal/adapter"
)

const (
	lanPort = 7273
	// Wi-Fi does not retry a broadcast, so each is sent again after this long.
	lanRepeat = 80 * time.Millisecond
	// lanReview is how often a socket that could not be opened is tried again.
	lanReview = 5 * time.Second
)

// lanGroup stands in for the broadcast that IPv6 lacks. It never leaves the link.
var lanGroup = netip.MustParseAddr("ff02::5348:4c31")

// HasLAN says whether this build can broadcast.
const HasLAN = true

var errNoInterface = errors.New("no network interface is up")

// A lan broadcasts on each interface's own subnet. 255.255.255.255 would need a
// default route, and would take the wrong adapter beside a VPN.
type lan struct {
	path      *path
	topic     [16]byte
	v4, v6    *net.UDPConn // nil while it cannot be opened
	targets   []netip.AddrPort
	state     error // what the last survey found
	block     blockDetector
	listening sync.WaitGroup
}

func lanTransport(topic [16]byte) transport {
	return transport{"LAN", func(ctx context.Context, p *path) {
		l := &lan{path: p, topic: topic, block: newBlockDetector()}
		defer l.close()
		l.run(ctx)
	}}
}

func (l *lan) run(ctx context.Context) {
	review := time.NewTicker(lanReview)
	defer review.Stop()
	var first, second cursor
	var repeat <-chan time.Time
	l.survey(adapter.Addresses())
	for {
		select {
		case <-l.path.queued:
			l.broadcast(&first)
			if repeat == nil {
				repeat = time.After(lanRepeat)
			}
		case <-repeat:
			l.broadcast(&second)
			repeat = nil
		case <-l.path.moved:
			l.survey(adapter.Addresses())
			first = 0 // A new network has heard nothing yet.
			l.broadcast(&first)
		case <-review.C:
			l.survey(adapter.Addresses())
		case <-ctx.Done():
			l.broadcast(&first)
			return
		}
	}
}

// survey opens the sockets that are missing, works out where to send, and reports.
func (l *lan) survey(addresses []adapter.Address) {
	state := errNoInterface
	// Given a multicast address, Go binds the wildcard and lets other processes
	// share the port, in whichever way the system needs.
	err4 := l.open(&l.v4, "udp4", netip.AddrFrom4([4]byte{224, 0, 0, 0}))
	err6 := l.open(&l.v6, "udp6", netip.IPv6LinkLocalAllNodes())
	if err4 != nil {
		state = fmt.Errorf("cannot use UDP port %d: %w", lanPort, err4)
	}
	l.targets = nil
	for _, a := range addresses {
		to, ok := broadcastAddress(a)
		target := netip.AddrPortFrom(to, lanPort)
		if !ok || to.Is4() && err4 != nil || to.Is6() && err6 != nil || slices.Contains(l.targets, target) {
			continue
		}
		if to.Is6() { // Joining again fails, and does no harm.
			_ = ipv6.NewPacketConn(l.v6).JoinGroup(&a.Interface, &net.UDPAddr{IP: lanGroup.AsSlice()})
		}
		l.targets = append(l.targets, target)
	}
	if len(l.targets) > 0 {
		state = ErrLoopbackOnly
		if slices.ContainsFunc(addresses, func(a adapter.Address) bool { return a.Flags&net.FlagLoopback == 0 }) {
			state = nil
		}
	}
	l.state = state
	if l.block.needsProbe(l.targets) {
		l.send(l.block.probe)
		l.block.awaitEcho()
	}
	l.report()
}

func (l *lan) report() { l.path.report(len(l.targets) > 0, cmp.Or(l.state, l.block.blockage())) }

func (l *lan) open(socket **net.UDPConn, network string, shared netip.Addr) error {
	if *socket != nil {
		return nil
	}
	c, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(netip.AddrPortFrom(shared, lanPort)))
	if err != nil {
		return err
	}
	_ = c.SetReadBuffer(1 << 20) // A room that joins at once overflows the usual size, but it would do.
	*socket = c
	l.listening.Go(func() { l.listen(c) })
	return nil
}

func (l *lan) listen(c *net.UDPConn) {
	whole := assembler{topic: l.topic}
	datagram := make([]byte, maxPiece+1)
	for {
		n, from, err := c.ReadFromUDPAddrPort(datagram)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil { // Windows reports an oversized datagram as an error.
			l.block.hear(datagram[:n], from.Addr())
			l.path.hear(whole.add(datagram[:n]))
		}
	}
}

func (l *lan) broadcast(at *cursor) {
	outbox := &l.path.hub.outbox
	for envelope := outbox.next(at); envelope != nil; envelope = outbox.next(at) {
		for _, piece := range split(envelope) {
			l.send(piece)
		}
	}
	l.report()
}

// send sends a datagram to every target. One adapter's failure is nothing to the rest.
func (l *lan) send(datagram []byte) {
	var outcomes []error
	for _, target := range l.targets {
		socket := l.v4
		if target.Addr().Is6() {
			socket = l.v6
		}
		_ = socket.SetWriteDeadline(time.Now().Add(closeGrace))
		if _, err := socket.WriteToUDPAddrPort(datagram, target); leavesMachine(target) {
			outcomes = append(outcomes, err)
		}
	}
	l.block.sent(outcomes)
}

func (l *lan) close() {
	for _, socket := range []*net.UDPConn{l.v4, l.v6} {
		if socket != nil {
			_ = socket.Close()
		}
	}
	l.listening.Wait()
}

// broadcastAddress returns the address that reaches all of a's neighbours, if there is
// one. Loopback has a broadcast address on Linux and Windows, and multicast on macOS.
func broadcastAddress(a adapter.Address) (netip.Addr, bool) {
	if a.Prefix.Addr().Is6() {
		reaches := a.Flags&net.FlagMulticast != 0 && a.Flags&net.FlagPointToPoint == 0
		return lanGroup.WithZone(strconv.Itoa(a.Index)), reaches
	}
	ip := a.Prefix.Addr().As4()
	for i, kept := range net.CIDRMask(a.Prefix.Bits(), 32) {
		ip[i] |= ^kept
	}
	return netip.AddrFrom4(ip), a.Prefix.Bits() <= 30 && a.Flags&(net.FlagBroadcast|net.FlagLoopback) != 0
}
