// Package server is shoal serve: a place where players meet.
//
// It passes sealed envelopes and datagrams between those who name the same topic, and,
// given a public address, is also a STUN and TURN server. It runs no game, stores
// nothing, and can read none of what it carries. Anybody may use it, so all that
// a client can make it hold or do is counted against that client's address.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"time"
)

// Config says what a server offers.
type Config struct {
	// PublicIP is the address at which the internet reaches this machine. If it
	// is set, the server is also STUN and TURN on port 3478, by UDP and TCP.
	PublicIP netip.Addr
	// BehindProxy says that only a proxy can reach the listener, and that it puts each
	// client's address last in X-Forwarded-For.
	BehindProxy bool
	// Page, if not nil, answers every request that is not for signaling or /healthz.
	Page http.Handler
	// InGame says that the server runs inside a player's game. Clients log its route as forwarded, not as a relay.
	InGame bool
}

// Serve serves signaling, the page and /healthz on ln until ctx ends, then closes
// ln and every connection, and returns nil. It returns an error if it cannot start.
func Serve(ctx context.Context, ln net.Listener, cfg Config) error {
	return serve(ctx, ln, cfg, standardLimits, turnPort)
}

func serve(ctx context.Context, ln net.Listener, cfg Config, lim limits, turnPort uint16) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer func() { _ = ln.Close() }()

	clients := newAccounts(lim)
	key := new(secret)
	rand.Read(key[:])
	handler := &signaling{Config: cfg, clients: clients, secret: key, rooms: newRooms(lim.roomSize)}
	if cfg.PublicIP.IsValid() {
		if handler.relay, err = startRelay(ctx, netip.AddrPortFrom(cfg.PublicIP.Unmap(), turnPort), clients, key); err != nil {
			return err
		}
		defer handler.relay.close()
	}

	routes := http.NewServeMux()
	routes.Handle("GET /", handler)
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	web := &http.Server{
		Handler:        routes,
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    writeTimeout, // also bounds an idle connection; a WebSocket is free of it
		MaxHeaderBytes: 8 << 10,
		ErrorLog:       log.New(io.Discard, "", 0), // Its lines would name clients.
	}
	defer context.AfterFunc(ctx, func() { _ = ln.Close() })()
	err = web.Serve(&limitedListener{Listener: ln, ctx: ctx, clients: clients, holds: webSockets, proxied: cfg.BehindProxy})

	stop() // The listener closes each connection, so neither wait is long.
	_ = web.Shutdown(context.WithoutCancel(ctx))
	handler.serving.Wait()
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// writeTimeout is how long a client may leave the server waiting.
const writeTimeout = 10 * time.Second
