//go:build !js

package mesh

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"shoal/net/internal/signal"
	"shoal/net/mesh/internal/pipe"
	"shoal/net/mesh/internal/portmap"
)

// The paths are tried first, since a server's path names its STUN and TURN.
const (
	pathPatience  = 4 * time.Second
	probePatience = 3 * time.Second
)

// A Finding is one line of a report on the network. It holds no code, key or
// password, nor this machine's public address.
type Finding struct {
	Name   string
	OK     bool
	Detail string
}

// Check tries each signaling path, the kind of NAT, each relay and the router, and returns
// within eight seconds.
func (c Config) Check(ctx context.Context) []Finding {
	env, err := c.environment()
	if err != nil {
		return []Finding{{"network settings", false, err.Error()}}
	}
	paths := eachPath(env.paths)
	findings := make([]Finding, len(paths))
	offers := make([][]signal.ICEServer, len(paths))
	var trying sync.WaitGroup
	for i, path := range paths {
		trying.Go(func() { findings[i], offers[i] = checkPath(ctx, path) })
	}
	var router []Finding
	if c.PortMap {
		trying.Go(func() { router = []Finding{checkRouter(ctx, c.NoLAN)} })
	}
	trying.Wait()
	if len(paths) == 0 {
		findings = []Finding{{"signaling", false, "every path is turned off, so no friend can find you: allow the LAN or the public services, or name a server"}}
	}
	env.servers = env.iceServers(slices.Concat(offers...))
	return slices.Concat(findings, env.checkRoutes(ctx), router)
}

// checkRouter asks the router for a port, and gives it back.
func checkRouter(ctx context.Context, noLAN bool) Finding {
	socket, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return Finding{"router", false, "cannot be asked for a port: " + err.Error()}
	}
	defer func() { _ = socket.Close() }()
	mapping, err := portmap.Client{NoMulticast: noLAN}.Map(ctx, socket.LocalAddr().(*net.UDPAddr).AddrPort().Port())
	if err != nil {
		return Finding{"router", true, "gives no port, which only a friend behind a strict NAT would need: " + err.Error()}
	}
	mapping.Release(ctx)
	return Finding{"router", true, "gives a port by " + mapping.Protocol + ": friends can reach you even from behind a strict NAT"}
}

// eachPath splits a hub's paths into hubs of one path each.
func eachPath(all signal.Config) (each []signal.Config) {
	if all.LAN {
		each = append(each, signal.Config{LAN: true})
	}
	if all.Server != "" {
		each = append(each, signal.Config{Server: all.Server})
	}
	for _, broker := range all.MQTT {
		each = append(each, signal.Config{MQTT: []string{broker}})
	}
	for _, relay := range all.Nostr {
		each = append(each, signal.Config{Nostr: []string{relay}})
	}
	return each
}

// checkPath sends a message from one hub to another, in a room that nobody
// else knows. To connect is not enough: some relays take only from their own.
func checkPath(ctx context.Context, path signal.Config) (Finding, []signal.ICEServer) {
	ctx, cancel := context.WithTimeout(ctx, pathPatience)
	defer cancel()
	var topic [16]byte
	var key [32]byte
	rand.Read(topic[:])
	rand.Read(key[:])
	speaker, listener := signal.Open(path, topic, key), signal.Open(path, topic, key)
	defer speaker.Close()
	defer listener.Close()

	began, sent := time.Now(), false
	for {
		state := listener.Paths()[0]
		if state.Up && !sent {
			speaker.Send([]byte("check"))
			sent = true
		}
		if state.Up {
			state = speaker.Paths()[0]
		}
		if _, blocked := errors.AsType[signal.BlockedError](state.Err); blocked || !state.Up && state.Err != nil {
			return Finding{state.Name, false, state.Err.Error()}, nil
		}
		select {
		case <-speaker.Changed():
		case <-listener.Changed():
		case <-listener.Heard():
			if errors.Is(state.Err, signal.ErrLoopbackOnly) {
				return Finding{state.Name, false, state.Err.Error() + ", so only copies on it can meet: check the Wi-Fi or the cable"}, nil
			}
			return Finding{state.Name, true, fmt.Sprintf("carried a message in %d ms", time.Since(began).Milliseconds())}, listener.ICE()
		case <-ctx.Done():
			if state.Up {
				return Finding{state.Name, false, "is up, but carried no message: a firewall, or the service itself, may be dropping them"}, listener.ICE()
			}
			return Finding{state.Name, false, "did not answer in time"}, nil
		}
	}
}

// checkRoutes tries the STUN and TURN servers.
func (env environment) checkRoutes(ctx context.Context) []Finding {
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	var trying sync.WaitGroup
	// A family in which no socket can be opened is one in which nothing is seen.
	var v4, v6 pipe.Reflection
	trying.Go(func() { v4, _ = pipe.Reflect(ctx, env.net, "udp4", env.servers) })
	trying.Go(func() { v6, _ = pipe.Reflect(ctx, env.net, "udp6", env.servers) })

	relays := slices.DeleteFunc(slices.Clone(env.servers), func(s pipe.Server) bool { return !s.Relays() })
	findings := make([]Finding, len(relays))
	for i, relay := range relays {
		trying.Go(func() {
			findings[i] = Finding{"relay " + relay.String(), true, "will relay for you"}
			if !pipe.Allocates(ctx, env.net, relay) {
				findings[i].OK, findings[i].Detail = false, "gave no address: check its user and password, and that its port is open"
			}
		})
	}
	trying.Wait()
	if len(relays) == 0 {
		findings = []Finding{{"relay", true, "none, and most homes need none: shoal serve --public-ip provides one"}}
	}
	if len(env.servers) == 0 {
		return append([]Finding{{"NAT", true, "not tried, for want of a STUN server: only friends on this network can reach you"}}, findings...)
	}
	return append([]Finding{describeNAT(v4, v6)}, findings...)
}

func describeNAT(v4, v6 pipe.Reflection) Finding {
	const needHelp = "you may need a relay, or a third player who can reach you both"
	mappings := slices.Compact(slices.SortedFunc(maps.Values(v4.Seen), netip.AddrPort.Compare))
	f := Finding{Name: "NAT", OK: true}
	switch {
	case len(mappings) == 0 && len(v6.Seen) > 0:
		f.Detail = "no STUN server answers by IPv4"
	case len(mappings) == 0:
		f.OK, f.Detail = false, "no STUN server answers, so UDP may be blocked: you need a relay over TCP, or another network"
	case v4.Public:
		f.Detail = "none: this machine has a public address"
	case len(mappings) > 1:
		f.OK, f.Detail = false, "symmetric: "+needHelp
	case len(v4.Seen) > 1 || mappings[0].Port() == v4.Port:
		f.Detail = "ordinary (cone): friends can reach you directly"
	default: // It takes two servers to be sure.
		f.OK, f.Detail = false, "changes ports, and is probably symmetric: "+needHelp
	}
	if len(v6.Seen) > 0 {
		f.Detail += "; IPv6 works"
	}
	return f
}
