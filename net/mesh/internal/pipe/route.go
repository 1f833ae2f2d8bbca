//go:build !js

package pipe

import (
	"context"
	"crypto/rand"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
)

const (
	// relayWait gives a direct route this long to be proved, before a relayed one is chosen.
	relayWait = 500 * time.Millisecond
	// lookEvery is how often the checks are looked at while there is no route.
	lookEvery = 5 * time.Millisecond
)

// A route is ICE: it finds a pair of addresses between which datagrams pass.
type route struct {
	ctx             context.Context
	network         Network
	agent           *ice.Agent
	ufrag, password string
	trickle         trickle
	port            *Port         // may be nil
	proven          chan struct{} // closed once some pair works, which is a round trip before one is chosen
	chosen          context.CancelFunc
	running         sync.WaitGroup
}

func newRoute(ctx context.Context, cfg Config) (*route, error) {
	network, err := within(ctx, cfg.Net)
	if err != nil {
		return nil, err
	}
	r := &route{network: network, ufrag: rand.Text()[:8], password: rand.Text(), proven: make(chan struct{})}
	r.ctx, r.chosen = context.WithCancel(ctx)
	options := []ice.AgentOption{
		ice.WithLocalCredentials(r.ufrag, r.password),
		ice.WithIncludeLoopback(), // so that two copies meet on a machine with no network
		// Take the first direct route that works.
		ice.WithSrflxAcceptanceMinWait(0),
		ice.WithPrflxAcceptanceMinWait(0),
		ice.WithRelayAcceptanceMinWait(relayWait),
		// Pion tries a pair every 200 ms. Go on for as long as the other end may take to begin.
		ice.WithMaxBindingRequests(uint16(2 * openWait / (200 * time.Millisecond))),
		// What the lanes carry keeps the route open, and shows that it is.
		ice.WithKeepaliveInterval(0),
		ice.WithDisconnectedTimeout(0),
		ice.WithFailedTimeout(0),
	}
	if cfg.Port.usable() {
		r.port, network = cfg.Port, withPort{network, cfg.Port, r.ufrag}
	}
	if r.agent, err = newAgent(relayLast{network, r.ctx}, cfg.Servers, options...); err != nil {
		r.chosen()
		return nil, err
	}
	return r, nil
}

func newAgent(network Network, servers []Server, options ...ice.AgentOption) (*ice.Agent, error) {
	var urls []*stun.URI
	for _, s := range servers {
		uri := &stun.URI{Scheme: stun.NewSchemeType(s.Scheme), Host: s.Host, Port: s.Port, Username: s.username, Password: s.password, Proto: stun.ProtoTypeUDP}
		if s.TCP {
			uri.Proto = stun.ProtoTypeTCP
		}
		urls = append(urls, uri)
	}
	return ice.NewAgentWithOptions(append(options,
		ice.WithLoggerFactory(noLogs),
		ice.WithNet(network),
		ice.WithUrls(urls),
		ice.WithNetworkTypes([]ice.NetworkType{ice.NetworkTypeUDP4, ice.NetworkTypeUDP6}),
		ice.WithMulticastDNSMode(ice.MulticastDNSModeDisabled),
	)...)
}

// gather starts to find our candidates, and describes each.
func (r *route) gather(describe func(string)) error {
	err := r.agent.OnCandidate(func(candidate ice.Candidate) {
		if candidate != nil && candidate.Address() != portAddress.String() {
			r.trickle.offer("candidate:"+candidate.Marshal(), describe)
		}
	})
	if err != nil {
		return err
	}
	if r.port != nil {
		r.running.Go(func() {
			if outside, ok := r.port.await(r.ctx); ok {
				r.trickle.offer(portCandidate(outside), describe)
			}
		})
	}
	return r.agent.GatherCandidates()
}

// try gives ICE those of the other end's candidates that are new.
func (r *route) try(candidates []string) {
	for _, text := range r.trickle.news(reachable(r.network, candidates)) {
		if candidate, err := ice.UnmarshalCandidate(text); err == nil {
			_ = r.agent.AddRemoteCandidate(candidate) // One bad address does not spoil the rest.
		}
	}
}

// connect starts the checks. A write to what it returns waits for any pair that
// works, so that DTLS goes ahead while one is being chosen.
func (r *route) connect(controlling bool, ufrag, password string) (net.Conn, error) {
	start := r.agent.StartAccept
	if controlling {
		start = r.agent.StartDial
	}
	conn, err := start(ufrag, password)
	if err != nil {
		return nil, err
	}
	r.running.Go(func() { r.watchChecks(conn, controlling) })
	return eagerConn{conn, r.proven}, nil
}

// watchChecks closes proven, and has ICE choose as soon as it may. Left alone,
// Pion would look only every 200 ms.
func (r *route) watchChecks(conn *ice.Conn, controlling bool) {
	prove := sync.OnceFunc(func() { close(r.proven) })
	defer prove()
	for began := time.Now(); ; {
		select {
		case <-time.After(lookEvery + time.Since(began)/50):
		case <-r.ctx.Done():
			return
		}
		for _, pair := range conn.GetCandidatePairsInfo() {
			if pair.State != ice.CandidatePairStateSucceeded {
				continue
			}
			prove()
			if !controlling || pair.Nominated {
				return
			}
			if !isRelayed(pair.LocalCandidateType, pair.RemoteCandidateType) || time.Since(began) > relayWait {
				r.hurry()
				return
			}
		}
	}
}

// hurry makes Pion look at its checks, as it does when it is given a candidate.
// It can do nothing with this one, since we use no ICE over TCP.
func (r *route) hurry() {
	if useless, err := ice.UnmarshalCandidate("candidate:0 1 tcp 1 192.0.2.1 9 typ host tcptype passive"); err == nil {
		_ = r.agent.AddRemoteCandidate(useless)
	}
}

// await waits until a pair is chosen, and reports whether either end of it is at a TURN server.
func (r *route) await(ctx context.Context) (relayed bool, err error) {
	defer r.chosen()
	if err := r.agent.AwaitConnect(ctx); err != nil {
		return false, err
	}
	pair, err := r.agent.GetSelectedCandidatePair()
	return pair != nil && isRelayed(pair.Local.Type(), pair.Remote.Type()), err
}

func isRelayed(ends ...ice.CandidateType) bool { return slices.Contains(ends, ice.CandidateTypeRelay) }

func (r *route) close() {
	r.chosen()
	_ = r.agent.GracefulClose() // Its sockets are closed, however it ends.
	r.running.Wait()
}

// An eagerConn is ICE's datagrams from before a pair is chosen.
type eagerConn struct {
	*ice.Conn
	proven <-chan struct{}
}

func (c eagerConn) Write(b []byte) (int, error) {
	<-c.proven
	return c.Conn.Write(b)
}

// RemoteAddr is the same whichever pair is in use, so that DTLS sees one peer.
func (eagerConn) RemoteAddr() net.Addr { return tunnelAddress }

// reachable leaves out the loopback addresses of another machine, which lead to this one.
func reachable(network Network, candidates []string) []string {
	var outward []string
	hosts, own := 0, 0
	for _, text := range candidates[:min(len(candidates), maxCandidates)] {
		candidate, err := ice.UnmarshalCandidate(text)
		if err != nil {
			continue
		}
		ip, err := netip.ParseAddr(candidate.Address())
		if err != nil || ip.IsLoopback() {
			continue
		}
		outward = append(outward, text)
		if candidate.Type() == ice.CandidateTypeHost {
			hosts++
			if isOwn(network, ip) {
				own++
			}
		}
	}
	if own == hosts {
		return candidates
	}
	return outward
}
