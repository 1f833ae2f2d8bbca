package server

import (
	"context"
	"errors"
	"net"
	"time"
)

// A limitedListener turns away a client with too many connections, and
// closes the rest when its context ends.
type limitedListener struct {
	net.Listener
	ctx     context.Context
	clients *accounts
	holds   resource
	proxied bool          // every connection is a proxy's, so none is counted
	idle    time.Duration // if not zero, how long a connection may say nothing
}

func (g *limitedListener) Accept() (net.Conn, error) {
	for {
		c, err := g.Listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		if err != nil { // Out of descriptors, most likely, and that passes.
			time.Sleep(50 * time.Millisecond)
			continue
		}
		release, ok := func() {}, true
		if !g.proxied {
			release, ok = g.clients.take(g.clients.account(clientOf(addrPort(c.RemoteAddr()).Addr())), g.holds)
		}
		if !ok {
			_ = c.Close()
			continue
		}
		return &limitedConn{c, g.idle, release, context.AfterFunc(g.ctx, func() { _ = c.Close() })}, nil
	}
}

// A limitedConn has deadlines, so that no client can keep the server waiting.
type limitedConn struct {
	net.Conn
	idle    time.Duration
	release func()
	unwatch func() bool
}

func (c *limitedConn) Read(p []byte) (int, error) {
	if c.idle > 0 {
		_ = c.SetReadDeadline(time.Now().Add(c.idle))
	}
	return c.Conn.Read(p)
}

func (c *limitedConn) Write(p []byte) (int, error) {
	_ = c.SetWriteDeadline(time.Now().Add(writeTimeout))
	n, err := c.Conn.Write(p)
	if err != nil {
		_ = c.Conn.Close() // Half a frame may have gone, so nothing can follow it.
	}
	return n, err
}

func (c *limitedConn) Close() error {
	c.unwatch()
	c.release()
	return c.Conn.Close()
}
