// Package web gives a desktop's room a link. The page behind it comes from the
// room's shoal serve, or, once the player asks, from a small one inside this game
// that lasts as long as the room.
package web

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"shoal/internal/lang"
	"shoal/internal/share"
	"shoal/net/link"
)

// usualAddress is tried before any free port. A browser keeps a player for each
// address and port, so the same port brings back the same fish on another evening.
const (
	usualPort    = 7274
	usualAddress = ":7274"
)

// updateEvery is how soon the link follows the room's code and the player's wishes.
const updateEvery = 200 * time.Millisecond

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
	Trouble   func(string)        // told why the page cannot be served
}

// A Sharer is the [share.Source] of a desktop. Any goroutine may use it.
type Sharer struct {
	config Config

	mu    sync.Mutex
	link  share.Link
	asked bool // to serve, since the last update
}

// New fails if c.Listen cannot be listened on.
func New(c Config) (*Sharer, error) {
	if c.Listen != "" {
		ln, err := new(net.ListenConfig).Listen(context.Background(), "tcp", c.Listen)
		if err != nil {
			return nil, lang.Errorf("cannot serve the page on %q (%w): give --web a free address, such as %s", c.Listen, err, usualAddress)
		}
		_ = ln.Close()
	}
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	return &Sharer{config: c}, nil
}

// Link returns the link to the room that the player is in.
func (s *Sharer) Link() share.Link {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.link
}

// Serve asks for the page to be served from this machine, or at its next address.
func (s *Sharer) Serve() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asked = s.link != share.Link{}
}

// Dial returns dial, with a link for each room that it reaches.
func (s *Sharer) Dial(dial link.Dial) link.Dial {
	return func(ctx context.Context, call link.Call) (link.Link, error) {
		room, err := dial(ctx, call)
		if err != nil {
			return nil, err
		}
		files := &storageKeys{page: s.config.Page, identity: call.Key, room: room, roomKeys: map[string][32]byte{}}
		v := &visit{Link: room, config: s.config, files: files}
		ctx, v.stop = context.WithCancel(context.WithoutCancel(ctx))
		v.running.Go(func() { s.follow(ctx, v) })
		return v, nil
	}
}

// follow keeps the link up to date for as long as the player is in a room.
func (s *Sharer) follow(ctx context.Context, v *visit) {
	defer s.publish(share.Link{})
	asked := s.config.Listen != ""
	for tick := time.Tick(updateEvery); ctx.Err() == nil; {
		switch {
		case !v.listener.IsValid() && (asked || v.Reach().TakeOver):
			v.serve(ctx)
		case asked:
			v.nextAddress()
		}
		v.advertise()
		asked = s.publish(v.link())
		select {
		case <-tick:
		case <-ctx.Done():
		}
	}
}

// publish replaces the link, and reports whether the player has asked for the page to be served.
func (s *Sharer) publish(l share.Link) (asked bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.URL != "" && l.URL != s.link.URL {
		s.config.Log.Info("web", "url", l.URL)
	}
	if l.Failure != nil && s.link.Failure == nil {
		s.config.Trouble(l.Failure.Error())
	}
	s.link, asked, s.asked = l, s.asked, false
	return asked
}
