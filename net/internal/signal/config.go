package signal

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"shoal/internal/lang"
)

// Config names the paths of a Hub.
type Config struct {
	LAN    bool
	Server string   // a shoal serve: host:port, or a ws:// or wss:// URL
	MQTT   []string // brokers: tcp://, mqtt://, mqtts://, ws:// or wss:// URLs
	Nostr  []string // relays: ws:// or wss:// URLs
}

// Validate reports the first address that cannot be right, and what it should look like.
func (c Config) Validate() error {
	for _, e := range c.endpoints() {
		if _, err := e.parse(); err != nil {
			return err
		}
	}
	return nil
}

// A service is a kind of remote party that passes envelopes on.
type service struct {
	name     string
	schemes  []string
	examples []string
	bare     bool // host:port alone means ws://host:port
	dial     func(ctx context.Context, u *url.URL, topic [16]byte, p *path) (conn, error)
}

var (
	shoalServe = service{"server", []string{"ws", "wss"}, []string{"example.org:7273", "wss://example.org"}, true, dialServer}
	mqttBroker = service{"MQTT", []string{"tcp", "mqtt", "mqtts", "ws", "wss"}, []string{"tcp://example.org:1883", "wss://example.org:8084/mqtt"}, false, dialMQTT}
	nostrRelay = service{"Nostr", []string{"ws", "wss"}, []string{"wss://example.org"}, false, dialNostr}
)

// An endpoint is a service at an address, as typed.
type endpoint struct {
	service *service
	address string
}

func (c Config) endpoints() []endpoint {
	var all []endpoint
	add := func(s *service, addresses ...string) {
		for _, address := range addresses {
			if e := (endpoint{s, strings.TrimSpace(address)}); !slices.Contains(all, e) {
				all = append(all, e)
			}
		}
	}
	if c.Server != "" {
		add(&shoalServe, c.Server)
	}
	add(&mqttBroker, c.MQTT...)
	add(&nostrRelay, c.Nostr...)
	return all
}

func (c Config) transports(topic [16]byte) []transport {
	var all []transport
	if c.LAN {
		all = append(all, lanTransport(topic))
	}
	for _, e := range c.endpoints() {
		all = append(all, e.transport(topic))
	}
	return all
}

func (e endpoint) transport(topic [16]byte) transport {
	u, err := e.parse()
	if err != nil {
		return transport{e.service.name, func(_ context.Context, p *path) { p.report(false, err) }}
	}
	return transport{e.service.name + " " + u.Host, func(ctx context.Context, p *path) {
		if e.service != &shoalServe { // which slows a client itself, and loses nothing
			p.slowDown()
		}
		p.keepConnected(ctx, func(ctx context.Context) (conn, error) { return e.service.dial(ctx, u, topic, p) })
	}}
}

func (e endpoint) parse() (*url.URL, error) {
	u, err := e.url()
	if err != nil {
		shown := e.address[strings.LastIndex(e.address, "@")+1:] // A password may stand before an @.
		return nil, lang.Errorf("the %s address %.80q %w: write it like %v", e.service.name, shown, err, anyOf(e.service.examples, ""))
	}
	return u, nil
}

func (e endpoint) url() (*url.URL, error) {
	text := e.address
	bare := !strings.Contains(text, "://")
	if bare {
		text = "ws://" + text
	}
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Hostname() == "":
		return nil, lang.Errorf("cannot be read")
	case bare && !e.service.bare, !slices.Contains(e.service.schemes, u.Scheme):
		return nil, lang.Errorf("must start with %v", anyOf(e.service.schemes, "://"))
	case strings.Contains(u.Hostname(), ":") && !strings.HasPrefix(u.Host, "["):
		return nil, lang.Errorf("needs square brackets around its IPv6 address")
	case u.Port() == "" && bare:
		return nil, lang.Errorf("has no port")
	case u.Port() == "":
		return u, nil
	}
	if port, err := strconv.ParseUint(u.Port(), 10, 16); err != nil || port == 0 {
		return nil, lang.Errorf("needs a port from 1 to 65535")
	}
	return u, nil
}

// anyOf lists choices, each with a suffix, as in "ws:// or wss://".
func anyOf(choices []string, suffix string) lang.Message {
	if len(choices) == 1 {
		return lang.M("%s", choices[0]+suffix)
	}
	return lang.M("%s or %v", choices[0]+suffix, anyOf(choices[1:], suffix))
}
