package pipe

import (
	"context"
	"errors"
	"strings"
	"sync"
	"syscall/js"

	"shoal/internal/browser"
	"shoal/net/link"
)

// A Network is always the browser's own.
type Network *struct{}

// A Port is always nil, since a page has no socket of its own.
type Port struct{}

// AskRouter returns nil.
func AskRouter(bool) Mapper { return nil }

// OpenPort returns nil.
func OpenPort(context.Context, *sync.WaitGroup, Network, Mapper, <-chan struct{}) *Port { return nil }

// A peerConnection is the browser's RTCPeerConnection, with one data channel for each lane.
type peerConnection struct {
	pc        js.Value
	events    *events
	trickle   trickle
	channels  [lanes]js.Value
	opened    int // how many channels have
	listeners browser.Listeners
}

func newPeerConnection(cfg Config, e *events) (*peerConnection, error) {
	constructor := js.Global().Get("RTCPeerConnection")
	if !constructor.Truthy() {
		return nil, errors.New("pipe: this browser has no WebRTC")
	}
	var servers []any
	for _, s := range cfg.Servers {
		servers = append(servers, map[string]any{"urls": s.String(), "username": s.username, "credential": s.password})
	}
	c := &peerConnection{events: e, trickle: trickle{described: e.described}}
	return c, browser.Try(func() {
		c.pc = constructor.New(map[string]any{"iceServers": servers})
		for lane := range link.Lane(lanes) {
			c.addChannel(lane)
		}
	})
}

func (c *peerConnection) addChannel(lane link.Lane) {
	options := map[string]any{"negotiated": true, "id": int(lane)}
	if lane == link.Fast {
		options["ordered"], options["maxRetransmits"] = false, 0
	}
	channel := c.pc.Call("createDataChannel", "", options)
	channel.Set("binaryType", "arraybuffer")
	c.channels[lane] = channel
	c.listeners.Add(channel, "open", func(js.Value) {
		if c.opened++; c.opened == lanes {
			go func() { offerTo(c.events.opened, c.relayed()) }()
		}
	})
	c.listeners.Add(channel, "close", func(js.Value) { c.events.end(errBroken) })
	c.listeners.Add(channel, "message", func(event js.Value) {
		message, _ := browser.Message(event)
		go c.events.deliver(lane, message) // It has run by the time of the next event.
	})
}

func (c *peerConnection) await(method string, args ...any) (js.Value, error) {
	return browser.AwaitWithin(c.events.ctx, c.pc.Call(method, args...))
}

func (c *peerConnection) start(offer string) error {
	c.listeners.Add(c.pc, "icecandidate", func(event js.Value) {
		if found := event.Get("candidate"); found.Truthy() && strings.Contains(strings.ToLower(found.Get("candidate").String()), " udp ") {
			c.trickle.describe(found.Get("candidate").String())
		}
	})
	c.listeners.Add(c.pc, "iceconnectionstatechange", func(js.Value) {
		// Until it has opened, a browser gives up as soon as the candidates so far
		// have failed, and tries again when more come.
		if state := c.pc.Get("iceConnectionState").String(); c.opened > 0 && (state == "disconnected" || state == "failed") {
			c.events.end(errBroken)
		}
	})
	create := "createOffer"
	if offer != "" {
		create = "createAnswer"
		if err := c.setRemote("offer", offer); err != nil {
			return err
		}
	}
	ours, err := c.await(create)
	if err != nil {
		return err
	}
	offerTo(c.events.described, ours.Get("sdp").String())
	_, err = c.await("setLocalDescription", ours)
	return err
}

func (c *peerConnection) hear(description string) error { return c.setRemote("answer", description) }

func (c *peerConnection) setRemote(kind, description string) error {
	return c.trickle.hear(description, func(sdp string) error {
		_, err := c.await("setRemoteDescription", map[string]any{"type": kind, "sdp": sdp})
		return err
	}, func(candidate string) {
		_, _ = c.await("addIceCandidate", map[string]any{"candidate": candidate, "sdpMLineIndex": 0}) // One bad address does not spoil the rest.
	})
}

// relayed reports whether either end is at a TURN server. The statistics are
// the one place where every browser says so.
func (c *peerConnection) relayed() bool {
	report, err := c.await("getStats")
	if err != nil {
		return false
	}
	isRelay := func(id js.Value) bool {
		candidate := report.Call("get", id)
		return candidate.Truthy() && candidate.Get("candidateType").String() == "relay"
	}
	all := js.Global().Get("Array").Call("from", report.Call("values"))
	for i := range all.Length() {
		pair := all.Index(i)
		if id := pair.Get("selectedCandidatePairId"); id.Truthy() {
			pair = report.Call("get", id)
		} else if !pair.Get("selected").Truthy() { // Firefox marks the pair itself.
			continue
		}
		return pair.Truthy() && (isRelay(pair.Get("localCandidateId")) || isRelay(pair.Get("remoteCandidateId")))
	}
	return false
}

// send ignores what is thrown: that comes only from a broken connection, which its events report.
func (c *peerConnection) send(lane link.Lane, message []byte) {
	_ = browser.Try(func() { c.channels[lane].Call("send", browser.Array(message)) })
}

func (c *peerConnection) backlog(lane link.Lane) int {
	return c.channels[lane].Get("bufferedAmount").Int()
}

func (c *peerConnection) close() {
	c.listeners.Remove()
	c.pc.Call("close")
}
