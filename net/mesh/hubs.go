package mesh

import (
	"context"
	"crypto/ed25519"
	"slices"
	"sync"
	"time"

	"shoal/net/internal/redirect"
	"shoal/net/internal/signal"
	"shoal/net/invite"
	"shoal/net/link"
)

// moveGrace is how long a code that the room has just left goes unanswered. The
// connected players hear of the move from the game in that time, and need no redirect.
const moveGrace = 2 * time.Second

// hubs runs a hub for each of a room's codes. That of the current code carries
// the handshake, and those of former codes only redirect. Its lock is taken last.
type hubs struct {
	ctx     context.Context
	running *sync.WaitGroup
	key     ed25519.PrivateKey
	open    func(invite.Code) hub // may take a moment
	events  hubEvents
	opening sync.Mutex // Each code takes 64 MiB to open.

	mu      sync.Mutex
	code    invite.Code
	codes   link.Codes
	movedAt time.Time
	byCode  map[string]*codeHub
	servers []string // at which every hub also signals
}

// hubEvents is told what happens at the current code, with no lock held.
type hubEvents interface {
	hubOpened()
	hubHeard(message []byte)
	hubChanged()
	hubCarried(datagram []byte) // at any code, since a tunnel stays at the hub where it began
	hubMoved()
	redirected(link.Redirected)
	refusedRedirect()
}

type codeHub struct {
	hub  hub // nil while it is being opened
	stop context.CancelFunc
}

// set opens and closes hubs to match codes. It ignores a current code that cannot be read.
func (h *hubs) set(codes link.Codes) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if codes.Current != h.code.Words() {
		code, err := invite.Parse(codes.Current)
		if err != nil {
			return
		}
		h.code, h.movedAt = code.At(h.code.Server()), time.Now()
	}
	h.codes = codes
	for words, c := range h.byCode {
		if words != codes.Current && !slices.Contains(codes.Former, words) {
			c.stop()
			delete(h.byCode, words)
		}
	}
	h.start(h.code)
	for _, words := range codes.Former {
		if code, err := invite.Parse(words); err == nil {
			h.start(code)
		}
	}
}

// start needs the lock.
func (h *hubs) start(code invite.Code) {
	if h.byCode[code.Words()] != nil {
		return
	}
	ctx, stop := context.WithCancel(h.ctx)
	c := &codeHub{stop: stop}
	h.byCode[code.Words()] = c
	h.running.Go(func() {
		h.opening.Lock()
		opened := h.open(code)
		h.opening.Unlock()
		defer opened.Close()
		h.mu.Lock()
		c.hub = opened
		for _, address := range h.servers {
			opened.AddServer(address)
		}
		h.mu.Unlock()
		h.listen(ctx, opened, code.Words())
	})
}

// listen reads one code's hub until ctx ends. The code may become a former one meanwhile.
func (h *hubs) listen(ctx context.Context, from hub, words string) {
	caller, answerer := redirect.NewCaller(h.key, words), redirect.NewAnswerer(h.key, words)
	send := func(message []byte) {
		if message != nil {
			from.Send(message)
		}
	}
	if codes, _ := h.state(); codes.Current == words {
		h.events.hubOpened()
	} else {
		send(answerer.Notice())
	}
	for {
		select {
		case message := <-from.Heard():
			switch codes, settled := h.state(); {
			case codes.Current == words && redirect.Is(message):
				send(h.follow(caller.Hear(message)))
			case codes.Current == words:
				h.events.hubHeard(message)
			case settled:
				send(answerer.Answer(message, codes))
			}
		case datagram := <-from.Datagrams():
			h.events.hubCarried(datagram)
		case <-from.Changed():
			if codes, settled := h.state(); codes.Current == words {
				h.events.hubChanged()
			} else if settled {
				send(answerer.Notice())
			}
		case <-from.Moved():
			h.events.hubMoved()
		case <-ctx.Done():
			return
		}
	}
}

func (h *hubs) follow(outcome redirect.Outcome) (answer []byte) {
	if outcome.Redirected != nil {
		h.events.redirected(*outcome.Redirected)
	} else if outcome.Refused {
		h.events.refusedRedirect()
	}
	return outcome.Send
}

func (h *hubs) state() (codes link.Codes, settled bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.codes, time.Since(h.movedAt) >= moveGrace
}

// current returns the room's code and its hub, which is nil while it is being opened.
func (h *hubs) current() (invite.Code, hub) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.code, h.byCode[h.code.Words()].hub
}

// with calls f with the current code's hub, unless that is still being opened.
func (h *hubs) with(f func(hub)) {
	if _, current := h.current(); current != nil {
		f(current)
	}
}

// addServer has every hub, now and later, also signal at a shoal serve.
func (h *hubs) addServer(address string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.servers = append(h.servers, address)
	for _, c := range h.byCode {
		if c.hub != nil {
			c.hub.AddServer(address)
		}
	}
}

// addresses returns ours at the servers of the current code.
func (h *hubs) addresses() (ours []signal.Address) {
	h.with(func(current hub) { ours = current.Addresses() })
	return ours
}

// routeTo returns a route to the first of those addresses whose server we share, or nil.
func (h *hubs) routeTo(addresses []byte) (route *signal.Route) {
	h.with(func(current hub) {
		for rest := addresses; route == nil && len(rest) >= addressSize; rest = rest[addressSize:] {
			if r, ok := current.RouteTo(signal.Address(rest)); ok {
				route = &r
			}
		}
	})
	return route
}
