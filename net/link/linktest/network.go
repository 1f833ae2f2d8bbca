// Package linktest is link's in-memory twin: a seeded network with delay,
// jitter, loss, narrow uplinks, splits and crashes. Time is an argument, so a
// seed always plays out the same way, and an hour takes a moment.
package linktest

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"shoal/net/link"
)

// Code is the code with which a room opens.
const Code = "otter-mango-piano-river"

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

// A Network connects every node to each other that has the same code.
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

// Attach puts a node into the room of Code. It meets the others as time advances.
func (n *Network) Attach(id link.ID) *Node { return n.AttachAt(id, Code) }

// AttachAt is Attach for any code.
func (n *Network) AttachAt(id link.ID, code string) *Node {
	n.mu.Lock()
	defer n.mu.Unlock()
	node := &Node{net: n, id: id, codes: link.Codes{Current: code}, conditions: n.conditions, events: make(chan link.Event, 4096), out: map[link.ID]*pipe{}}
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

// Dial is a link.Dial. With no code it opens the room of Code.
func (n *Network) Dial(_ context.Context, call link.Call) (link.Link, error) {
	id, code := link.IDOf(ed25519.PublicKey(call.Key[ed25519.SeedSize:])), cmp.Or(call.Code, Code)
	if call.Code != "" && !call.Reopen {
		var err error
		if code, err = n.join(code, id); err != nil {
			return nil, err
		}
	}
	return n.AttachAt(id, code), nil
}

// join returns the code at which a player who dials one is let in.
func (n *Network) join(code string, id link.ID) (string, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	err := link.ErrNoRoom
	for _, x := range n.nodes {
		switch current := x.codes.Current == code || x.redirects(id, code); {
		case x.down:
		case current && x.admits(id):
			return x.codes.Current, nil
		case current && slices.Contains(x.admission.Barred, id):
			err = link.ErrRemoved
		case current:
			err = link.ErrLocked
		case slices.Contains(x.codes.Former, code):
			err = link.ErrMoved
		}
	}
	return "", err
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
