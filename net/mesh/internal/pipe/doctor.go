//go:build !js

package pipe

import (
	"context"
	"net"
	"net/netip"
	"sync"

	"github.com/pion/transport/v5"
	"github.com/pion/turn/v5"
	"github.com/pion/webrtc/v4"
)

// A Reflection is how one UDP socket looks from outside.
type Reflection struct {
	Port   uint16                            // the socket's own
	Public bool                              // it was seen at one of this machine's own addresses
	Seen   map[netip.AddrPort]netip.AddrPort // by the address of each server that answered
}

// Reflect asks every server that speaks UDP, from one socket of the family
// "udp4" or "udp6". It returns when all have answered or ctx ends.
func Reflect(ctx context.Context, network transport.Net, family string, servers []Server) (Reflection, error) {
	network, err := within(ctx, network)
	if err != nil {
		return Reflection{}, err
	}
	socket, err := network.ListenUDP(family, nil)
	if err != nil {
		return Reflection{}, err
	}
	defer func() { _ = socket.Close() }()
	client, err := turn.NewClient(&turn.ClientConfig{Conn: socket, Net: network, LoggerFactory: noLogs})
	if err != nil {
		return Reflection{}, err
	}
	defer client.Close()
	defer context.AfterFunc(ctx, func() { _ = socket.Close(); client.Close() })() // which ends every request
	if err := client.Listen(); err != nil {
		return Reflection{}, err
	}

	r := Reflection{Port: addrPort(socket.LocalAddr()).Port(), Seen: map[netip.AddrPort]netip.AddrPort{}}
	var mu sync.Mutex
	var asking sync.WaitGroup
	for _, s := range servers {
		if s.tcp {
			continue
		}
		asking.Go(func() {
			server, err := network.ResolveUDPAddr(family, s.address)
			if err != nil {
				return
			}
			if address, err := client.SendBindingRequestTo(server); err == nil {
				seen := addrPort(address)
				mu.Lock()
				defer mu.Unlock()
				r.Seen[addrPort(server)] = seen
				r.Public = r.Public || isOwn(network, seen.Addr())
			}
		})
	}
	asking.Wait()
	return r, nil
}

func addrPort(address net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(address.String()) // Zero, and so equal to no real one, if it is not an IP address.
	return parsed
}

// isOwn reports whether a socket can be bound to ip.
func isOwn(network transport.Net, ip netip.Addr) bool {
	socket, err := network.ListenUDP("udp", &net.UDPAddr{IP: ip.AsSlice()})
	return err == nil && socket.Close() == nil
}

// Allocates reports whether a TURN server gives us a relayed address before
// ctx ends. It asks exactly as a Pipe would.
func Allocates(ctx context.Context, network transport.Net, server Server) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	network, err := within(ctx, network)
	if err != nil {
		return false
	}
	gatherer, err := newAPI(network, nil).NewICEGatherer(webrtc.ICEGatherOptions{ICEServers: iceServers(server), ICEGatherPolicy: webrtc.ICETransportPolicyRelay})
	if err != nil {
		return false
	}
	var allocated bool
	gatherer.OnLocalCandidate(func(candidate *webrtc.ICECandidate) {
		allocated = allocated || candidate != nil
		cancel()
	})
	if gatherer.Gather() == nil {
		<-ctx.Done()
	}
	_ = gatherer.GracefulClose() // It waits for the callback, and the answer stands however it ends.
	return allocated
}
