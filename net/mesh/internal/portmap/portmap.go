// Package portmap asks a home's router to let the internet reach one UDP port of
// this machine, by PCP, NAT-PMP or UPnP. It speaks to the default gateway alone,
// and only if that has a private address.
package portmap

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/jackpal/gateway"

	"shoal/net/internal/internet"
)

const (
	// lease is short, so that a game that crashes leaves nothing open for long.
	lease = 10 * time.Minute
	// askWait bounds asking in every way, one after another.
	askWait = 4 * time.Second
	// replyWait is time for a PCP or NAT-PMP request to be sent twice.
	replyWait = 400 * time.Millisecond
	// releaseWait is many round trips of a LAN, and keeps leaving a room quick.
	releaseWait = 200 * time.Millisecond
	// retryPause is the rest after a router has given nothing.
	retryPause = 5 * time.Minute
)

var (
	errNoRouter = errors.New("there is no home router")
	errNoAnswer = errors.New("it does not answer PCP, NAT-PMP or UPnP")
	errNested   = errors.New("it is behind another router")
)

// A Mapping is a port that a router has opened.
type Mapping struct {
	Protocol string // PCP, NAT-PMP or UPnP
	Outside  netip.AddrPort
	lifetime time.Duration
	router   router
}

// A router is one protocol for speaking to it about one port.
type router interface {
	// request opens the port, or renews it.
	request(ctx context.Context) (Mapping, error)
	release(ctx context.Context)
}

// Release gives the port back. If the router does not hear, the lease runs out.
func (m Mapping) Release(ctx context.Context) {
	if m.router != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseWait)
		defer cancel()
		m.router.release(ctx)
	}
}

// A Client asks the router that this machine's traffic leaves by.
type Client struct {
	NoMulticast bool // speak to the router's own address only
}

// Map asks the router for a port. Its errors are phrases for a player, in which "it" is the router.
func (c Client) Map(ctx context.Context, port uint16) (Mapping, error) {
	ip, err := gateway.DiscoverGateway()
	address, _ := netip.AddrFromSlice(ip.To4())
	if err != nil || !address.IsPrivate() {
		return Mapping{}, errNoRouter
	}
	return mapBy(ctx, newPCP(netip.AddrPortFrom(address, pcpPort), port), &natPMP{address, int(port)}, &upnp{gateway: address, port: port, outside: port, noMulticast: c.NoMulticast})
}

// mapBy tries each protocol until one gives a port.
func mapBy(ctx context.Context, routers ...router) (Mapping, error) {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	failure := errNoAnswer
	for _, r := range routers {
		m, err := r.request(ctx)
		if m.router = r; err == nil {
			if internet.Has(m.Outside.Addr()) {
				return m, nil
			}
			m.Release(ctx)
			return Mapping{}, errNested
		}
		if refused, ok := errors.AsType[refusedError](err); ok {
			failure = refused
		} else if errors.Is(ctx.Err(), context.Canceled) {
			m.Release(ctx) // The router may have said yes, unheard.
			return Mapping{}, ctx.Err()
		}
	}
	return Mapping{}, failure
}

// A refusedError is a router's no.
type refusedError struct{ protocol, reason string }

func refusal(protocol string, code int) error {
	return refusedError{protocol, fmt.Sprint("error ", code)}
}

func (e refusedError) Error() string { return "it refuses (" + e.protocol + " " + e.reason + ")" }

// Keep holds a port open until ctx ends, and then gives it back. It asks again
// at each signal on moved. It reports each outcome: the outside address, or zero.
func (c Client) Keep(ctx context.Context, port uint16, moved <-chan struct{}, report func(netip.AddrPort)) {
	keep(ctx, func(ctx context.Context) (Mapping, error) { return c.Map(ctx, port) }, moved, report)
}

func keep(ctx context.Context, ask func(context.Context) (Mapping, error), moved <-chan struct{}, report func(netip.AddrPort)) {
	var held Mapping
	defer func() { held.Release(ctx) }()
	for {
		if held.router == nil {
			held, _ = ask(ctx) // A player can do without, and shoal doctor says why there is none.
		}
		report(held.Outside)
		pause := retryPause
		if held.router != nil {
			pause = min(max(held.lifetime, time.Minute), lease) / 2
		}
		select {
		case <-time.After(pause):
		case <-moved:
		case <-ctx.Done():
			return
		}
		if old := held; old.router != nil {
			var err error
			if held, err = mapBy(ctx, old.router); err != nil {
				old.Release(ctx)
			}
		}
	}
}
