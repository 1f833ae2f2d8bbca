package signal

import (
	"bytes"
	"context"
	"slices"
)

// Besides envelopes, a server passes datagrams from one client of a room to
// another, for players who have no other route. They come sealed by the sender.

const (
	datagramMagic = "SHD1"
	// maxUnsent holds more than a connection's congestion window.
	maxUnsent = 512
)

// An Address is where a server delivers one client's datagrams. Its first half
// is the same for everybody in that room on that server.
type Address [16]byte

func (a Address) sameServer(b Address) bool { return [8]byte(a[:]) == [8]byte(b[:]) }

// ParseDatagram splits a message from or for a server, if it is a datagram.
func ParseDatagram(message []byte) (to Address, payload []byte, ok bool) {
	rest, ok := bytes.CutPrefix(message, []byte(datagramMagic))
	if !ok || len(rest) < len(to) {
		return to, nil, false
	}
	return Address(rest), rest[len(to):], true
}

// A Route leads through a server to one other client.
type Route struct {
	From   Address // ours at that server
	InGame bool    // the server runs inside a player's game
	// Send queues a datagram, or drops it. It never blocks.
	Send func(payload []byte)
}

// Addresses returns ours at each server that is up.
func (h *Hub) Addresses() (addresses []Address) {
	h.eachPath(func(p *path) {
		if p.carries() {
			addresses = append(addresses, Address(p.welcome.Address))
		}
	})
	return addresses
}

// RouteTo returns the route to an address, if we are connected to its server.
// The route outlasts a new connection to that server.
func (h *Hub) RouteTo(to Address) (route Route, ok bool) {
	h.eachPath(func(p *path) {
		if p.carries() && to.sameServer(Address(p.welcome.Address)) {
			route, ok = Route{Address(p.welcome.Address), p.welcome.InGame, func(payload []byte) {
				offer(p.unsent, slices.Concat([]byte(datagramMagic), to[:], payload))
			}}, true
		}
	})
	return route, ok
}

// Datagrams delivers the payloads that were sent to our addresses. Anybody who
// knows one can send. It is never closed, and while it is full, new ones are lost.
func (h *Hub) Datagrams() <-chan []byte { return h.datagrams }

// carries needs the hub's lock.
func (p *path) carries() bool { return p.state.Up && len(p.welcome.Address) == len(Address{}) }

// sendDatagrams writes to c until that fails or ctx ends. A ping finds a connection that has stalled.
func (p *path) sendDatagrams(ctx context.Context, c conn) (err error) {
	for err == nil {
		select {
		case datagram := <-p.unsent:
			err = c.publish(ctx, datagram)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return err
}
