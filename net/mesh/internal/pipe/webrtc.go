//go:build !js

package pipe

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/webrtc/v4"

	"shoal/net/link"
)

// A peerConnection is Pion's WebRTC, with one data channel for each lane.
type peerConnection struct {
	pc          *webrtc.PeerConnection
	events      *events
	port        *Port // may be nil
	trickle     trickle
	prober      *prober
	stopProbing context.CancelFunc
	running     sync.WaitGroup
	channels    [lanes]*webrtc.DataChannel
	opened      atomic.Int32 // how many channels have
}

func newPeerConnection(cfg Config, e *events) (*peerConnection, error) {
	network, err := within(e.ctx, cfg.Net)
	if err != nil {
		return nil, err
	}
	c := &peerConnection{events: e, port: cfg.Port, trickle: trickle{described: e.described}}
	c.prober = &prober{Network: network, sockets: map[int]*replaceableSocket{}}
	if c.pc, err = newAPI(c.prober, cfg.Port).NewPeerConnection(webrtc.Configuration{ICEServers: iceServers(cfg.Servers...)}); err != nil {
		return nil, err
	}
	probing, stop := context.WithCancel(e.ctx)
	c.stopProbing = stop
	c.running.Go(func() { c.prober.run(probing, cfg.MayProbe) })
	return c, nil
}

func (c *peerConnection) start(offer string) (err error) {
	for lane := range link.Lane(lanes) {
		if err := c.addChannel(lane); err != nil {
			return err
		}
	}
	c.pc.OnICECandidate(c.describe)
	c.pc.OnICEConnectionStateChange(func(state webrtc.ICEConnectionState) {
		if state == webrtc.ICEConnectionStateConnected {
			c.stopProbing()
		}
		if state == webrtc.ICEConnectionStateDisconnected {
			c.events.end(errBroken)
		}
	})
	var ours webrtc.SessionDescription
	if offer == "" {
		ours, err = c.pc.CreateOffer(nil)
	} else if err = c.setRemote(webrtc.SDPTypeOffer, offer); err == nil {
		ours, err = c.pc.CreateAnswer(nil)
	}
	if err != nil {
		return err
	}
	offerTo(c.events.described, ours.SDP+probeAttribute)
	return c.pc.SetLocalDescription(ours)
}

func (c *peerConnection) addChannel(lane link.Lane) error {
	options := webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(lane))}
	if lane == link.Fast {
		// A lifetime of 1 ms means the same as no retransmits, which makes Pion flood the network with FORWARD-TSN.
		options.Ordered, options.MaxPacketLifeTime = new(false), new(uint16(1))
	}
	channel, err := c.pc.CreateDataChannel("", &options)
	if err != nil {
		return err
	}
	c.channels[lane] = channel
	channel.OnOpen(func() {
		if c.opened.Add(1) == lanes {
			offerTo(c.events.opened, c.relayed())
		}
	})
	channel.OnMessage(func(m webrtc.DataChannelMessage) { c.events.deliver(lane, m.Data) })
	if lane == link.Reliable { // Another lane could report it before a goodbye has been read.
		channel.OnClose(func() { c.events.end(errBroken) })
	}
	return nil
}

func (c *peerConnection) describe(candidate *webrtc.ICECandidate) {
	switch {
	case candidate == nil: // There are no more.
	case c.port.is(candidate.Address):
		go c.port.describe(c.events.ctx, c.trickle.describe)
	default:
		text := candidate.ToJSON().Candidate
		c.prober.described(text)
		c.trickle.describe(text)
	}
}

func (c *peerConnection) hear(description string) error {
	return c.setRemote(webrtc.SDPTypeAnswer, description)
}

func (c *peerConnection) setRemote(kind webrtc.SDPType, description string) error {
	return c.trickle.hear(description, func(sdp string) error {
		c.prober.heard(sdp)
		return c.pc.SetRemoteDescription(webrtc.SessionDescription{Type: kind, SDP: sdp})
	}, func(candidate string) {
		c.prober.heard(candidate)
		_ = c.pc.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}) // One bad address does not spoil the rest.
	})
}

// send ignores errors: they come only from a broken connection, which its events report.
func (c *peerConnection) send(lane link.Lane, message []byte) { _ = c.channels[lane].Send(message) }

func (c *peerConnection) backlog(lane link.Lane) int { return int(c.channels[lane].BufferedAmount()) }

// relayed reports whether either end is at a TURN server.
func (c *peerConnection) relayed() bool {
	pair, _ := c.pc.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
	return pair != nil && (pair.Local.Typ == webrtc.ICECandidateTypeRelay || pair.Remote.Typ == webrtc.ICECandidateTypeRelay)
}

// close tells the other end and frees the sockets, which happens whatever the errors.
// Pion's own Close can wait 0.4 s to send on a connection that has ended, with a
// lock held. So it comes afterwards, when nothing needs that lock or waits for it.
func (c *peerConnection) close() {
	_ = c.pc.SCTP().Transport().Stop()
	_ = c.pc.SCTP().Transport().ICETransport().GracefulStop()
	time.AfterFunc(time.Millisecond, func() { _ = c.pc.Close() })
	c.running.Wait()
}
