package signal

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"net/url"

	"shoal/internal/lang"
)

// What a shoal serve and its clients agree on.
const (
	// Subprotocol names this version of the server's protocol.
	Subprotocol = "shoal.1"
	// TopicParameter is the query parameter that holds the topic, in hexadecimal.
	TopicParameter = "topic"
	// SecretParameter holds a random text. A client that gives the same one again has the same [Address].
	SecretParameter = "secret"
)

// A Welcome is the server's first message.
type Welcome struct {
	ICE     []ICEServer `json:"ice"`
	Address []byte      `json:"address,omitempty"` // the client's
	InGame  bool        `json:"in_game,omitempty"`
}

var errNotShoal = lang.Errorf("it is not a shoal serve")

type serverConn struct {
	*socket
	path *path
}

func dialServer(ctx context.Context, base *url.URL, topic [16]byte, p *path) (conn, error) {
	u, query := *base, base.Query()
	query.Set(TopicParameter, hex.EncodeToString(topic[:]))
	query.Set(SecretParameter, p.hub.secret)
	u.RawQuery = query.Encode()
	s, err := dialSocket(ctx, &u, Subprotocol)
	if err != nil {
		return nil, err
	}
	c := serverConn{s, p}
	if s.subprotocol != Subprotocol {
		err = errNotShoal
	} else {
		err = c.receive(ctx) // the Welcome
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c serverConn) receive(ctx context.Context) error {
	data, text, err := c.read(ctx)
	if err != nil {
		return err
	}
	if _, payload, ok := ParseDatagram(data); ok {
		offer(c.path.hub.datagrams, payload)
		return nil
	}
	if !text {
		c.path.hear(data)
		return nil
	}
	var welcome Welcome
	if json.Unmarshal(data, &welcome) != nil {
		return errNotShoal
	}
	c.path.setWelcome(welcome)
	return nil
}

func (c serverConn) publish(ctx context.Context, envelope []byte) error {
	return c.writeBinary(ctx, envelope)
}
