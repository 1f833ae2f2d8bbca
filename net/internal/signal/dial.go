package signal

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// errUnreachable is in the Err of a path whose service could not be reached at
// all, as opposed to one that answered and then failed.
var errUnreachable = errors.New("cannot be reached")

// redialEvery is how soon an unanswered TCP attempt gets company. The system's
// own retries thin out, and would miss the return of a line by many seconds.
const redialEvery = 2 * time.Second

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
			if o.err != nil {
				return nil, fmt.Errorf("%w (%w)", errUnreachable, o.err)
			}
			return o.conn, nil
		case <-time.After(redialEvery):
		}
	}
}

// A socket is the part of a conn that is the same for every WebSocket service.
type socket struct{ ws *websocket.Conn }

func (s socket) ping(ctx context.Context) error { return s.ws.Ping(ctx) }
func (s socket) close()                         { _ = s.ws.CloseNow() }

// dialSocket opens a WebSocket, and returns the header of the service's answer.
// Its errors leave out the URL, which may hold a topic or a password.
func dialSocket(ctx context.Context, u *url.URL, subprotocols ...string) (socket, http.Header, error) {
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
		return socket{ws}, answer.Header, nil
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	switch {
	case answer != nil && answer.StatusCode != http.StatusSwitchingProtocols:
		err = fmt.Errorf("it answered %d %s", answer.StatusCode, http.StatusText(answer.StatusCode))
	case !reached.Load() && !errors.Is(err, errUnreachable):
		err = errUnreachable
	}
	return socket{}, nil, err
}
