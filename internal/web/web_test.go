package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"shoal/internal/share"
	"shoal/net/invite"
	"shoal/net/link"
)

type room struct {
	link.Link
	code  invite.Code
	meets chan string
}

func (r room) Code() string { return r.code.String() }
func (room) Close() error   { return nil }

func (r room) MeetAt(_ context.Context, server string) error {
	r.meets <- server
	return nil
}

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
	s, err := New(c)
	if err != nil {
		t.Fatal(err)
	}
	r := room{code: code, meets: make(chan string, 1)}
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

func TestThePageIsServedUntilThePlayerLeavesTheRoom(t *testing.T) {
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

func TestTheLinkNamesAnAddressThatAPhoneCanReach(t *testing.T) {
	s := &Sharer{config: Config{Addresses: func() []netip.Addr { return []netip.Addr{netip.MustParseAddr("192.168.1.5")} }}}
	for listener, want := range map[string]string{"[::]:7274": "127.0.0.1:7274 192.168.1.5:7274", "10.0.0.2:80": "10.0.0.2:80 10.0.0.2:80"} {
		if inside, outside := s.addressesOf(netip.MustParseAddrPort(listener)); inside.String()+" "+outside.String() != want {
			t.Errorf("%s gave %v and %v", listener, inside, outside)
		}
	}
}

func TestATakenPortIsRefusedAtTheStart(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	if _, err := New(Config{Listen: server.Listener.Addr().String()}); err == nil || !strings.Contains(err.Error(), "--web") {
		t.Errorf("got %v", err)
	}
}

func TestADesktopIsOfferedEachAddressOfTheInviter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		own := []netip.Addr{netip.MustParseAddr("192.168.1.5"), netip.MustParseAddr("100.64.0.7")}
		s := &Sharer{config: Config{Addresses: func() []netip.Addr { return own }}}
		go s.offerAddresses(t.Context(), netip.MustParseAddrPort("[::]:7274"))
		synctest.Wait()
		if got := s.Link().Addresses; got[0].String() != "192.168.1.5:7274" || got[1].String() != "100.64.0.7:7274" || got[2].IsValid() {
			t.Errorf("it offers %v", got)
		}
	})
}
