package pipe

import (
	"context"
	"errors"
	"strings"
	"syscall/js"
	"time"

	"shoal/internal/browser"
	"shoal/net/link"
)

// A Network is always the browser's own.
type Network *struct{}

// A Port is nothing that a browser can have.
type Port struct{}

var errUnsupported = errors.New("pipe: this browser cannot make that connection")

// A browser reads all that it is sent, so a peer cannot be slowed. These hold
// the largest backlog that a sender allows itself.
const (
	maxUnreadMessages = 4096
	maxUnreadBytes    = 10 << 20
)

// A peerConnection is the browser's RTCPeerConnection.
type peerConnection struct {
	ctx       context.Context
	pc        js.Value
	channels  [lanes]js.Value
	inboxes   [lanes]*inbox
	opened    chan struct{} // has a token for each channel
	offering  bool
	described bool // the other end has described itself
	heard     time.Time
	trickle   trickle
	listeners browser.Listeners
}

// newWebRTC returns a connection that calls end if it breaks.
func newWebRTC(ctx context.Context, cfg Config, end context.CancelCauseFunc) (connection, error) {
	constructor := js.Global().Get("RTCPeerConnection")
	if !constructor.Truthy() {
		return nil, errUnsupported
	}
	var servers []any
	for _, s := range cfg.Servers {
		servers = append(servers, map[string]any{"urls": s.String(), "username": s.username, "credential": s.password})
	}
	c := &peerConnection{ctx: ctx, offering: cfg.Offer == "", opened: make(chan struct{}, lanes)}
	if err := browser.Try(func() { c.pc = constructor.New(map[string]any{"iceServers": servers}) }); err != nil {
		return nil, err
	}
	c.listeners.Add(c.pc, "iceconnectionstatechange", func(js.Value) {
		// Before it has opened, a browser gives up as soon as the candidates
		// so far have failed, and takes it back when more come.
		state := c.pc.Get("iceConnectionState").String()
		if (state == "disconnected" || state == "failed") && c.isOpen(link.Reliable) {
			end(errSilent)
		}
	})
	for lane := range link.Lane(lanes) {
		c.addChannel(lane, end)
	}
	return c, nil
}

func (c *peerConnection) addChannel(lane link.Lane, end context.CancelCauseFunc) {
	options := map[string]any{"negotiated": true, "id": int(lane)}
	if lane == link.Fast {
		options["ordered"], options["maxRetransmits"] = false, 0
	}
	channel, unread := c.pc.Call("createDataChannel", "", options), newInbox(maxUnreadMessages, maxUnreadBytes)
	channel.Set("binaryType", "arraybuffer")
	c.channels[lane], c.inboxes[lane] = channel, unread
	c.listeners.Add(channel, "open", func(js.Value) {
		select {
		case c.opened <- struct{}{}:
		default:
		}
	})
	c.listeners.Add(channel, "close", func(js.Value) { end(errSilent) })
	c.listeners.Add(channel, "message", func(event js.Value) {
		c.heard = time.Now()
		message, _ := browser.Message(event)
		if len(message) > maxMessage[lane] || lane != link.Fast && !unread.hasRoom(message) {
			end(ErrOversized)
		} else if c.ctx.Err() == nil { // Nothing may follow a message that was lost.
			unread.put(message)
		}
	})
}

func (c *peerConnection) await(method string, args ...any) (js.Value, error) {
	return browser.AwaitWithin(c.ctx, c.pc.Call(method, args...))
}

func (c *peerConnection) hear(description string) error {
	sdp, candidates := split(description)
	if !c.described {
		kind := "offer"
		if c.offering {
			kind = "answer"
		}
		if _, err := c.await("setRemoteDescription", map[string]any{"type": kind, "sdp": sdp}); err != nil {
			return err
		}
		c.described = true
	}
	for _, candidate := range c.trickle.news(candidates) {
		_, _ = c.await("addIceCandidate", map[string]any{"candidate": candidate, "sdpMLineIndex": 0}) // One bad address does not spoil the rest.
	}
	return nil
}

func (c *peerConnection) open(ctx context.Context, describe func(string)) (relayed bool, err error) {
	create := "createAnswer"
	if c.offering {
		create = "createOffer"
	}
	ours, err := c.await(create)
	if err != nil {
		return false, err
	}
	describe(ours.Get("sdp").String())
	c.listeners.Add(c.pc, "icecandidate", func(event js.Value) {
		if found := event.Get("candidate"); found.Truthy() {
			switch line := found.Get("candidate").String(); {
			case line == "", strings.Contains(line, " tcptype "):
			case strings.Contains(line, " typ relay"): // A browser takes the first route that works.
				time.AfterFunc(headStart, func() { c.trickle.offer(line, describe) })
			default:
				c.trickle.offer(line, describe)
			}
		}
	})
	if _, err := c.await("setLocalDescription", ours); err != nil {
		return false, err
	}
	for range lanes {
		select {
		case <-c.opened:
		case <-ctx.Done():
			return false, context.Cause(ctx)
		}
	}
	c.heard = time.Now()
	return c.relayed(), nil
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

func (c *peerConnection) isOpen(lane link.Lane) bool {
	return c.channels[lane].Get("readyState").String() == "open"
}

func (c *peerConnection) send(lane link.Lane, message []byte) {
	_ = browser.Try(func() { c.channels[lane].Call("send", browser.Array(message)) }) // It throws on a broken connection, which Run reports.
}

func (c *peerConnection) backlog(lane link.Lane) int {
	return c.channels[lane].Get("bufferedAmount").Int()
}

func (c *peerConnection) read(lane link.Lane) ([]byte, time.Time, error) {
	return c.inboxes[lane].take(c.ctx)
}

func (c *peerConnection) quiet() time.Duration { return time.Since(c.heard) }

func (c *peerConnection) close() {
	c.listeners.Remove()
	c.pc.Call("close")
}
