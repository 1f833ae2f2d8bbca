package signal

import (
	"context"
	"net/url"
	"syscall/js"
	"time"

	"shoal/internal/browser"
	"shoal/internal/lang"
)

var (
	errNoTCP   = lang.Errorf("a browser can reach a broker only by ws:// or wss://")
	errHungUp  = lang.Errorf("it hung up")
	errMixed   = lang.Errorf("a page that came by https:// may reach only wss://")
	errResumed = lang.Errorf("this page was asleep, or has changed networks")
)

// A socket is one of the browser's WebSockets. The desktop's library has a client
// for pages too, but it needs net/http, and closes with codes that browsers refuse.
type socket struct {
	ws          js.Value
	subprotocol string        // the one that the service chose
	skew        time.Duration // always zero, since a page is not shown the service's Date header
	openedAt    string        // the page's networkState
	messages    chan socketMessage
	ended       context.Context
	end         context.CancelCauseFunc
	listeners   browser.Listeners
}

type socketMessage struct {
	data []byte
	text bool
}

// dialSocket opens a WebSocket. A browser does not tell a page why one failed.
func dialSocket(ctx context.Context, u *url.URL, subprotocols ...string) (*socket, error) {
	if u.Scheme == "ws" && js.Global().Get("location").Get("protocol").String() == "https:" {
		return nil, errMixed
	}
	var offered []any
	for _, name := range subprotocols {
		offered = append(offered, name)
	}
	s := &socket{openedAt: networkState(), messages: make(chan socketMessage, maxUnread)}
	if browser.Try(func() { s.ws = js.Global().Get("WebSocket").New(u.String(), offered) }) != nil {
		return nil, lang.Errorf("%w (the browser forbids that address)", ErrUnreachable) // What it threw quotes the URL.
	}
	s.ws.Set("binaryType", "arraybuffer")
	s.ended, s.end = context.WithCancelCause(context.Background())
	opened := make(chan struct{})
	s.listeners.Add(s.ws, "open", func(js.Value) { close(opened) })
	s.listeners.Add(s.ws, "close", func(js.Value) { s.end(errHungUp) })
	s.listeners.Add(s.ws, "message", func(event js.Value) {
		data, text := browser.Message(event)
		if len(data) > maxSocketMessage {
			s.end(lang.Errorf("it sent a message that is too long"))
			return
		}
		offer(s.messages, socketMessage{data, text}) // Signaling may be lost.
	})
	select {
	case <-opened:
		s.subprotocol = s.ws.Get("protocol").String()
		return s, nil
	case <-s.ended.Done():
	case <-ctx.Done():
	}
	s.close()
	return nil, ErrUnreachable
}

func (s *socket) read(ctx context.Context) (data []byte, text bool, err error) {
	select {
	case m := <-s.messages:
		return m.data, m.text, nil
	case <-s.ended.Done():
		if len(s.messages) > 0 { // A refusal comes just before the hanging up.
			m := <-s.messages
			return m.data, m.text, nil
		}
		return nil, false, context.Cause(s.ended)
	case <-ctx.Done():
		return nil, false, ctx.Err()
	}
}

func (s *socket) writeBinary(_ context.Context, data []byte) error {
	return s.send(browser.Array(data))
}
func (s *socket) writeText(_ context.Context, data []byte) error {
	return s.send(js.ValueOf(string(data)))
}

func (s *socket) send(data js.Value) error {
	if s.ended.Err() != nil {
		return context.Cause(s.ended)
	}
	s.ws.Call("send", data)
	return nil
}

// ping cannot ask the service, since a page has no way to send a ping. It gives
// up on a socket that has been through what is likely to have cut it.
func (s *socket) ping(context.Context) error {
	if networkState() != s.openedAt {
		return errResumed
	}
	return nil
}

func (s *socket) close() {
	s.end(errHungUp)
	s.listeners.Remove()
	s.ws.Call("close")
}

func dialStream(context.Context, string, string, bool) (stream, error) { return nil, errNoTCP }
