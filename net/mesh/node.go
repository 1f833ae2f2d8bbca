package mesh

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"sync"
	"time"

	"golang.org/x/time/rate"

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
	// Whatever ids a guest makes up, the ports of a NAT are probed no more often than this.
	probeEvery = time.Minute
	probeBurst = 3
	// maxConnections allows one to each player, and a replacement by each transport.
	maxConnections = (1 + transports) * link.MaxPlayers
)

// A node is one player's end of the mesh: the [link.Link] that Dial returns. It
// owns the goroutines and the one lock, under which nothing waits. Its parts
// have neither, and each uses only those listed before it.
type node struct {
	env      environment
	port     *pipe.Port    // nil unless the router is asked for one
	moved    chan struct{} // has the router asked again, since it may now be another
	ctx      context.Context
	stop     context.CancelFunc
	hubs     *hubs
	running  sync.WaitGroup
	probings *rate.Limiter

	mu          sync.Mutex
	connections int // how many are running, in any state
	join        *join
	peers       *peers
	admission   *admission
	signaler    *signaler
	search      *search
	members     *members
	handshake   *handshake
	standby     *standby
}

// start returns a running node.
func start(env environment, code invite.Code, key ed25519.PrivateKey, j *join) *node {
	n := &node{env: env, join: j, moved: make(chan struct{}, 1), probings: rate.NewLimiter(rate.Every(probeEvery), probeBurst)}
	n.ctx, n.stop = context.WithCancel(context.Background())
	n.hubs = &hubs{ctx: n.ctx, running: &n.running, key: key, events: n, code: code, byCode: map[string]*codeHub{}}
	n.peers = newPeers(link.IDOf(key.Public().(ed25519.PublicKey)))
	n.admission = &admission{peers: n.peers}
	n.signaler = newSignaler(key, n.peers, func(data []byte) { n.hubs.with(func(h hub) { h.Send(data) }) })
	n.search = &search{join: j, peers: n.peers, admission: n.admission, signaler: n.signaler}
	n.members = newMembers(j, n.peers, n.admission, n.signaler.tokens)
	n.handshake = &handshake{join: j, peers: n.peers, admission: n.admission, signaler: n.signaler, tokens: n.signaler.tokens, search: n.search, members: n.members, hubs: n.hubs, start: n.startConnection}
	n.port = pipe.OpenPort(n.ctx, &n.running, env.net, env.mapPort, n.moved)
	n.hubs.open = func(code invite.Code) hub { return env.meet(env.paths, code) }
	n.standby = newStandby(n.peers, code.Server(), n.hubs.addServer)
	n.hubs.set(link.Codes{Current: code.Words()})
	n.running.Go(n.run)
	return n
}

// run keeps the time.
func (n *node) run() {
	for tick := time.Tick(tickEvery); ; {
		select {
		case <-tick:
			n.do(n.tick)
		case <-n.ctx.Done():
			return
		}
	}
}

func (n *node) hubHeard(message []byte) { n.do(func() { n.read(message, byHub) }) }
func (n *node) hubChanged()             { n.do(n.search.hurry) }
func (n *node) refusedRedirect()        { n.do(func() { n.join.refuse(link.ErrMoved) }) }

func (n *node) hubMoved() {
	select {
	case n.moved <- struct{}{}:
	default:
	}
}

func (n *node) hubCarried(datagram []byte) {
	if f, ok := parseFrame(link.Fast, datagram); ok {
		n.do(func() { n.peers.deliver(f) })
	}
}

func (n *node) hubOpened() {
	n.do(func() {
		n.search.restart()
		n.tick()
	})
}

// redirected follows a redirect while the player is still joining, and so has
// nothing to lose. Once the player is in a room, the game decides whom to believe.
func (n *node) redirected(to link.Redirected) {
	n.do(func() {
		switch {
		case n.members.closing:
		case !n.join.member:
			n.join.redirect()
			n.hubs.set(link.Codes{Current: to.Code})
		case !n.members.congested():
			n.members.events <- to
		}
	})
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
		n.hubs.with(hub.Doubt)
	}
	for _, p := range n.peers.all {
		p.closeStuck()
		if p.active != nil && p.active.stalled() {
			n.members.depart(p, link.Flooding)
		}
		n.peers.keepCarried(p)
		n.handshake.pursue(p)
	}
	n.peers.forgetIdle()
	n.signaler.tokens.forgetExpired()
	n.handshake.callNextResponder()
	n.search.queryIfDue()
	n.peers.announce()
	n.standby.tick(serverDown(n.env.paths.Server, n.paths()))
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
	var offered []signal.ICEServer
	n.hubs.with(func(h hub) { offered = h.ICE() })
	cfg := pipe.Config{Net: n.env.net, Servers: n.env.iceServers(offered), Port: n.port, Offer: offer}
	cfg.MayProbe = func() (may bool) {
		n.do(func() { may = c.peer.startProbing(n.probings) })
		return may
	}
	if c.transport != direct {
		cfg.Tunnel = c.openTunnel(n.peers)
	}
	c.start(n.ctx, pipe.New(cfg))
	n.running.Go(func() {
		err := c.pipe.Run(c.ctx, receiver{n, c})
		n.do(func() {
			n.connections--
			if n.members.ended(c, err) {
				n.search.hurry()
			}
		})
	})
}

func (n *node) Code() string {
	code, _ := n.hubs.current()
	return code.String()
}

func (n *node) SetCodes(codes link.Codes) {
	n.do(func() {
		if !n.members.closing {
			n.hubs.set(codes)
		}
	})
}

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

func (n *node) MeetAt(server string) { n.hubs.addServer(server) }

func (n *node) Advertise(own link.Listener) { n.do(func() { n.standby.advertise(own) }) }

func (n *node) Reach() (r link.Reach) {
	paths := n.paths()
	n.do(func() {
		r = link.Reach{ServerDown: n.standby.serverGone(), Successor: n.standby.successor(), TakeOver: n.standby.mustTakeOver()}
		if len(n.peers.connected()) == 0 {
			r.Advice = n.join.advice()
		}
	})
	r.Advice, r.Offline = cmp.Or(r.Advice, adviseOn(paths, r.ServerDown)), offline(paths)
	return r
}

// paths returns the state of the hub's paths, or nil while it is being opened.
func (n *node) paths() (states []signal.PathState) {
	n.hubs.with(func(h hub) { states = append([]signal.PathState{}, h.Paths()...) })
	return states
}

func (n *node) Close() error {
	for _, by := range [][]transport{{forwarded}, {viaServer, direct}} {
		var leaving []*connection
		n.do(func() { leaving = n.members.sayGoodbye(by...) })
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
