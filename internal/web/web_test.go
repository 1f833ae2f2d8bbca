package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"shoal/internal/share"
	"shoal/net/invite"
	"shoal/net/link"
)

type room struct {
	link.Link
	code  *atomic.Pointer[invite.Code]
	meets chan string
}

func (r room) Code() string          { return r.code.Load().String() }
func (room) Advertise(link.Listener) {}
func (room) Reach() link.Reach       { return link.Reach{} }
func (room) Close() error            { return nil }

func (r room) MeetAt(server string) { r.meets <- server }

type page struct {
	http.Handler
	compiled chan struct{}
	failure  error
}

func (p page) Prepare() <-chan struct{} { return p.compiled }
func (p page) Status() (float64, error) { return 0.5, p.failure }

// enter opens a room with a new sharer, and returns the way to leave.
func enter(t *testing.T, c Config, code invite.Code) (*Sharer, room, func() error) {
	t.Helper()
	c.Addresses = func() []netip.Addr { return nil }
	s, err := New(c)
	if err != nil {
		t.Fatal(err)
	}
	r := room{code: new(atomic.Pointer[invite.Code]), meets: make(chan string, 1)}
	r.code.Store(&code)
	l, _ := s.Dial(func(context.Context, link.Call) (link.Link, error) { return r, nil })(t.Context(), link.Call{})
	t.Cleanup(func() { _ = l.Close() })
	return s, r, l.Close
}

func await(t *testing.T, s *Sharer, done func(share.Link) bool) share.Link {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(s.Link()); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the link is still %+v", s.Link())
		}
	}
	return s.Link()
}

func hasURL(l share.Link) bool { return l.URL != "" }

func answers(address string) bool {
	c, err := net.Dial("tcp", address)
	return err == nil && c.Close() == nil
}

func TestThePageIsServedUnderTheCurrentCodeUntilThePlayerLeavesTheRoom(t *testing.T) {
	p, code := page{Handler: http.NotFoundHandler(), compiled: make(chan struct{})}, invite.New("")
	s, r, leave := enter(t, Config{Listen: "127.0.0.1:0", Page: p}, code)
	address := <-r.meets
	if l := await(t, s, func(l share.Link) bool { return l.Preparing }); l.Progress != 0.5 || l.URL != "" {
		t.Errorf("while it is compiled, the link is %+v", l)
	}
	close(p.compiled)
	if l := await(t, s, hasURL); l != (share.Link{URL: "http://" + address + "/#" + code.String(), Local: true}) || !answers(address) {
		t.Errorf("the link is %+v", l)
	}
	moved := invite.New("")
	r.code.Store(&moved)
	await(t, s, func(l share.Link) bool { return l.URL == "http://"+address+"/#"+moved.String() })
	_ = leave()
	if s.Link() != (share.Link{}) || answers(address) {
		t.Errorf("after leaving, the link is %+v, or its port is open", s.Link())
	}
}

func TestADesktopCanMeetWhereThereIsNoPage(t *testing.T) {
	p, told := page{compiled: make(chan struct{}), failure: errors.New("no Go")}, make(chan string, 1)
	close(p.compiled)
	s, r, _ := enter(t, Config{Listen: "127.0.0.1:0", Page: p, Trouble: func(text string) { told <- text }}, invite.New(""))
	if text := <-told; text != "no Go" || !errors.Is(s.Link().Failure, p.failure) || !answers(<-r.meets) {
		t.Errorf("told %q, with the link %+v", text, s.Link())
	}
}

func TestARoomAtAServerHasItsLinkAndOpensNoPort(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	code := invite.New("")
	s, r, _ := enter(t, Config{}, code.At(server.Listener.Addr().String()))
	if l := await(t, s, hasURL); l != (share.Link{URL: server.URL + "/#" + code.String(), CanServe: true}) || len(r.meets) > 0 {
		t.Errorf("the link is %+v", l)
	}
}

func TestATakenPortIsRefusedAtTheStart(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	if _, err := New(Config{Listen: server.Listener.Addr().String()}); err == nil || !strings.Contains(err.Error(), "--web") {
		t.Errorf("got %v", err)
	}
}

// listening returns a visit that serves a compiled page on every address, with no socket.
func listening(own *[]netip.Addr) *visit {
	r, p := room{code: new(atomic.Pointer[invite.Code])}, page{compiled: make(chan struct{})}
	r.code.Store(new(invite.New("")))
	close(p.compiled)
	return &visit{Link: r, listener: netip.MustParseAddrPort("[::]:7274"), config: Config{Page: p, Addresses: func() []netip.Addr { return *own }}}
}

func TestTheLinkNamesTheBestAddressAndFollowsAChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		own := []netip.Addr{netip.MustParseAddr("192.168.1.5"), netip.MustParseAddr("100.64.0.7")}
		v := listening(&own)
		l := v.link()
		if got := l.Addresses; got[0].String() != "192.168.1.5:7274" || got[1].String() != "100.64.0.7:7274" || got[2].IsValid() {
			t.Errorf("it offers %v", got)
		}
		own = []netip.Addr{netip.MustParseAddr("10.0.0.2")}
		time.Sleep(listEvery)
		if later := v.link(); !strings.HasPrefix(l.URL, "http://192.168.1.5:7274/#") || !strings.HasPrefix(later.URL, "http://10.0.0.2:7274/#") {
			t.Errorf("the link was %s, and is %s", l.URL, later.URL)
		}
	})
}

func TestThePlayerCanStepThroughEveryAddress(t *testing.T) {
	var own []netip.Addr
	for i := range byte(share.MaxAddresses + 2) {
		own = append(own, netip.AddrFrom4([4]byte{10, 0, i, 1}))
	}
	v := listening(&own)
	for _, want := range append(own[1:], own[0]) {
		if v.nextAddress(); !strings.HasPrefix(v.link().URL, "http://"+want.String()+":7274/#") {
			t.Errorf("the link is %s, and should name %s", v.link().URL, want)
		}
	}
}
