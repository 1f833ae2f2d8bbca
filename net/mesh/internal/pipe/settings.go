//go:build !js

package pipe

import (
	"crypto/rand"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/webrtc/v4"
)

const (
	// relayWait gives a direct route this long to be found, before a relayed one is chosen.
	relayWait = 500 * time.Millisecond
	// checkEvery is how often Pion tries each pair of addresses. It has no setting.
	checkEvery = 200 * time.Millisecond
)

// newAPI returns Pion, set up for one connection that carries no audio or video.
func newAPI(network Network, port *Port) *webrtc.API {
	s := webrtc.SettingEngine{LoggerFactory: noLogs}
	ufrag := rand.Text()[:8]
	s.SetICECredentials(ufrag, rand.Text())
	s.SetNet(port.addTo(network, ufrag))
	s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	s.SetIncludeLoopbackCandidate(isOffline(network)) // so that two copies still meet
	s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)

	// Take the first direct route that works, and go on trying for as long as the other end may take to begin.
	s.SetSrflxAcceptanceMinWait(0)
	s.SetPrflxAcceptanceMinWait(0)
	s.SetRelayAcceptanceMinWait(relayWait)
	s.SetICEMaxBindingRequests(uint16(2 * openWait / checkEvery))
	s.SetICETimeouts(silence, 0, 0) // What the lanes carry keeps the route open.

	s.SetDTLSInsecureSkipHelloVerify(true)                  // ICE has proved the address, so a cookie would only cost a round trip.
	s.SetDTLSRetransmissionInterval(120 * time.Millisecond) // It doubles.
	s.SetDTLSReplayProtectionWindow(replayWindow)
	s.DisableCloseByDTLS(true)                                                // The Pipe closes it.
	s.SetDTLSCipherSuites(dtls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256) // It is 8 bytes a packet shorter than AES-GCM.

	s.EnableSctpSnap(true) // The descriptions replace SCTP's handshake, which saves two round trips.
	s.SetSCTPMinCwnd(minWindow)
	s.SetSCTPRTOMax(maxRetransmit)
	s.SetSCTPMaxMessageSize(maxSCTPMessage)
	return webrtc.NewAPI(webrtc.WithSettingEngine(s), webrtc.WithMediaEngine(nil), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))
}

func iceServers(servers ...Server) (all []webrtc.ICEServer) {
	for _, s := range servers {
		all = append(all, webrtc.ICEServer{URLs: []string{s.String()}, Username: s.username, Credential: s.password})
	}
	return all
}
