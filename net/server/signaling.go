package server

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"shoal/net/internal/signal"
)

const (
	topicSize   = 16
	maxDatagram = 1500
)

// signaling is the HTTP handler. It passes each WebSocket's envelopes to the others in its
// room, and each of its datagrams to one of them.
type signaling struct {
	Config
	clients *accounts
	rooms   *rooms
	secret  *secret
	relay   *relay // nil without a public address
	serving sync.WaitGroup
}

func (s *signaling) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.serving.Add(1)
	defer s.serving.Done()

	if s.Page != nil && !r.URL.Query().Has(signal.TopicParameter) {
		s.servePage(w, r)
		return
	}
	name, err := hex.DecodeString(r.URL.Query().Get(signal.TopicParameter))
	if err != nil || len(name) != topicSize {
		http.Error(w, "This is a shoal serve. To use it, start the game with --server and this address.", http.StatusBadRequest)
		return
	}
	u := user{s.secret.roomOf(name), clientOf(s.addressOf(r))}
	account := s.clients.account(u.client)
	release, ok := s.clients.enter(account, u.room)
	if ok {
		defer release()
	}
	ctx, hangUp := context.WithCancel(r.Context())
	queue := &sendQueue{ctx: ctx, hangUp: hangUp, limit: s.clients.backlog, address: s.secret.addressOf(u.room, r.URL.Query().Get(signal.SecretParameter))}
	defer queue.close()
	if !ok || !account.messages.Allow() || !s.rooms.join(u.room, queue) {
		http.Error(w, "Too many connections. Try again later.", http.StatusTooManyRequests)
		return
	}
	defer s.rooms.leave(u.room, queue)

	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		// A page on any site may meet here. The server has no cookies that it could misuse.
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

	if ws.Write(ctx, websocket.MessageText, s.welcome(u, queue.address)) != nil {
		return
	}
	queue.start(ws)

	// A client that is over its rate is read more slowly, and loses nothing.
	for datagrams := s.clients.datagrams.limiter(); ; {
		kind, message, err := ws.Read(ctx)
		if err != nil {
			return
		}
		if to, _, ok := signal.ParseDatagram(message); ok && len(message) <= maxDatagram {
			if datagrams.Wait(ctx) == nil && account.relayed.WaitN(ctx, len(message)) == nil {
				s.rooms.forward(u.room, to, message)
			}
		} else if account.messages.Wait(ctx) == nil && kind == websocket.MessageBinary && !ok {
			s.rooms.publish(u.room, queue, message)
		}
	}
}

func (s *signaling) servePage(w http.ResponseWriter, r *http.Request) {
	if account := s.clients.account(clientOf(s.addressOf(r))); account == nil || !account.files.Allow() {
		http.Error(w, "Too many requests. Try again later.", http.StatusTooManyRequests)
		return
	}
	if s.BehindProxy { // which may leave its own folder in the path
		folder, _ := path.Split(r.URL.Path)
		http.StripPrefix(strings.TrimSuffix(folder, "/"), s.Page).ServeHTTP(w, r)
		return
	}
	s.Page.ServeHTTP(w, r)
}

// addressOf believes only the last forwarded address: the proxy wrote that one,
// and the client may have written the rest.
func (s *signaling) addressOf(r *http.Request) netip.Addr {
	if s.BehindProxy {
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if ip, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndex(hops, ",")+1:])); err == nil {
			return ip
		}
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return peer.Addr()
}

func (s *signaling) welcome(u user, address signal.Address) []byte {
	welcome := signal.Welcome{ICE: []signal.ICEServer{}, Address: address[:], InGame: s.InGame}
	if s.relay != nil {
		welcome.ICE = s.relay.offer(u)
	}
	text, _ := json.Marshal(welcome) // No field can fail.
	return text
}
