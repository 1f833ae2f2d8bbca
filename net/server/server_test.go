package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"shoal/net/internal/signal"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var loopback = netip.MustParseAddr("127.0.0.1")

// start runs a server on loopback, and returns its address and a way to stop it early.
func start(t testing.TB, cfg Config, lim limits) (address string, stop func()) {
	t.Helper()
	ln, ended := must(net.Listen("tcp", "127.0.0.1:0")), make(chan error, 1)
	ctx, cancel := context.WithCancel(context.Background())
	go func() { ended <- serve(ctx, ln, cfg, lim, 0) }()
	address = ln.Addr().String()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := receive(t, ended); err != nil {
			t.Errorf("stopped with %v", err)
		}
	})
	t.Cleanup(stop)
	return address, stop
}

func receive[T any](t testing.TB, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(30 * time.Second):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

// enter returns a player's hub once it is connected.
func enter(t testing.TB, address string, room byte) *signal.Hub {
	t.Helper()
	h := signal.Open(signal.Config{Server: address}, [16]byte{room}, [32]byte{room})
	t.Cleanup(h.Close)
	for !h.Paths()[0].Up {
		receive(t, h.Changed())
	}
	return h
}

// connect connects without a hub, and returns nil if the server refuses.
func connect(t testing.TB, address string, room int, forwardedFor string) *websocket.Conn {
	t.Helper()
	//nolint:bodyclose // Dial owns the body.
	ws, _, err := websocket.Dial(t.Context(), fmt.Sprintf("ws://%s/any/path?topic=%032x", address, room), &websocket.DialOptions{
		Subprotocols: []string{"shoal.1"},
		HTTPHeader:   http.Header{"X-Forwarded-For": {forwardedFor}, "Connection": {"close"}},
	})
	if err != nil {
		return nil
	}
	t.Cleanup(func() { _ = ws.CloseNow() })
	if _, _, err := ws.Read(t.Context()); err != nil {
		t.Fatal("no welcome:", err)
	}
	return ws
}

func say(t *testing.T, ws *websocket.Conn, message []byte) {
	t.Helper()
	if err := ws.Write(t.Context(), websocket.MessageBinary, message); err != nil {
		t.Fatal(err)
	}
}

func TestAnEnvelopeReachesOnlyTheOthersInItsTopic(t *testing.T) {
	address, _ := start(t, Config{}, standardLimits)
	ann, bob := connect(t, address, 1, ""), connect(t, address, 1, "")
	cat, dan := connect(t, address, 2, ""), connect(t, address, 2, "")
	for _, c := range []struct {
		from, to *websocket.Conn
		text     string
	}{{ann, bob, "a"}, {cat, dan, "c"}, {bob, ann, "b"}, {dan, cat, "d"}} {
		say(t, c.from, []byte(c.text))
		if _, got, err := c.to.Read(t.Context()); string(got) != c.text {
			t.Errorf("got %q, %v, want %q", got, err, c.text)
		}
	}
}

// These are bare sockets, since a hub hangs up when a ping is late, as it is on a busy machine.
func TestAFullRoomBehindOneAddressCanAllTalkAtOnce(t *testing.T) {
	const players, each = 32, 20
	address, _ := start(t, Config{}, standardLimits)
	var sockets []*websocket.Conn
	for range players {
		sockets = append(sockets, connect(t, address, 1, ""))
	}
	for _, ws := range sockets {
		for range each {
			say(t, ws, append([]byte("SHL1"), make([]byte, 600)...))
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	for _, ws := range sockets {
		for heard := range (players - 1) * each {
			if kind, _, err := ws.Read(ctx); err != nil || kind != websocket.MessageBinary {
				t.Fatalf("after %d messages: %v, %v", heard, kind, err)
			}
		}
	}
}

func TestTheLargestMessagePassesAndALargerOneEndsTheConnection(t *testing.T) {
	address, _ := start(t, Config{}, standardLimits)
	ann, bob := enter(t, address, 1), enter(t, address, 1)
	ann.Send(make([]byte, signal.MaxMessage))
	receive(t, bob.Heard())

	ws := connect(t, address, 2, "")
	say(t, ws, make([]byte, signal.MaxEnvelope+1))
	if _, _, err := ws.Read(t.Context()); err == nil {
		t.Error("still connected")
	}
}

func TestAClientOverALimitIsRefusedAndOthersAreNot(t *testing.T) {
	for name, c := range map[string]struct {
		tighten func(*limits)
		third   int // the topic of the connection that is one too many
	}{
		"places": {func(l *limits) { l.hold[places].each = 2 }, 1},
		"rate":   {func(l *limits) { l.messages = rateLimit{1e-6, 2} }, 1},
	} {
		lim := standardLimits
		c.tighten(&lim)
		address, _ := start(t, Config{BehindProxy: true}, lim)
		connect(t, address, 1, "2001:db8::1")
		connect(t, address, 2, "2001:db8::2")
		if connect(t, address, c.third, "192.0.2.99, 2001:db8::3") != nil {
			t.Errorf("%s: let in, by another address in its /64 or by claiming one", name)
		}
		if connect(t, address, c.third, "192.0.2.1") == nil {
			t.Errorf("%s: somebody else was refused", name)
		}
	}
}

func TestLeavingMakesRoom(t *testing.T) {
	for name, tighten := range map[string]func(*limits){
		"sockets": func(l *limits) { l.hold[webSockets].each = 1 },
		"places":  func(l *limits) { l.hold[places].each = 1 },
		"in all":  func(l *limits) { l.hold[places].all = 1 },
		"a topic": func(l *limits) { l.roomSize = 1 },
	} {
		lim := standardLimits
		tighten(&lim)
		address, _ := start(t, Config{}, lim)
		first := connect(t, address, 1, "")
		if connect(t, address, 1, "192.0.2.1") != nil {
			t.Errorf("%s: let in, with no proxy to vouch for its address", name)
		}
		_ = first.CloseNow()
		enter(t, address, 0)
	}
}

func TestAMemberThatStopsReadingIsDroppedAlone(t *testing.T) {
	b := newRooms(2)
	dropped := map[string]bool{}
	join := func(name string) *sendQueue {
		m := &sendQueue{limit: standardLimits.backlog, hangUp: func() { dropped[name] = true }}
		b.join("", m)
		return m
	}
	reader, sleeper := join("reader"), join("sleeper")
	for range 2000 {
		b.publish("", nil, make([]byte, 1000))
		reader.takeAll()
	}
	if !dropped["sleeper"] || dropped["reader"] || len(sleeper.envelopes)*1000 > standardLimits.backlog {
		t.Errorf("dropped %v, with %d queued", dropped, len(sleeper.envelopes))
	}
}

func TestClientsAreForgottenOnlyOnceTheyHoldNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lim := standardLimits
		lim.clients = 2
		l := newAccounts(lim)
		client := func(n byte) *account { return l.account(clientOf(netip.AddrFrom4([4]byte{192, 0, 2, n}))) }
		staying := client(1)
		l.take(staying, allocations)
		client(2)
		if client(3) != nil {
			t.Error("the accounts have no bound")
		}
		time.Sleep(2 * forgetAfter)
		if client(3) == nil || client(1) != staying {
			t.Error("forgot the wrong client")
		}
	})
}

