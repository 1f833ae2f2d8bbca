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
	// maxCalls allows one connection to each player, and both ways of replacing it.
	maxCalls = 3 * link.MaxPlayers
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

	mu        sync.Mutex
	calls     int // how many are running, in any state
	join      *join
	peers     *peers
	door      *door
	mail      *mail
	forwarder *forwarder
	search    *search
	members   *members
	handshake *handshake
}

// start returns a running node.
func start(env environment, code invite.Code, key ed25519.PrivateKey, j *join) *node {
	n := &node{code: code, env: env, hubOpen: make(chan struct{}), join: j}
	n.ctx, n.stop = context.WithCancel(context.Background())
	n.peers = newPeers(link.IDOf(key.Public().(ed25519.PublicKey)))
	n.door = &door{peers: n.peers}
	n.mail = newMail(key, n.peers, func(letter []byte) { n.hub.Send(letter) })
	n.forwarder = newForwarder(n.peers)
	n.search = &search{join: j, peers: n.peers, door: n.door, mail: n.mail}
	n.members = newMembers(j, n.peers, n.door, n.mail.tickets)
	n.handshake = &handshake{join: j, peers: n.peers, door: n.door, mail: n.mail, search: n.search, begin: n.begin}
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
	if n.peers.doubtIfAllQuiet() {
		n.hub.Doubt()
	}
	for _, p := range n.peers.all {
		p.endLongRinging()
		if p.live != nil && p.live.stalled() {
			n.members.depart(p, link.Flooding)
		}
		n.forwarder.keepCarried(p)
		n.handshake.pursue(p)
	}
	n.peers.forgetIdle()
	n.handshake.callNextResponder()
	n.search.knockIfDue()
	n.peers.announce()
	if n.calls == 0 {
		n.join.giveUpIfRefused()
	}
}

// read acts on a letter that came by the hub, or by way of a neighbour.
func (n *node) read(letter []byte, via link.ID) {
	if !n.members.closing {
		n.handshake.read(letter, via)
	}
}

// begin runs a call, in place of any that is ringing the same way. It makes the
// offer, unless there is one to answer.
func (n *node) begin(c *call, offer string) {
	if n.calls == maxCalls {
		return
	}
	n.calls++
	cfg := pipe.Config{Net: n.env.net, Servers: n.env.iceServers(n.hub.ICE()), Port: n.port.socket(), Offer: offer}
	if c.way == forwarded {
		cfg.Tunnel = n.forwarder.open(c)
	}
	c.ring(n.ctx, pipe.New(cfg))
	n.running.Go(func() {
		err := c.pipe.Run(c.ctx, receiver{n, c})
		n.do(func() {
			n.calls--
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
		if c := n.peers.live(to); c != nil && !c.queue(lane, frame{kind: packetFrame, body: data}) {
			n.members.depart(c.peer, link.Flooding)
		}
	})
}

func (n *node) Backlog(to link.ID) (bytes int) {
	n.do(func() {
		if c := n.peers.live(to); c != nil {
			bytes = c.pipe.Backlog(link.Bulk)
		}
	})
	return bytes
}

func (n *node) SetDoor(rules link.Door) {
	n.do(func() {
		n.door.set(rules)
		for _, id := range rules.Barred {
			if c := n.peers.live(id); c != nil {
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
	for _, way := range []way{forwarded, direct} {
		var leaving []*call
		n.do(func() { leaving = n.members.sayGoodbye(way) })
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
