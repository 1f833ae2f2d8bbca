//go:build !js

package signal

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/coder/websocket"

	"shoal/internal/lang"
)

// errWindowsRefused is WSAECONNREFUSED, which Go does not take for ECONNREFUSED.
const errWindowsRefused = syscall.Errno(10061)

// dialTCP returns the outcome of the first attempt to finish. Earlier attempts
// are left running, since they may only be slow.
func dialTCP(ctx context.Context, address string) (net.Conn, error) {
	type outcome struct {
		conn net.Conn
		err  error
	}
	first := make(chan outcome)
	var attempts sync.WaitGroup
	defer attempts.Wait()
	decided := make(chan struct{})
	defer close(decided)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for {
		attempts.Go(func() {
			c, err := new(net.Dialer).DialContext(ctx, "tcp", address)
			select {
			case first <- outcome{c, err}:
			case <-decided:
				if err == nil {
					_ = c.Close()
				}
			}
		})
		select {
		case o := <-first:
			if errors.Is(o.err, syscall.ECONNREFUSED) || errors.Is(o.err, errWindowsRefused) {
				return nil, lang.Errorf("it %w (%w)", ErrUnreachable, errClosedPort)
			}
			if lookup, ok := errors.AsType[*net.DNSError](o.err); ok && lookup.IsNotFound {
				return nil, lang.Errorf("%w (no such host)", ErrUnreachable)
			}
			if o.err != nil {
				return nil, lang.Errorf("%w (%w)", ErrUnreachable, o.err)
			}
			return o.conn, nil
		case <-time.After(redialEvery):
		}
	}
}

// dialStream opens a TCP connection, perhaps with TLS.
func dialStream(ctx context.Context, host, port string, secure bool) (stream, error) {
	c, err := dialTCP(ctx, net.JoinHostPort(host, port))
	if err != nil {
		return nil, err
	}
	if secure {
		return tcpStream{tls.Client(c, &tls.Config{ServerName: host}), c}, nil
	}
	return tcpStream{c, c}, nil
}

// A tcpStream closes from below, since TLS would wait up to 5 s to write its farewell.
type tcpStream struct {
	io.ReadWriter
	tcp net.Conn
}

func (s tcpStream) close() { _ = s.tcp.Close() }

// A socket is a WebSocket.
type socket struct {
	ws          *websocket.Conn
	subprotocol string        // the one that the service chose
	skew        time.Duration // the service's clock less ours
}

func (s *socket) read(ctx context.Context) (data []byte, text bool, err error) {
	kind, data, err := s.ws.Read(ctx)
	return data, kind == websocket.MessageText, err
}

func (s *socket) writeBinary(ctx context.Context, data []byte) error {
	return s.ws.Write(ctx, websocket.MessageBinary, data)
}

func (s *socket) writeText(ctx context.Context, data []byte) error {
	return s.ws.Write(ctx, websocket.MessageText, data)
}

func (s *socket) ping(ctx context.Context) error { return s.ws.Ping(ctx) }
func (s *socket) close()                         { _ = s.ws.CloseNow() }

// dialSocket opens a WebSocket. Its errors leave out the URL, which may hold a
// topic or a password.
func dialSocket(ctx context.Context, u *url.URL, subprotocols ...string) (*socket, error) {
	var reached atomic.Bool
	transport := &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		MaxResponseHeaderBytes: 64 << 10,
		DialContext: func(_ context.Context, _, address string) (net.Conn, error) {
			c, err := dialTCP(ctx, address) // The transport's own context would outlive ours.
			reached.Store(err == nil)
			return c, err
		},
	}
	defer transport.CloseIdleConnections()
	client := &http.Client{
		Transport: transport,
		// A stranger's redirect must not aim us at some other machine.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	//nolint:bodyclose // Dial owns the body.
	ws, answer, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: client, Subprotocols: subprotocols})
	if err == nil {
		ws.SetReadLimit(maxSocketMessage)
		s := &socket{ws: ws, subprotocol: ws.Subprotocol()}
		if theirs, err := http.ParseTime(answer.Header.Get("Date")); err == nil {
			s.skew = time.Until(theirs)
		}
		return s, nil
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	switch {
	case answer != nil && answer.StatusCode != http.StatusSwitchingProtocols:
		err = lang.Errorf("it answered %d %s", answer.StatusCode, http.StatusText(answer.StatusCode))
	case !reached.Load() && !errors.Is(err, ErrUnreachable):
		err = ErrUnreachable
	}
	return nil, err
}
