package portmap

import (
	"context"
	"net/netip"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// A natPMP speaks RFC 6886, which PCP replaces. Its library takes no context, so each call has a short timeout.
type natPMP struct {
	gateway netip.Addr
	port    int
}

func (p *natPMP) request(context.Context) (Mapping, error) {
	client := natpmp.NewClientWithTimeout(p.gateway.AsSlice(), replyWait)
	address, err := client.GetExternalAddress()
	if err != nil {
		return Mapping{}, err
	}
	mapped, err := client.AddPortMappingWithDuration("udp", p.port, p.port, lease)
	if err != nil {
		return Mapping{}, refusedError{"NAT-PMP", err.Error()}
	}
	outside := netip.AddrPortFrom(netip.AddrFrom4(address.ExternalIPAddress), mapped.MappedExternalPort)
	return Mapping{Protocol: "NAT-PMP", Outside: outside, lifetime: time.Duration(mapped.PortMappingLifetimeInSeconds) * time.Second}, nil
}

func (p *natPMP) release(context.Context) {
	_, _ = natpmp.NewClientWithTimeout(p.gateway.AsSlice(), releaseWait).AddPortMapping("udp", p.port, 0, 0)
}
