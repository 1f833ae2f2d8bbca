package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"shoal/net/internal/signal"
)

func routeBetween(t *testing.T, from, to *signal.Hub) signal.Route {
	t.Helper()
	route, ok := from.RouteTo(to.Addresses()[0])
	if !ok {
		t.Fatal("there is no route")
	}
	return route
}

func TestADatagramReachesOnlyItsAddressInItsRoom(t *testing.T) {
	address, _ := start(t, Config{InGame: true}, standardLimits)
	ann, bob, cat, stranger := enter(t, address, 1), enter(t, address, 1), enter(t, address, 1), enter(t, address, 2)
	if _, ok := stranger.RouteTo(bob.Addresses()[0]); ok {
		t.Error("there is a route from another room")
	}
	outsider := connect(t, address, 2, "")
	say(t, outsider, slices.Concat([]byte("SHD1"), bob.Addresses()[0][:], []byte("from another room")))

	toBob := routeBetween(t, ann, bob)
	toBob.Send(make([]byte, maxDatagram))
	toBob.Send([]byte("for Bob"))
	routeBetween(t, ann, cat).Send([]byte("for Cat"))
	if b, c := receive(t, bob.Datagrams()), receive(t, cat.Datagrams()); string(b) != "for Bob" || string(c) != "for Cat" {
		t.Errorf("Bob got %.40q, and Cat %.40q", b, c)
	}
	if !toBob.InGame || toBob.From != ann.Addresses()[0] {
		t.Errorf("the route is %+v", toBob)
	}
}

func TestAClientThatConnectsAgainKeepsItsAddress(t *testing.T) {
	address, _ := start(t, Config{}, standardLimits)
	dial := func(secret string) (*websocket.Conn, []byte) {
		//nolint:bodyclose // Dial owns the body.
		ws, _, err := websocket.Dial(t.Context(), fmt.Sprintf("ws://%s/?topic=%032x&secret=%s", address, 1, secret), &websocket.DialOptions{Subprotocols: []string{"shoal.1"}})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = ws.CloseNow() })
		var welcome signal.Welcome
		if _, text, err := ws.Read(t.Context()); err != nil || json.Unmarshal(text, &welcome) != nil {
			t.Fatalf("the welcome was %q, %v", text, err)
		}
		return ws, welcome.Address
	}
	_, first := dial("a")
	again, _ := dial("a")
	other, _ := dial("b")
	datagram := slices.Concat([]byte("SHD1"), first, []byte("hello"))
	say(t, other, datagram)
	if _, got, err := again.Read(t.Context()); !slices.Equal(got, datagram) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAClientThatFallsBehindLosesDatagramsButNotItsConnection(t *testing.T) {
	hungUp := false
	q := &sendQueue{limit: standardLimits.backlog, hangUp: func() { hungUp = true }}
	for range 10_000 {
		q.pushIfIdle(make([]byte, 1000))
	}
	if hungUp || len(q.envelopes) == 0 || q.backlog > q.limit/2 {
		t.Errorf("%d bytes wait; hung up: %v", q.backlog, hungUp)
	}
}
