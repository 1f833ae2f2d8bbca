//go:build !js

package mesh

import (
	"context"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"shoal/net/invite"
	"shoal/net/link"
)

// A player is a node, and a record of all that it has reported.
type player struct {
	*node
	*machine
	stalled chan struct{}

	seen    sync.Mutex
	routes  map[link.ID]link.Route
	comings []link.Event // each Arrived and Departed
	packets []link.Packet
	callers []link.TurnedAway
}

func (m *machine) dial(ctx context.Context, call link.Call) (*player, error) {
	call.Key = m.key
	l, err := m.environment().dial(ctx, invite.Code{}, call)
	if err != nil {
		return nil, err
	}
	p := &player{node: l.(*node), machine: m, routes: map[link.ID]link.Route{}, stalled: make(chan struct{})}
	go p.record()
	m.lab.tb.Cleanup(func() { check(p.Close()) })
	return p, nil
}

func (m *machine) open() *player {
	defer time.Sleep(time.Millisecond) // for its hub to be listening
	return must(m.dial(context.Background(), link.Call{}))
}

func (m *machine) tryJoin() (*player, error) {
	return m.dial(context.Background(), link.Call{Code: "the lab's room"})
}

func (m *machine) enter() *player {
	m.lab.tb.Helper()
	p, err := m.tryJoin()
	if err != nil {
		m.lab.tb.Fatalf("%s could not join: %v", m.address, err)
	}
	return p
}

// room returns players who are all connected to each other.
func (l *lab) room(size int) []*player {
	l.tb.Helper()
	players := []*player{l.machine().open()}
	for len(players) < size {
		players = append(players, l.machine().enter())
	}
	l.within(3*time.Second, "everyone meets", meshed(players...))
	return players
}

func (p *player) record() {
	for {
		select {
		case event := <-p.Events():
			p.note(event)
		case <-p.stalled:
			return
		case <-p.ctx.Done():
			return
		}
	}
}

func (p *player) note(event link.Event) {
	p.seen.Lock()
	defer p.seen.Unlock()
	switch e := event.(type) {
	case link.Arrived:
		p.routes[e.Peer] = e.Route
		p.comings = append(p.comings, e)
	case link.Departed:
		if p.routes[e.Peer] == "" {
			p.lab.tb.Errorf("%v departed without having arrived", e.Peer)
		}
		delete(p.routes, e.Peer)
		p.comings = append(p.comings, e)
	case link.TurnedAway:
		p.callers = append(p.callers, e)
	case link.Packet:
		if p.routes[e.From] == "" {
			p.lab.tb.Errorf("a packet came from %v, who is not here", e.From)
		}
		p.packets = append(p.packets, e)
	}
}

// sees returns the route to each peer that is here.
func (p *player) sees() map[link.ID]link.Route {
	p.seen.Lock()
	defer p.seen.Unlock()
	return maps.Clone(p.routes)
}

// history returns each Arrived and Departed of one peer.
func (p *player) history(of *player) []link.Event {
	p.seen.Lock()
	defer p.seen.Unlock()
	return slices.DeleteFunc(slices.Clone(p.comings), func(event link.Event) bool {
		if arrived, ok := event.(link.Arrived); ok {
			return arrived.Peer != of.id
		}
		return event.(link.Departed).Peer != of.id
	})
}

// got returns the packets that have come on one lane from one peer.
func (p *player) got(from *player, lane link.Lane) []link.Packet {
	p.seen.Lock()
	defer p.seen.Unlock()
	return slices.DeleteFunc(slices.Clone(p.packets), func(packet link.Packet) bool {
		return packet.From != from.id || packet.Lane != lane
	})
}

// meshed is the condition that each of the players sees the others, and nobody else.
func meshed(players ...*player) func() bool {
	return func() bool {
		for _, p := range players {
			routes := p.sees()
			for _, other := range players {
				if other != p && routes[other.id] == "" {
					return false
				}
			}
			if len(routes) != len(players)-1 {
				return false
			}
		}
		return true
	}
}

// routed is the condition that two players see each other by one route.
func routed(a, b *player, route link.Route) func() bool {
	return func() bool { return a.sees()[b.id] == route && b.sees()[a.id] == route }
}

// within waits for a condition, and fails if that takes too long.
func (l *lab) within(limit time.Duration, what string, holds func() bool) {
	l.tb.Helper()
	for began := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > limit {
			l.tb.Fatalf("not within %v: %s", limit, what)
		}
	}
}

func wantHistory(t *testing.T, p, of *player, want ...link.Event) {
	t.Helper()
	if got := p.history(of); !slices.Equal(got, want) {
		t.Errorf("%s saw %v of %s, want %v", p.address, got, of.address, want)
	}
}

func (p *player) arrived(by link.Route) link.Event    { return link.Arrived{Peer: p.id, Route: by} }
func (p *player) departed(why link.Reason) link.Event { return link.Departed{Peer: p.id, Reason: why} }
