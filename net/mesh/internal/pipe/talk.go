package pipe

import (
	"context"
	"net/netip"
	"strings"
	"sync"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5"
	"github.com/pion/webrtc/v4"
)

const (
	// maxCandidates keeps a description within one signaling message, and
	// bounds the addresses that the other end can make us try.
	maxCandidates = 40
	// maxLocal leaves room for what STUN and TURN find later, on a machine
	// with a great many adapters.
	maxLocal = 24

	candidatePrefix = "a=candidate:"
)

// A talk is the trade of descriptions that sets a connection up. Candidates
// trickle, but each description repeats all before it, so that it does not
// matter which are lost or in what order the rest come.
type talk struct {
	pc      *webrtc.PeerConnection
	network transport.Net
	found   chan *webrtc.ICECandidate
	proven  chan struct{}   // some pair of addresses works both ways
	ours    []string        // our SDP, then a line for each candidate
	theirs  map[string]bool // the candidates that Pion has been given
}

// newTalk makes a connection, which calls broken if the other end falls silent.
func newTalk(ctx context.Context, cfg Config, broken func()) (*talk, error) {
	network, err := within(ctx, cfg.Net)
	if err != nil {
		return nil, err
	}
	t := &talk{
		network: network,
		found:   make(chan *webrtc.ICECandidate, 4*maxCandidates),
		proven:  make(chan struct{}),
		theirs:  map[string]bool{},
	}
	unrouted, routed := context.WithCancel(ctx)
	settings := tuning(relayLast{network, unrouted})
	prove := sync.OnceFunc(func() { close(t.proven) })
	settings.SetICEBindingRequestHandler(func(_ *stun.Message, _, _ ice.Candidate, pair *ice.CandidatePair) bool {
		if pair.ResponsesReceived() > 0 {
			prove()
		}
		return false // The choice of pair stays with ICE.
	})
	var servers []webrtc.ICEServer
	if cfg.Tunnel != nil {
		settings.SetICEUDPMux(tunnelMux{cfg.Tunnel})
	} else {
		for _, server := range cfg.Servers {
			servers = append(servers, server.forPion())
		}
	}
	if t.pc, err = newAPI(settings).NewPeerConnection(webrtc.Configuration{ICEServers: servers}); err != nil {
		routed()
		return nil, err
	}
	t.pc.OnICECandidate(func(candidate *webrtc.ICECandidate) {
		select {
		case t.found <- candidate:
		default:
		}
	})
	t.pc.OnICEConnectionStateChange(func(state webrtc.ICEConnectionState) {
		if state == webrtc.ICEConnectionStateConnected {
			routed()
		} else if state != webrtc.ICEConnectionStateChecking {
			broken()
		}
	})
	return t, nil
}

// hurry makes Pion choose a route now. It looks at its checks only every 200 ms,
// a fifth of all the time that a join may take, or when it is given a candidate.
// So it is given one with which it can do nothing, since we use no ICE over TCP.
func (t *talk) hurry() {
	t.proven = nil
	_ = t.pc.AddICECandidate(webrtc.ICECandidateInit{Candidate: "candidate:0 1 tcp 1 192.0.2.1 9 typ host tcptype passive"})
}

// begin makes an offer, or the answer to one, and starts to gather candidates.
func (t *talk) begin(offer string) error {
	var ours webrtc.SessionDescription
	var err error
	if offer == "" {
		ours, err = t.pc.CreateOffer(nil)
	} else if err = t.hear(offer, webrtc.SDPTypeOffer); err == nil {
		ours, err = t.pc.CreateAnswer(nil)
	}
	if err != nil {
		return err
	}
	t.ours = []string{ours.SDP}
	return t.pc.SetLocalDescription(ours)
}

// answered reports whether the other end has described itself.
func (t *talk) answered() bool { return t.pc.RemoteDescription() != nil }

// add puts one of our candidates in our description, if there is room for it.
// Pion marks the end of gathering with nil.
func (t *talk) add(candidate *webrtc.ICECandidate) bool {
	if candidate == nil || len(t.ours) > maxCandidates || len(t.ours) > maxLocal && candidate.Typ == webrtc.ICECandidateTypeHost {
		return false
	}
	t.ours = append(t.ours, "a="+candidate.ToJSON().Candidate+"\r\n")
	return true
}

// hear gives Pion whatever is new in the other end's description. Only the
// first one's SDP counts, and that is taken as being of the given type.
func (t *talk) hear(description string, as webrtc.SDPType) error {
	sdp, candidates := split(description)
	if !t.answered() {
		if err := t.pc.SetRemoteDescription(webrtc.SessionDescription{Type: as, SDP: sdp}); err != nil {
			return err
		}
	}
	for _, candidate := range t.reachable(candidates) {
		if !t.theirs[candidate] && len(t.theirs) < maxCandidates {
			t.theirs[candidate] = true
			_ = t.pc.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}) // One bad address does not spoil the rest.
		}
	}
	return nil
}

// reachable leaves out the loopback addresses of another machine. Trying them
// is not free: each time, a TURN server is asked for leave, and all else waits.
func (t *talk) reachable(candidates []string) []string {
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
			if isOwn(t.network, ip) {
				own++
			}
		}
	}
	if own == hosts {
		return candidates
	}
	return outward
}

// split takes the candidates out of a description.
func split(description string) (sdp string, candidates []string) {
	var rest strings.Builder
	for line := range strings.Lines(description) {
		if strings.HasPrefix(line, candidatePrefix) {
			candidates = append(candidates, strings.TrimSpace(line[len("a="):]))
		} else {
			rest.WriteString(line)
		}
	}
	return rest.String(), candidates
}
