package signal

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/btcsuite/btcd/btcec/v2"
	"github.com/btcsuite/btcd/btcec/v2/schnorr"

	"shoal/internal/lang"
)

// nostrKind is among NIP-01's ephemeral kinds, which relays pass on and do not keep.
const nostrKind = 27273

// A nostrConn signs with a key that lasts one connection. The signature is for
// the relay alone: we trust the envelope's seal, and so verify none.
type nostrConn struct {
	*socket
	path       *path
	topic      string
	key        *btcec.PrivateKey
	subscribed bool
}

func dialNostr(ctx context.Context, u *url.URL, topic [16]byte, p *path) (conn, error) {
	key, err := btcec.NewPrivateKey()
	if err != nil {
		return nil, err
	}
	s, err := dialSocket(ctx, u)
	if err != nil {
		return nil, err
	}
	c := &nostrConn{socket: s, path: p, topic: hex.EncodeToString(topic[:]), key: key}
	err = c.writeText(ctx, fmt.Appendf(nil, `["REQ","shoal",{"kinds":[%d],"#x":[%q]}]`, nostrKind, c.topic))
	for err == nil && !c.subscribed {
		err = c.receive(ctx)
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *nostrConn) receive(ctx context.Context) error {
	data, _, err := c.read(ctx)
	if err != nil {
		return err
	}
	message := parseNostr(data)
	c.path.hear(message.envelope)
	c.subscribed = c.subscribed || message.subscribed
	return message.refusal
}

func (c *nostrConn) publish(ctx context.Context, envelope []byte) error {
	// Hexadecimal and base64 need no escaping, so %q writes NIP-01's canonical JSON.
	author := hex.EncodeToString(schnorr.SerializePubKey(c.key.PubKey()))
	created := time.Now().Add(c.skew).Unix() // Relays refuse an event that seems a minute old by their clock.
	tags := fmt.Sprintf(`[["x",%q]]`, c.topic)
	content := base64.StdEncoding.EncodeToString(envelope)
	id := sha256.Sum256(fmt.Appendf(nil, `[0,%q,%d,%d,%s,%q]`, author, created, nostrKind, tags, content))
	signature, err := schnorr.Sign(c.key, id[:], schnorr.FastSign())
	if err != nil {
		return err
	}
	return c.writeText(ctx, fmt.Appendf(nil,
		`["EVENT",{"id":"%x","pubkey":%q,"created_at":%d,"kind":%d,"tags":%s,"content":%q,"sig":"%x"}]`,
		id, author, created, nostrKind, tags, content, signature.Serialize()))
}

// A nostrMessage is what one message of a relay means to us, which may be nothing.
type nostrMessage struct {
	envelope   []byte
	subscribed bool
	refusal    error
}

func parseNostr(data []byte) nostrMessage {
	var parts [4]json.RawMessage
	if json.Unmarshal(data, &parts) != nil {
		return nostrMessage{}
	}
	switch field[string](parts[0]) {
	case "EVENT":
		return nostrMessage{envelope: field[struct{ Content []byte }](parts[2]).Content}
	case "EOSE":
		return nostrMessage{subscribed: true}
	case "CLOSED":
		return nostrMessage{refusal: nostrRefusal(field[string](parts[2]))}
	case "OK":
		reason := field[string](parts[3])
		switch prefix, _, _ := strings.Cut(reason, ":"); {
		case field[bool](parts[2]):
		case prefix == "duplicate", prefix == "rate-limited", prefix == "mute": // These concern one event, not us.
		default:
			return nostrMessage{refusal: nostrRefusal(reason)}
		}
	}
	return nostrMessage{}
}

func nostrRefusal(reason string) error {
	if reason == "" {
		return lang.Errorf("it refused us")
	}
	return lang.Errorf("it refused us (%.100q)", reason)
}

// field decodes one part of a message. What does not fit is left zero.
func field[T any](part json.RawMessage) (value T) {
	_ = json.Unmarshal(part, &value)
	return value
}
