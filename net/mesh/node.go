package mesh

import (
	"context"
	"crypto/ed25519"
	"sync"
	"time"

	"shoal/net/internal/signal"
	"shoal/net/invite"
	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

const (
	// tickEvery is the grain of every timer here, and how long changes to the
	// roster are saved up.
	tickEvery = 100 * time.Millisecond
	// goodbyeWait is how long Close waits for a goodbye to be heard, on
	// forwarded connections and then on the ones that carry them.
	goodbyeWait = 200 * time.Millisecond
	// maxConnections allows one to each player, and a replacement by each transport.
	maxConnections = 3 * link.MaxPlayers
)

// A node is one player's end of the mesh: the [link.Link] that Dial returns. It
// owns the goroutines and the one lock, under which nothing waits. Its parts
// have neither, and each uses only those listed before it.
type node struct {
	code    invite.Code
	env     environment
	port    *mappedPort // nil unless the router is asked for one
	ctx     context.Context
	stop    context.CancelFunc
	hubOpen chan struct{} // closed once hub is set
	hub     hub
	running sync.WaitGroup

	mu          sync.Mutex
	connections int // how many are running, in any state
	join        *join
	peers       *peers
	admission   *admission
	signaler    *signaler
	forwarder   *forwarder
	search      *search
	members     *members
	handshake   *handshake
}

// start returns a running node.
func start(env environment, code invite.Code, key ed25519.PrivateKey, j *join) *node {
	n := &node{code: code, env: env, hubOpen: make(chan struct{}), join: j}
	n.ctx, n.stop = context.WithCancel(context.Background())
	n.peers = newPeers(link.IDOf(key.Public().(ed25519.PublicKey)))
	n.admission = &admission{peers: n.peers}
	n.signaler = newSignaler(key, n.peers, func(data []byte) { n.hub.Send(data) })
	n.forwarder = newForwarder(n.peers)
	n.search = &search{join: j, peers: n.peers, admission: n.admission, signaler: n.signaler}
	n.members = newMembers(j, n.peers, n.admission, n.signaler.tokens)
	n.handshake = &handshake{join: j, peers: n.peers, admission: n.admission, signaler: n.signaler, tokens: n.signaler.tokens, search: n.search, start: n.startConnection}
	if n.port = openMappedPort(n.ctx, env); n.port != nil {
		n.running.Go(func() { n.port.keep(n.ctx) })
	}
	n.running.Go(n.run)
	return n
}

// run reads the hub and keeps the time.
func (n *node) run() {
	n.hub = n.env.meet(n.env.paths, n.code)
	defer n.hub.Close()
	close(n.hubOpen)
	n.do(n.tick)
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	for {
		select {
		case message := <-n.hub.Heard():
			n.do(func() { n.read(message, byHub) })
		case <-n.hub.Changed():
			n.do(n.search.hurry)
		case <-n.hub.Moved():
			n.port.renew()
		case <-ticker.C:
			n.do(n.tick)
		case <-n.ctx.Done():
			return
		}
	}
}

// do runs f under the lock.
func (n *node) do(f func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	f()
}

// tick does whatever has come due.
func (n *node) tick() {
	if n.members.closing {
		return
	}
	if n.peers.suspectIfAllQuiet() {
		n.hub.Doubt()
	}
	for _, p := range n.peers.all {
		p.closeStuck()
		if p.active != nil && p.active.stalled() {
			n.members.depart(p, link.Flooding)
		}
		n.forwarder.keepCarried(p)
		n.handshake.pursue(p)
	}
	n.peers.forgetIdle()
	n.signaler.tokens.forgetExpired()
	n.handshake.callNextResponder()
	n.search.queryIfDue()
	n.peers.announce()
	if n.connections == 0 {
		n.join.giveUpIfRefused()
	}
}

// read acts on a message that came by the hub, or through a neighbour.
func (n *node) read(data []byte, via link.ID) {
	if !n.members.closing {
		n.handshake.read(data, via)
	}
}

// startConnection runs a connection, in place of any that is pending by the same
// transport. It makes the offer, unless there is one to answer.
func (n *node) startConnection(c *connection, offer string) {
	if n.connections == maxConnections {
		return
	}
	n.connections++
	cfg := pipe.Config{Net: n.env.net, Servers: n.env.iceServers(n.hub.ICE()), Port: n.port.socket(), Offer: offer}
	if c.transport == forwarded {
		cfg.Tunnel = n.forwarder.open(c)
	}
	c.start(n.ctx, pipe.New(cfg))
	n.running.Go(func() {
		err := c.pipe.Run(c.ctx, receiver{n, c})
		n.do(func() {
			n.connections--
			n.forwarder.close(c)
			if n.members.ended(c, err) {
				n.search.hurry()
			}
		})
	})
}

func (n *node) Code() string { return n.code.String() }

func (n *node) Events() <-chan link.Event { return n.members.events }

func (n *node) Send(to link.ID, lane link.Lane, data []byte) {
	if !fits(lane, data) {
		return
	}
	n.do(func() {
		if c := n.peers.active(to); c != nil && !c.queue(lane, frame{kind: packetFrame, body: data}) {
			n.members.depart(c.peer, link.Flooding)
		}
	})
}

func (n *node) Backlog(to link.ID) (bytes int) {
	n.do(func() {
		if c := n.peers.active(to); c != nil {
			bytes = c.pipe.Backlog(link.Bulk)
		}
	})
	return bytes
}

func (n *node) SetAdmission(rules link.Admission) {
	n.do(func() {
		n.admission.set(rules)
		for _, id := range rules.Barred {
			if c := n.peers.active(id); c != nil {
				n.members.depart(c.peer, link.Removed)
			}
		}
	})
}

// MeetAt implements [link.Meeter].
func (n *node) MeetAt(ctx context.Context, server string) error {
	if err := (signal.Config{Server: server}).Validate(); err != nil {
		return err
	}
	n.do(func() {
		if !n.members.closing {
			n.running.Go(func() {
				<-n.hubOpen
				n.hub.AddServer(ctx, server)
			})
		}
	})
	return nil
}

// Advice implements [link.Adviser].
func (n *node) Advice() (advice string) {
	n.do(func() {
		if len(n.peers.connected()) == 0 {
			advice = n.join.advice()
		}
	})
	if advice == "" {
		advice = adviseOn(n.paths())
	}
	return advice
}

// paths returns the state of the hub's paths, or nil while it is being opened.
func (n *node) paths() []signal.PathState {
	select {
	case <-n.hubOpen:
		return append([]signal.PathState{}, n.hub.Paths()...)
	default:
		return nil
	}
}

func (n *node) Close() error {
	for _, transport := range []transport{forwarded, direct} {
		var leaving []*connection
		n.do(func() { leaving = n.members.sayGoodbye(transport) })
		// A peer hangs up when it hears the goodbye, and so has heard all before it.
		patience, cancel := context.WithTimeout(n.ctx, goodbyeWait)
		for _, c := range leaving {
			select {
			case <-c.ctx.Done():
			case <-patience.Done():
			}
		}
		cancel()
	}
	n.stop()
	n.running.Wait()
	return nil
}
