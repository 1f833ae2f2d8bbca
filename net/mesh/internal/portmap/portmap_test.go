package portmap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// These routers are scripted, and on loopback. e2e has a real one. No test here
// may call Map or Keep, which would ask the router of whoever runs it.

var outside = netip.MustParseAddrPort("203.0.113.7:40001")

// serveUDP answers each datagram with what reply returns.
func serveUDP(t *testing.T, reply func(request []byte) []byte) netip.AddrPort {
	t.Helper()
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	t.Cleanup(func() { _ = socket.Close(); serving.Wait() })
	serving.Go(func() {
		request := make([]byte, 1100)
		for {
			n, from, err := socket.ReadFromUDPAddrPort(request)
			if err != nil {
				return
			}
			_, _ = socket.WriteToUDPAddrPort([]byte{2, 0x81}, from) // Nonsense comes first.
			_, _ = socket.WriteToUDPAddrPort(reply(request[:n]), from)
		}
	})
	return netip.MustParseAddrPort(socket.LocalAddr().String())
}

func TestARouterIsAskedByPCPAndGetsItsPortBack(t *testing.T) {
	requests := make(chan string, 16)
	server := serveUDP(t, func(request []byte) []byte {
		requests <- fmt.Sprintf("%x nonce %x", request[:24], request[36:])
		address := outside.Addr().As16()
		return slices.Concat([]byte{2, 0x81}, request[2:42], []byte{0x9c, 0x41}, address[:])
	})
	m, err := mapBy(t.Context(), newPCP(server, 0x1234))
	if err != nil || m.Protocol != "PCP" || m.Outside != outside || m.lifetime != lease {
		t.Fatalf("got %+v, %v", m, err)
	}
	m.Release(t.Context())
	const rest = "00000000000000000000ffff7f000001 nonce 110000001234123400000000000000000000ffff00000000"
	if asked := <-requests; asked != "0201000000000258"+rest {
		t.Errorf("it asked with %s", asked)
	}
	for request := range requests { // A slow machine may have asked twice.
		if request == "0201000000000000"+rest {
			break
		}
	}
}

func TestARoutersRefusalIsNamed(t *testing.T) {
	server := serveUDP(t, func(request []byte) []byte {
		reply := slices.Clone(request)
		reply[1], reply[3] = replyBit|pcpMap, 2
		return reply
	})
	if _, err := mapBy(t.Context(), newPCP(server, 1234)); err == nil || err.Error() != "it refuses (PCP error 2)" {
		t.Errorf("got %v", err)
	}
}

// serveUPnP returns a client that has read a description with that control URL.
func serveUPnP(t *testing.T, controlURL string, add func(request string) (fault int)) (*upnp, error) {
	t.Helper()
	const envelope = `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		if r.Method == http.MethodGet {
			fmt.Fprintf(w, `<root><device><serviceList><service><serviceType>%s</serviceType><controlURL>%s</controlURL></service></serviceList></device></root>`, wanServices[2], controlURL)
		} else if strings.Contains(string(request), "GetExternalIPAddress") {
			fmt.Fprintf(w, envelope, "<r><NewExternalIPAddress>203.0.113.7</NewExternalIPAddress></r>")
		} else if fault := add(string(request)); fault != 0 {
			w.WriteHeader(http.StatusInternalServerError)
			fmt.Fprintf(w, envelope, fmt.Sprintf("<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>", fault))
		} else {
			fmt.Fprintf(w, envelope, "<r/>")
		}
	}))
	t.Cleanup(s.Close)
	u := &upnp{gateway: netip.MustParseAddr("127.0.0.1"), port: 1234, outside: 1234}
	return u, u.findService(t.Context(), &url.URL{Scheme: "http", Host: s.Listener.Addr().String()})
}

func TestAFussyUPnPRouterStillGivesAPort(t *testing.T) {
	u, err := serveUPnP(t, "/control", func(request string) int {
		switch {
		case strings.Contains(request, "<NewExternalPort>1234<"):
			return portTaken
		case !strings.Contains(request, "<NewLeaseDuration>0<"):
			return onlyPermanently
		}
		return 0
	})
	if err != nil {
		t.Fatal(err)
	}
	if m, err := mapBy(t.Context(), u); err != nil || m.Outside.Addr() != outside.Addr() || m.Outside.Port() == 1234 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestARouterCannotSendUsToAnotherMachine(t *testing.T) {
	if u, err := serveUPnP(t, "http://127.0.0.2/control", nil); !errors.Is(err, errNoAnswer) || u.control != nil {
		t.Errorf("got %+v, %v", u.control, err)
	}
}

type fakeRouter struct {
	outside            netip.AddrPort
	requests, releases int
}

func (f *fakeRouter) request(context.Context) (Mapping, error) {
	f.requests++
	return Mapping{Outside: f.outside, lifetime: lease}, nil
}

func (f *fakeRouter) release(context.Context) { f.releases++ }

func TestAPortBehindASecondRouterIsGivenStraightBack(t *testing.T) {
	for _, wan := range []string{"192.168.0.2:1", "100.70.0.1:1", "0.0.0.0:1"} {
		r := &fakeRouter{outside: netip.MustParseAddrPort(wan)}
		if _, err := mapBy(t.Context(), r); !errors.Is(err, errNested) || r.releases != 1 {
			t.Errorf("%s gave %v, and was released %d times", wan, err, r.releases)
		}
	}
}

func TestAPortIsRenewedAllEveningAndThenGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 3*time.Hour+time.Second)
		defer cancel()
		r := &fakeRouter{outside: outside}
		keep(ctx, func(ctx context.Context) (Mapping, error) { return mapBy(ctx, r) }, nil, func(got netip.AddrPort) {
			if got != outside {
				t.Errorf("it reported %v", got)
			}
		})
		if want := 1 + int(3*time.Hour/(lease/2)); r.requests != want || r.releases != 1 {
			t.Errorf("%d requests and %d releases, want %d and 1", r.requests, r.releases, want)
		}
	})
}
