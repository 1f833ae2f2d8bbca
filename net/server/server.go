// Package server is shoal serve: a place where players meet.
//
// It passes sealed envelopes between those who name the same topic, and, given
// a public address, is also a STUN and TURN server. It runs no game, stores
// nothing, and can read none of what it carries. Anybody may use it, so all that
// a client can make it hold or do is counted against that client's address.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"time"
)

// Config says where a server listens and what it offers.
type Config struct {
	// Listen is the TCP address for signaling and /healthz, such as ":7273".
	Listen string
	// PublicIP is the address at which the internet reaches this machine. If it
	// is set, the server is also STUN and TURN on port 3478, by UDP and TCP.
	PublicIP netip.Addr
	// BehindProxy says that only a proxy can reach Listen, and that it puts each
	// client's address last in X-Forwarded-For.
	BehindProxy bool
	// Page, if not nil, answers every request that is not for signaling or /healthz.
	Page http.Handler
	// Listening, if not nil, is told the signaling address once every port is open.
	Listening func(net.Addr)
}

// Run serves until ctx ends, then closes every connection and returns nil. It
// returns an error if it cannot start.
func Run(ctx context.Context, cfg Config) error {
	return run(ctx, cfg, standardLimits, turnPort)
}

func run(ctx context.Context, cfg Config, lim limits, turnPort uint16) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", cfg.Listen)
	if err != nil {
		return fmt.Errorf("cannot listen on %q (%w): give --listen a free address, such as :7274", cfg.Listen, err)
	}
	defer func() { _ = ln.Close() }()

	clients := newLedger(lim)
	key := new(secret)
	rand.Read(key[:])
	board := &switchboard{clients: clients, secret: key, behindProxy: cfg.BehindProxy, page: cfg.Page, topics: map[roomID][]*mailbox{}}
	if cfg.PublicIP.IsValid() {
		if board.relay, err = startRelay(ctx, netip.AddrPortFrom(cfg.PublicIP.Unmap(), turnPort), clients, key); err != nil {
			return err
		}
		defer board.relay.close()
	}

	routes := http.NewServeMux()
	routes.Handle("GET /", board)
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	web := &http.Server{
		Handler:        routes,
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    writeTimeout, // also bounds an idle connection; a WebSocket is free of it
		MaxHeaderBytes: 8 << 10,
		ErrorLog:       log.New(io.Discard, "", 0), // Its lines would name clients.
	}
	if cfg.Listening != nil {
		cfg.Listening(ln.Addr())
	}
	defer context.AfterFunc(ctx, func() { _ = ln.Close() })()
	err = web.Serve(&gate{Listener: ln, ctx: ctx, clients: clients, holds: webSockets, open: cfg.BehindProxy})

	stop() // The gate closes each connection, so neither wait is long.
	_ = web.Shutdown(context.WithoutCancel(ctx))
	board.serving.Wait()
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// writeTimeout is how long a client may leave the server waiting.
const writeTimeout = 10 * time.Second
