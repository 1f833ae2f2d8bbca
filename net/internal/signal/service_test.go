//go:build !js

package signal

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/btcsuite/btcd/btcec/v2/schnorr"
	"github.com/coder/websocket"
	"github.com/eclipse/paho.mqtt.golang/packets"
)

// These services are scripted, for what real ones do rarely. e2e has real ones.

func serveHTTP(t *testing.T, handler http.HandlerFunc) (url string) {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return "ws://" + s.Listener.Addr().String()
}

func serveSocket(t *testing.T, date time.Time, script func(context.Context, *websocket.Conn)) (url string) {
	return serveHTTP(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", date.UTC().Format(http.TimeFormat))
		ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"mqtt"}})
		if err != nil {
			return
		}
		defer func() { _ = ws.CloseNow() }()
		script(t.Context(), ws)
		<-t.Context().Done()
	})
}

func openHub(t *testing.T, cfg Config) *Hub {
	h := Open(cfg, testTopic, testKey)
	t.Cleanup(h.Close)
	return h
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(30 * time.Second):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

func failure(t *testing.T, h *Hub) error {
	t.Helper()
	for {
		receive(t, h.Changed())
		if err := h.Paths()[0].Err; err != nil {
			return err
		}
	}
}

func TestAPathThatIsDownSaysWhyAndNothingSecret(t *testing.T) {
	// Hanging up at once is an answer of sorts, unlike a port that is closed.
	rude := serveHTTP(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	saying := func(text string) string {
		return serveSocket(t, time.Now(), func(ctx context.Context, ws *websocket.Conn) {
			_ = ws.Write(ctx, websocket.MessageBinary, []byte(text))
		})
	}
	redirect := serveHTTP(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/elsewhere", http.StatusFound) })
	for want, cfg := range map[string]Config{
		"EOF":               {Server: rude},
		"404 Not Found":     {Server: serveHTTP(t, http.NotFound)},
		"302 Found":         {Server: redirect},
		"not a shoal serve": {Server: saying("{}")},
		"has no port":       {Server: "localhost"},
		`"restricted:\x1b"`: {Nostr: []string{saying(`["CLOSED","shoal","restricted:\u001b"]`)}},
		"Not Authorised":    {MQTT: []string{saying("\x20\x02\x00\x05")}},
		"the subscription":  {MQTT: []string{saying("\x20\x02\x00\x00\x90\x03\x00\x01\x80")}},
		"exceeds limit":     {MQTT: []string{saying("\x30\xff\xff\xff\x7f")}},
	} {
		err := failure(t, openHub(t, cfg))
		if !strings.Contains(err.Error(), want) || errors.Is(err, ErrUnreachable) || strings.Contains(err.Error(), hex.EncodeToString(testTopic[:])) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestAClosedPortIsUnreachable(t *testing.T) {
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = ln.Close()
	for _, cfg := range []Config{{Server: ln.Addr().String()}, {MQTT: []string{"tcp://" + ln.Addr().String()}}} {
		if err := failure(t, openHub(t, cfg)); !errors.Is(err, ErrUnreachable) {
			t.Errorf("%+v: %v", cfg, err)
		}
	}
}

func TestClosingDoesNotWaitForAServiceThatNeverAnswers(t *testing.T) {
	reached := make(chan bool, 2)
	mute := serveSocket(t, time.Now(), func(context.Context, *websocket.Conn) { reached <- true })
	h := openHub(t, Config{MQTT: []string{mute}, Nostr: []string{mute}})
	receive(t, reached)
	receive(t, reached)
	h.Close()
	for _, state := range h.Paths() {
		if state.Up || state.Err != nil {
			t.Errorf("Close waited for a blockage: %+v", state)
		}
	}
}

func TestABrokerGetsOurPasswordAndCannotReplayWhatItRetained(t *testing.T) {
	friend := newSealer(testTopic, testKey)
	logins := make(chan string, 1)
	url := serveSocket(t, time.Now(), func(ctx context.Context, ws *websocket.Conn) {
		stream := websocket.NetConn(ctx, ws, websocket.MessageBinary)
		first, _ := packets.ReadPacket(stream)
		if connect, ok := first.(*packets.ConnectPacket); ok {
			logins <- connect.Username + " " + string(connect.Password)
		}
		_, _ = stream.Write([]byte("\x20\x02\x00\x00\x90\x03\x00\x01\x00"))
		for _, retained := range []bool{true, false} {
			_ = (&packets.PublishPacket{
				FixedHeader: packets.FixedHeader{MessageType: packets.Publish, Retain: retained},
				TopicName:   "shoal",
				Payload:     friend.seal(fmt.Append(nil, "retained: ", retained)),
			}).Write(stream)
		}
	})
	h := openHub(t, Config{MQTT: []string{strings.Replace(url, "//", "//ann:p%40ss@", 1)}})
	if login, heard := receive(t, logins), string(receive(t, h.Heard())); login != "ann p@ss" || heard != "retained: false" {
		t.Errorf("logged in as %q, and heard %q", login, heard)
	}
}

func TestNostrEventsAreSignedAndDatedByTheRelaysClock(t *testing.T) {
	relayTime := time.Now().Add(time.Hour)
	events := make(chan []byte, 1)
	url := serveSocket(t, relayTime, func(ctx context.Context, ws *websocket.Conn) {
		_, _, _ = ws.Read(ctx)
		_ = ws.Write(ctx, websocket.MessageText, []byte(`["EOSE","shoal"]`))
		_, data, _ := ws.Read(ctx)
		events <- data
	})
	openHub(t, Config{Nostr: []string{url}}).Send([]byte("hello"))

	e := field[struct {
		ID, Pubkey, Content, Sig string
		Created                  int64 `json:"created_at"`
		Kind                     int
		Tags                     [][]string
	}](field[[2]json.RawMessage](receive(t, events))[1])
	canonical, _ := json.Marshal([]any{0, e.Pubkey, e.Created, e.Kind, e.Tags, e.Content})
	id := sha256.Sum256(canonical)
	rawKey, _ := hex.DecodeString(e.Pubkey)
	rawSignature, _ := hex.DecodeString(e.Sig)
	key, keyErr := schnorr.ParsePubKey(rawKey)
	signature, signatureErr := schnorr.ParseSignature(rawSignature)
	if keyErr != nil || signatureErr != nil || e.ID != hex.EncodeToString(id[:]) || !signature.Verify(id[:], key) {
		t.Errorf("badly signed: %+v", e)
	}
	if off := time.Unix(e.Created, 0).Sub(relayTime).Abs(); off > time.Minute {
		t.Errorf("dated %v from the relay's clock", off)
	}
}

func TestOnlyARelaysRefusalOfUsEndsItsPath(t *testing.T) {
	for message, want := range map[string]bool{
		`["OK","1",true,""]`:                    false,
		`["OK","1",false,"rate-limited: slow"]`: false,
		`["NOTICE","hello"]`:                    false,
		`["AUTH","challenge"]`:                  false,
		`nonsense`:                              false,
		`["OK","1",false,"blocked: members"]`:   true,
		`["CLOSED","shoal"]`:                    true,
	} {
		if got := parseNostr([]byte(message)).refusal; (got != nil) != want {
			t.Errorf("%s: %v", message, got)
		}
	}
}

func FuzzNostr(f *testing.F) {
	f.Add([]byte(`["EVENT","shoal",{"content":"aGVsbG8="}]`))
	f.Add([]byte(`["OK","1",false,"blocked: no"]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		news := parseNostr(data)
		if len(news.envelope) > len(data) || news.refusal != nil && strings.ContainsAny(news.refusal.Error(), "\n\x1b") {
			t.Errorf("got %+v", news)
		}
	})
}
