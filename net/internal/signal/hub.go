// Package signal carries small sealed messages between the players of one room
// before they have a connection of their own.
//
// A Hub seals each message once and sends it down every path that it has: LAN
// broadcast, a shoal serve, MQTT brokers and Nostr relays. No path is required
// and none waits for another, because each reads the outbox at its own pace.
// A message may be lost or reordered, but is heard once, and only by holders of
// the key. docs/dev/signaling.md gives the bytes.
package signal

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"shoal/net/internal/recent"
)

// MaxMessage is the size of the largest message that a Hub sends.
const MaxMessage = 8 << 10

// maxUnread holds the offers and candidates of a whole room that joins at once.
const maxUnread = 1024

// maxSeen is several times what a full room says while it forms.
const maxSeen = 8192

// lookEvery is how often the machine's addresses are listed. No way of being
// told about a change works on every system.
const lookEvery = 500 * time.Millisecond

// ErrLoopbackOnly is the Err of a LAN path that is Up, but reaches only other
// copies on this machine.
var ErrLoopbackOnly = errors.New("this machine is on no network")

// A PathState says how one path is doing. A path that is not Up and has no Err
// is still making its first attempt.
type PathState struct {
	Name string // "LAN", or a kind and a host, as in "MQTT example.org:8081"; never a secret
	Up   bool
	Err  error // why it is down; or ErrLoopbackOnly or a BlockedError, on a LAN path that is Up
}

// Answered reports whether a path is down although its service was reached, so
// that Err is a cause worth telling.
func (s PathState) Answered() bool {
	return s.Err != nil && (errors.Is(s.Err, errClosedPort) || !errors.Is(s.Err, ErrUnreachable) && !errors.Is(s.Err, errSilent))
}

// A BlockedError is the Err of a LAN path whose datagrams this machine's own
// system stops. It says what to press.
type BlockedError struct{ Advice error }

func (e BlockedError) Error() string { return e.Advice.Error() }
func (e BlockedError) Unwrap() error { return e.Advice }

// An ICEServer is a STUN or TURN server that a shoal serve offers.
type ICEServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitempty"`
	Credential string   `json:"credential,omitempty"`
}

// A Hub is one player's end of a room's signaling. It is safe for concurrent use.
type Hub struct {
	sealer    *sealer
	outbox    outbox
	topic     [16]byte
	heard     chan []byte
	datagrams chan []byte
	secret    string // from which each server makes our Address
	changed   chan struct{}
	moved     chan struct{}
	ctx       context.Context
	stop      context.CancelFunc
	running   sync.WaitGroup

	mu    sync.Mutex
	seen  recent.Set[nonce]
	paths []*path
}

// Open starts every path that cfg names, and returns without waiting for any.
// An address that Validate would refuse becomes a path that stays down.
func Open(cfg Config, topic [16]byte, key [32]byte) *Hub {
	return open(cfg.transports(topic), networkState, topic, key)
}

func open(transports []transport, networkState func() string, topic [16]byte, key [32]byte) *Hub {
	ctx, stop := context.WithCancel(context.Background())
	h := &Hub{
		sealer:    newSealer(topic, key),
		heard:     make(chan []byte, maxUnread),
		datagrams: make(chan []byte, maxUnread),
		secret:    rand.Text(),
		changed:   make(chan struct{}, 1),
		topic:     topic,
		moved:     make(chan struct{}, 1),
		ctx:       ctx,
		stop:      stop,
		seen:      recent.Set[nonce]{Keep: maxSeen},
	}
	for _, c := range transports {
		h.start(c, c.name != "LAN")
	}
	h.running.Go(func() { h.watch(networkState) })
	return h
}

// watch notices each change of networkState, until the Hub closes.
func (h *Hub) watch(networkState func() string) {
	for known := networkState(); ; {
		select {
		case <-time.After(lookEvery):
		case <-h.ctx.Done():
			return
		}
		if now := networkState(); now != known {
			known = now
			h.Doubt()
			wake(h.moved)
		}
	}
}

// AddServer gives the Hub a path to one more shoal serve.
func (h *Hub) AddServer(address string) {
	h.start(endpoint{&shoalServe, address}.transport(h.topic), !strings.HasPrefix(address, "127."))
}

