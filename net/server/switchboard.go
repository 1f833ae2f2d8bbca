package server

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/netip"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"shoal/net/internal/signal"
)

const topicSize = 16

// A switchboard passes each member's envelopes to the others in its topic.
type switchboard struct {
	clients     *ledger
	secret      *secret
	relay       *relay       // nil without a public address
	page        http.Handler // may be nil
	behindProxy bool
	serving     sync.WaitGroup

	mu     sync.Mutex
	topics map[roomID][]*mailbox
}

func (b *switchboard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.serving.Add(1)
	defer b.serving.Done()

	if b.page != nil && !r.URL.Query().Has(signal.TopicParameter) {
		b.servePage(w, r)
		return
	}
	name, err := hex.DecodeString(r.URL.Query().Get(signal.TopicParameter))
	if err != nil || len(name) != topicSize {
		http.Error(w, "This is a shoal serve. To use it, start the game with --server and this address.", http.StatusBadRequest)
		return
	}
	t, client := b.secret.roomOf(name), clientOf(b.addressOf(r))
	account := b.clients.account(client)
	release, ok := b.clients.takePlace(account, t)
	if ok {
		defer release()
	}
	ctx, drop := context.WithCancel(r.Context())
	m := &mailbox{ctx: ctx, drop: drop, limit: b.clients.backlog}
	defer m.close()
	if !ok || !account.messages.Allow() || !b.join(t, m) {
		http.Error(w, "Too many connections. Try again later.", http.StatusTooManyRequests)
		return
	}
	defer b.leave(t, m)

	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		// A page on any site may meet here. There is no cookie for one to borrow.
		InsecureSkipVerify: true,
		Subprotocols:       []string{signal.Subprotocol},
		OnPingReceived:     func(context.Context, []byte) bool { return account.messages.Wait(ctx) == nil },
	})
	if err != nil {
		return // Accept has answered.
	}
	defer func() { _ = ws.CloseNow() }()
	if ws.Subprotocol() != signal.Subprotocol {
		_ = ws.Close(websocket.StatusProtocolError, "this server speaks "+signal.Subprotocol)
		return
	}
	ws.SetReadLimit(int64(signal.MaxEnvelope))

	if ws.Write(ctx, websocket.MessageText, b.welcome(user{t, client})) != nil {
		return
	}
	m.open(ws)

	// A client that is over its rate is read more slowly, and loses nothing.
	for account.messages.Wait(ctx) == nil {
		kind, envelope, err := ws.Read(ctx)
		if err != nil {
			return
		}
		if kind == websocket.MessageBinary {
			b.publish(t, m, envelope)
		}
	}
}

func (b *switchboard) servePage(w http.ResponseWriter, r *http.Request) {
	if account := b.clients.account(clientOf(b.addressOf(r))); account == nil || !account.files.Allow() {
		http.Error(w, "Too many requests. Try again later.", http.StatusTooManyRequests)
		return
	}
	if b.behindProxy { // which may leave its own folder in the path
		folder, _ := path.Split(r.URL.Path)
		http.StripPrefix(strings.TrimSuffix(folder, "/"), b.page).ServeHTTP(w, r)
		return
	}
	b.page.ServeHTTP(w, r)
}

// addressOf believes only the last forwarded address: the proxy wrote that one,
// and the client may have written the rest.
func (b *switchboard) addressOf(r *http.Request) netip.Addr {
	if b.behindProxy {
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if ip, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndex(hops, ",")+1:])); err == nil {
			return ip
		}
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return peer.Addr()
}

func (b *switchboard) join(t roomID, m *mailbox) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.topics[t]) >= b.clients.topicSize {
		return false
	}
	b.topics[t] = append(b.topics[t], m)
	return true
}

func (b *switchboard) leave(t roomID, m *mailbox) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.topics[t] = slices.DeleteFunc(b.topics[t], func(other *mailbox) bool { return other == m })
	if len(b.topics[t]) == 0 {
		delete(b.topics, t)
	}
}

func (b *switchboard) publish(t roomID, from *mailbox, envelope []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, m := range b.topics[t] {
		if m != from {
			m.post(envelope)
		}
	}
}

func (b *switchboard) welcome(u user) []byte {
	welcome := signal.Welcome{ICE: []signal.ICEServer{}}
	if b.relay != nil {
		welcome.ICE = b.relay.offer(u)
	}
	text, _ := json.Marshal(welcome) // Strings alone cannot fail.
	return text
}
