package web

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"shoal/internal/lang"
	"shoal/internal/share"
	"shoal/net/invite"
	"shoal/net/link"
	"shoal/net/server"
)

// listEvery is how often this machine's addresses are listed, since it may have changed networks.
const listEvery = 2 * time.Second

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// A visit is the link to one room, and the server that this game may run for it.
type visit struct {
	link.Link
	config  Config
	files   http.Handler
	stop    context.CancelFunc
	running sync.WaitGroup

	listener  netip.AddrPort // zero until it serves
	failure   error          // why it could not listen
	addresses []netip.Addr
	listed    time.Time
}

// Close leaves the room, and only then stops the server, which may carry the goodbye.
func (v *visit) Close() error {
	defer v.running.Wait()
	defer v.stop()
	return v.Link.Close()
}

// serve starts to serve the page, and to signal for it, until ctx ends.
func (v *visit) serve(ctx context.Context) {
	if v.listener.IsValid() {
		return
	}
	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(v.config.Listen, usualAddress))
	if err != nil && v.config.Listen == "" {
		ln, err = new(net.ListenConfig).Listen(ctx, "tcp", ":0")
	}
	if err != nil {
		v.failure = lang.Errorf("cannot serve the page (%w): check that the firewall lets Shoal listen", err)
		return
	}
	v.listener = netip.MustParseAddrPort(ln.Addr().String())
	v.running.Go(func() { _ = server.Serve(ctx, ln, server.Config{Page: v.files}) }) // Only a relay can fail to start.
	inside := v.listener
	if inside.Addr().IsUnspecified() {
		inside = netip.AddrPortFrom(loopback, inside.Port())
	}
	v.MeetAt(inside.String())
}

// reachableAt returns the addresses at which others may reach the listener, the best first.
func (v *visit) reachableAt() []netip.Addr {
	if !v.listener.Addr().IsUnspecified() {
		return []netip.Addr{v.listener.Addr()}
	}
	if time.Since(v.listed) >= listEvery {
		v.addresses, v.listed = v.config.Addresses(), time.Now()
	}
	if len(v.addresses) == 0 {
		return []netip.Addr{loopback}
	}
	return v.addresses
}

// link returns the room's link as things stand.
func (v *visit) link() (l share.Link) {
	code, _ := invite.Parse(v.Code()) // A link's own code is always valid.
	if !v.listener.IsValid() {
		return share.Link{URL: code.ServerLink(), CanServe: true, Failure: v.failure}
	}
	own := v.reachableAt()
	for i, address := range own[:min(len(own), share.MaxAddresses)] {
		if !address.IsLoopback() {
			l.Addresses[i] = netip.AddrPortFrom(address, v.listener.Port())
		}
	}
	select {
	case <-v.config.Page.Prepare():
	default:
		l.Progress, _ = v.config.Page.Status()
		l.Local, l.Preparing = true, true
		return l
	}
	// A desktop can meet here even if there is no page, so the server stays.
	if _, l.Failure = v.config.Page.Status(); l.Failure == nil {
		// The link names this machine, even in a room that has a server: the phone may have no internet.
		l.URL, l.Local = code.At(netip.AddrPortFrom(own[0], v.listener.Port()).String()).ServerLink(), true
	}
	return l
}
