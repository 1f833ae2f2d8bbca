// Package web gives a desktop's room a link. The page behind it comes from the
// room's shoal serve, or, once the player asks, from a small one inside this game
// that lasts as long as the room.
package web

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"shoal/internal/share"
	"shoal/net/invite"
	"shoal/net/link"
	"shoal/net/server"
)

// usualAddress is tried before any free port. A browser keeps a player for each
// address and port, so the same port brings back the same fish on another evening.
const usualAddress = ":7274"

// A Page is what a [site.Handler] does.
type Page interface {
	http.Handler
	Prepare() <-chan struct{}
	Status() (progress float64, failure error)
}

// Config says how the page is served.
type Config struct {
	Listen    string // serve every room's page there, without being asked; may be empty
	Page      Page
	Addresses func() []netip.Addr // this machine's, the best for a phone first
	Log       *slog.Logger        // may be nil
	Trouble   func(string)        // told why the page cannot be served; may be nil
}

// A Sharer is the [share.Source] of a desktop. Any goroutine may use it.
type Sharer struct {
	config Config
	asked  chan struct{}

	mu        sync.Mutex
	link      share.Link
	addresses [share.MaxAddresses]netip.AddrPort
}

// New fails if c.Listen cannot be listened on.
func New(c Config) (*Sharer, error) {
	if c.Listen != "" {
		ln, err := new(net.ListenConfig).Listen(context.Background(), "tcp", c.Listen)
		if err != nil {
			return nil, fmt.Errorf("cannot serve the page on %q (%w): give --web a free address, such as %s", c.Listen, err, usualAddress)
		}
		_ = ln.Close()
	}
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	return &Sharer{config: c, asked: make(chan struct{}, 1)}, nil
}

// Dial returns dial, with a link for each room that it reaches.
func (s *Sharer) Dial(dial link.Dial) link.Dial {
	return func(ctx context.Context, call link.Call) (link.Link, error) {
		return share.During(dial, func(ctx context.Context, room link.Link) { s.share(ctx, room, call.Key) })(ctx, call)
	}
}

// Link returns the link to the room that the player is in.
func (s *Sharer) Link() share.Link {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := s.link
	l.Addresses = s.addresses
	if l.Preparing {
		l.Progress, _ = s.config.Page.Status()
	}
	return l
}

// Serve asks for the page to be served from this machine.
func (s *Sharer) Serve() {
	if s.Link().CanServe {
		select {
		case s.asked <- struct{}{}:
		default:
		}
	}
}

func (s *Sharer) set(l share.Link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.URL != "" && l.URL != s.link.URL {
		s.config.Log.Info("web", "url", l.URL)
	}
	s.link = l
}

// share lasts as long as the player is in a room.
func (s *Sharer) share(ctx context.Context, room link.Link, identity ed25519.PrivateKey) {
	defer s.set(share.Link{})
	code, err := invite.Parse(room.Code())
	if err != nil {
		return
	}
	select {
	case <-s.asked: // for the last room
	default:
	}
	offer := share.Link{CanServe: true}
	if s.config.Listen == "" {
		if page := code.Page(); page != nil {
			offer.URL = code.Link(page)
		}
		s.set(offer)
	} else {
		s.asked <- struct{}{}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.asked:
		}
		if offer.Failure = s.serve(ctx, room, code, withStorageKeys(s.config.Page, identity, room)); offer.Failure != nil {
			s.fail(offer)
		}
	}
}

// serve serves the page, and signals for it, until ctx ends.
func (s *Sharer) serve(ctx context.Context, room link.Link, code invite.Code, files http.Handler) error {
	meeter, ok := room.(link.Meeter)
	if !ok {
		return errors.New("a browser cannot join this room")
	}
	ctx, stop := context.WithCancel(ctx)
	var serving sync.WaitGroup
	defer serving.Wait()
	defer stop()

	ln, err := s.listen(ctx)
	if err != nil {
		return fmt.Errorf("cannot serve the page (%w): check that the firewall lets Shoal listen", err)
	}
	at, failed := netip.MustParseAddrPort(ln.Addr().String()), make(chan error, 1)
	serving.Go(func() { failed <- server.Serve(ctx, ln, server.Config{Page: files}) })
	inside, outside := s.addressesOf(at)
	if err := meeter.MeetAt(ctx, inside.String()); err != nil {
		return err
	}

	serving.Go(func() { s.offerAddresses(ctx, at) })
	s.set(share.Link{Local: true, Preparing: true})
	select {
	case <-ctx.Done():
		return nil
	case <-s.config.Page.Prepare():
	}
	// A desktop can meet here even if there is no page, so the server stays.
	if _, err := s.config.Page.Status(); err != nil {
		s.fail(share.Link{Failure: err})
		return <-failed
	}
	// The link names this machine, even in a room that has a server: the phone may have no internet.
	for look := time.Tick(2 * time.Second); ; _, outside = s.addressesOf(at) {
		page := &url.URL{Scheme: "http", Host: outside.String(), Path: "/"}
		s.set(share.Link{URL: code.At(invite.ServerOf(page)).Link(page), Local: true})
		select {
		case err := <-failed:
			return err
		case <-look: // The laptop may have moved to another network.
		}
	}
}

// offerAddresses keeps the addresses of a listener in the link until ctx ends.
func (s *Sharer) offerAddresses(ctx context.Context, listener netip.AddrPort) {
	offer := func(own []netip.Addr) {
		s.mu.Lock()
		defer s.mu.Unlock()
		clear(s.addresses[:])
		for i, address := range own[:min(len(own), share.MaxAddresses)] {
			s.addresses[i] = netip.AddrPortFrom(address, listener.Port())
		}
	}
	defer offer(nil)
	for ctx.Err() == nil {
		if at := listener.Addr(); at.IsUnspecified() {
			offer(s.config.Addresses())
		} else if !at.IsLoopback() {
			offer([]netip.Addr{at})
		}
		select {
		case <-time.After(2 * time.Second): // A VPN may have come up.
		case <-ctx.Done():
		}
	}
}

func (s *Sharer) fail(l share.Link) {
	s.set(l)
	if s.config.Trouble != nil {
		s.config.Trouble(l.Failure.Error())
	}
}

func (s *Sharer) listen(ctx context.Context) (net.Listener, error) {
	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(s.config.Listen, usualAddress))
	if err != nil && s.config.Listen == "" {
		return new(net.ListenConfig).Listen(ctx, "tcp", ":0")
	}
	return ln, err
}

// addressesOf returns where this machine reaches a listener, and where others do.
func (s *Sharer) addressesOf(listener netip.AddrPort) (inside, outside netip.AddrPort) {
	if !listener.Addr().IsUnspecified() {
		return listener, listener
	}
	inside = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), listener.Port())
	if own := s.config.Addresses(); len(own) > 0 {
		return inside, netip.AddrPortFrom(own[0], listener.Port())
	}
	return inside, inside
}
