// Package linktest is link's in-memory twin: a seeded network with delay,
// jitter, loss, narrow uplinks, splits and crashes. Time is an argument, so a
// seed always plays out the same way, and an hour takes a moment.
package linktest

import (
	"context"
	"crypto/ed25519"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"shoal/net/link"
)

// Code is the code of a Network's one room.
const Code = "in-memory"

const (
	giveUpAfter = 6 * time.Second // a cut this long ends a connection, as ICE's timeout does
	overhead    = 100             // bytes of headers on a packet
)

// Conditions are what a node's packets go through on their way out.
type Conditions struct {
	Delay, Jitter time.Duration // a packet takes Delay ± Jitter
	Loss          float64       // a lost packet on a reliable lane is late instead
	Upload        int           // bits a second; zero is unlimited
}

// A Network is one room, in which every node is connected to every other.
type Network struct {
	mu         sync.Mutex
	rand       *rand.Rand
	conditions Conditions
	now        time.Time
	live       bool // Run is driving it
	nodes      []*Node
	pairs      []*pair
}

// New returns an empty network whose nodes start with those conditions.
func New(seed uint64, start time.Time, conditions Conditions) *Network {
	return &Network{rand: rand.New(rand.NewPCG(seed, 0)), conditions: conditions, now: start}
}

// Attach puts a node into the room. It meets the others as time advances.
func (n *Network) Attach(id link.ID) *Node {
	n.mu.Lock()
	defer n.mu.Unlock()
	node := &Node{net: n, id: id, conditions: n.conditions, events: make(chan link.Event, 4096), out: map[link.ID]*pipe{}}
	for _, other := range n.nodes {
		if other.id == id {
			other.down = true // a restart replaces what is left of the crash
			continue
		}
		n.pairs = append(n.pairs, &pair{since: n.clock(), pipes: [2]pipe{{from: node, to: other}, {from: other, to: node}}})
	}
	n.nodes = append(slices.DeleteFunc(n.nodes, func(x *Node) bool { return x.down }), node)
	return node
}

// Dial is a link.Dial: no code opens the room, and Code joins or reopens it.
func (n *Network) Dial(_ context.Context, call link.Call) (link.Link, error) {
	id := link.IDOf(ed25519.PublicKey(call.Key[ed25519.SeedSize:]))
	if call.Code != "" {
		err := n.admit(call.Code, id)
		empty := call.Code == Code && errors.Is(err, link.ErrNoRoom)
		if err != nil && (!call.Reopen || !empty) {
			return nil, err
		}
	}
	return n.Attach(id), nil
}

func (n *Network) admit(code string, id link.ID) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	first := slices.IndexFunc(n.nodes, func(x *Node) bool { return !x.down })
	switch {
	case code != Code || first < 0:
		return link.ErrNoRoom
	case !n.nodes[first].admits(id):
		return link.ErrLocked
	}
	return nil
}

// Advance delivers everything that is due by that time.
func (n *Network) Advance(to time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.now = to
	n.pairs = slices.DeleteFunc(n.pairs, func(p *pair) bool { return !p.advance(n) })
}

// Run advances the network with the clock until ctx ends: for tests whose
// players have goroutines, under testing/synctest.
func (n *Network) Run(ctx context.Context) {
	n.mu.Lock()
	n.live = true
	n.mu.Unlock()
	ticker := time.NewTicker(2 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			n.Advance(now)
		}
	}
}

func (n *Network) clock() time.Time {
	if n.live {
		return time.Now()
	}
	return n.now
}
