package web

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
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
	chosen    netip.Addr // by the player, from among addresses
}

// Close leaves the room, and only then stops the server, which may carry the goodbye.
func (v *visit) Close() error {
	defer v.running.Wait()
	defer v.stop()
	return v.Link.Close()
}

// serve starts to serve the page, and to signal for it, until ctx ends.
func (v *visit) serve(ctx context.Context) {
	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(v.config.Listen, usualAddress))
	if err != nil && v.config.Listen == "" {
		ln, err = new(net.ListenConfig).Listen(ctx, "tcp", ":0")
	}
	if err != nil {
		v.failure = lang.Errorf("cannot serve the page (%w): check that the firewall lets Shoal listen", err)
		return
	}
	v.listener = netip.MustParseAddrPort(ln.Addr().String())
	v.running.Go(func() { _ = server.Serve(ctx, ln, server.Config{Page: v.files, InGame: true}) }) // Only a relay can fail to start.
	inside := v.listener
	if inside.Addr().IsUnspecified() {
		inside = netip.AddrPortFrom(loopback, inside.Port())
	}
	v.MeetAt(inside.String())
}

// reachableAt returns the addresses at which others may reach the listener: the
// best first, or else from the chosen one on.
func (v *visit) reachableAt() []netip.Addr {
	if at := v.listener.Addr(); at.IsValid() && !at.IsUnspecified() {
		return []netip.Addr{at}
	}
	if time.Since(v.listed) >= listEvery {
		v.addresses, v.listed = v.config.Addresses(), time.Now()
	}
	if len(v.addresses) == 0 {
		return []netip.Addr{loopback}
	}
	first := max(0, slices.Index(v.addresses, v.chosen))
	return slices.Concat(v.addresses[first:], v.addresses[:first])
}

func (v *visit) nextAddress() {
	own := v.reachableAt()
	v.chosen = own[1%len(own)]
}

// advertise tells the room where this game serves, or would if the one that serves now left.
func (v *visit) advertise() {
	switch best := v.reachableAt()[0]; {
	case v.listener.IsValid():
		v.Advertise(link.Listener{Address: netip.AddrPortFrom(best, v.listener.Port()), Open: true})
	case v.failure == nil:
		v.Advertise(link.Listener{Address: netip.AddrPortFrom(best, usualPort)})
	default:
		v.Advertise(link.Listener{})
	}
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