func TestABrowserAndAHealthCheckGetAnAnswer(t *testing.T) {
	address, _ := start(t, Config{}, standardLimits)
	for path, want := range map[string]string{"/healthz": "200 ok", "/": "400 This is a shoal serve", "/?topic=xyz": "400"} {
		answer, err := http.Get("http://" + address + path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(answer.Body)
		_ = answer.Body.Close()
		if got := fmt.Sprint(answer.StatusCode, " ", string(body)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %q", path, got)
		}
	}
}

func TestStoppingHangsUpOnEveryone(t *testing.T) {
	address, stop := start(t, Config{PublicIP: loopback}, standardLimits)
	h := enter(t, address, 1)
	var idle []net.Conn
	for _, to := range []string{address, relayAddress(h)} {
		c, err := net.Dial("tcp", to)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = c.Close() }()
		idle = append(idle, c)
	}
	stop()
	for _, c := range idle {
		if _, err := c.Read(make([]byte, 1)); err == nil {
			t.Error("a connection outlived the server")
		}
	}
	for h.Paths()[0].Up {
		receive(t, h.Changed())
	}
}

func TestAServerThatCannotStartSaysWhichFlagToChange(t *testing.T) {
	err := Serve(t.Context(), must(net.Listen("tcp", "127.0.0.1:0")), Config{PublicIP: netip.IPv4Unspecified()})
	if err == nil || !strings.Contains(err.Error(), "--public-ip") {
		t.Errorf("got %v", err)
	}
}
