// Package mesh provides a link.Link over WebRTC.
package mesh

import (
	"context"

	"shoal/net/link"
)

// Config says how players find and reach each other. The zero Config uses the
// LAN and the built-in public services.
type Config struct {
	Server   string   // a shoal serve: host:port, or a ws:// or wss:// URL
	MQTT     []string // brokers
	Nostr    []string // relays
	ICE      []string // stun: and turn: servers
	NoPublic bool     // use none of the built-in brokers, relays and STUN servers
	NoLAN    bool     // send and hear no local broadcasts
}

// Validate reports the first address that cannot be used.
func (c Config) Validate() error { return nil }

// Dial opens or joins a room. It is a [link.Dial].
func (c Config) Dial(ctx context.Context, call link.Call) (link.Link, error) {
	return nil, link.ErrNoNetwork
}

// A Finding is one line of a report on the network.
type Finding struct {
	Name   string
	OK     bool
	Detail string
}

// Check tries each signaling path, the NAT and the relay.
func (c Config) Check(ctx context.Context) []Finding { return nil }