// start runs a path until the Hub closes.
func (h *Hub) start(c transport, remote bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		return
	}
	p := &path{hub: h, remote: remote, pace: rate.NewLimiter(rate.Inf, 0), state: PathState{Name: c.name}, queued: make(chan struct{}, 1), moved: make(chan struct{}, 1), allDown: make(chan struct{}, 1)}
	p.unsent = make(chan []byte, maxUnsent)
	h.paths = append(h.paths, p)
	h.running.Go(func() { c.run(h.ctx, p) })
}

func (h *Hub) eachPath(f func(*path)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, p := range h.paths {
		f(p)
	}
}

// Send seals a message and queues it for every path. It never blocks. A path
// that is down sends it if it comes up within a few seconds. A message longer
// than MaxMessage is dropped.
func (h *Hub) Send(plain []byte) {
	if len(plain) > MaxMessage {
		return
	}
	h.outbox.add(h.sealer.seal(plain), time.Now())
	h.eachPath(func(p *path) { wake(p.queued) })
}

// Heard delivers what others sent. It is never closed. While it is full, new
// messages are lost.
func (h *Hub) Heard() <-chan []byte { return h.heard }

// Changed signals that Paths or ICE has a new answer. It serves one reader.
func (h *Hub) Changed() <-chan struct{} { return h.changed }

// Moved signals that this machine's addresses have changed. It serves one reader.
func (h *Hub) Moved() <-chan struct{} { return h.moved }

// Doubt has every path checked at once and with a short timeout, as after a
// change of address. It is for when something suggests that the network has changed.
func (h *Hub) Doubt() { h.eachPath(func(p *path) { wake(p.moved) }) }

// Paths returns the state of each path: LAN, server, MQTT, Nostr, then those added.
func (h *Hub) Paths() (states []PathState) {
	h.eachPath(func(p *path) { states = append(states, p.state) })
	return states
}

// ICE returns what the servers last offered, unchecked. An offer is there before its
// server's path is Up, and is kept while that path is down.
func (h *Hub) ICE() (servers []ICEServer) {
	h.eachPath(func(p *path) { servers = append(servers, p.welcome.ICE...) })
	return servers
}

// Close gives the paths that are up a moment to send what is queued, and
// returns when every goroutine has ended.
func (h *Hub) Close() {
	h.mu.Lock() // so that no path starts from now on
	h.stop()
	h.mu.Unlock()
	h.running.Wait()
}

// A transport is one way of moving envelopes. Its run lasts as long as the context.
type transport struct {
	name string
	run  func(context.Context, *path)
}

// A path is a transport's handle on its Hub.
type path struct {
	hub     *Hub
	remote  bool          // neither the LAN, nor a server that this machine runs
	pace    *rate.Limiter // of what is published
	queued  chan struct{} // the outbox has grown
	moved   chan struct{} // this machine's addresses have changed
	unsent  chan []byte   // datagrams
	allDown chan struct{} // the last service that was up has failed

	// Behind the hub's lock.
	state   PathState
	welcome Welcome // a server's latest
}

// hear takes whatever came off the network. It does not keep envelope.
func (p *path) hear(envelope []byte) {
	h := p.hub
	plain, n, ok := h.sealer.open(envelope)
	if !ok {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	// One that finds no room is left unseen, so that a slower path's copy may still get through.
	if !h.seen.Has(n) && offer(h.heard, plain) {
		h.seen.Add(n)
	}
}

// report sets the path's state, and returns whether it was up.
func (p *path) report(up bool, err error) (wasUp bool) {
	h := p.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	state := &p.state
	if state.Up != up || (state.Err == nil) != (err == nil) {
		wake(h.changed)
	}
	wasUp, state.Up, state.Err = state.Up, up, err
	return wasUp
}

// anyServiceUp reports whether a path shows that the network works.
func (h *Hub) anyServiceUp() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.ContainsFunc(h.paths, func(p *path) bool { return p.state.Up && p.remote })
}

func (p *path) setWelcome(w Welcome) {
	h := p.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	p.welcome = w
	wake(h.changed)
}

// slowDown holds a path to the pace that public services allow.
func (p *path) slowDown() { p.pace = rate.NewLimiter(publicPace, publicBurst) }

// wake leaves a token in a channel of capacity one, unless one is there.
func wake(c chan<- struct{}) { offer(c, struct{}{}) }

// offer sends on a channel, unless it is full.
func offer[T any](c chan<- T, value T) (sent bool) {
	select {
	case c <- value:
		return true
	default:
		return false
	}
}
