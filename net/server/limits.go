package server

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A resource is something that a client holds for a while.
type resource int

const (
	webSockets  resource = iota // TCP connections to the signaling port, upgraded or not
	members                     // places in a topic
	topics                      // distinct topics
	turnSockets                 // TCP connections to the TURN port
	allocations                 // relayed addresses
	resources
)

type quota struct{ each, all int }

type pace struct {
	perSecond rate.Limit
	burst     int
}

func (p pace) limiter() *rate.Limiter { return rate.NewLimiter(p.perSecond, p.burst) }

type limits struct {
	hold        [resources]quota
	messages    pace // envelopes, pings and new connections
	permissions pace // peers named to the relay
	relayed     pace // bytes, in and out together
	topicSize   int
	backlog     int // bytes that wait for one member
	clients     int
	credentials time.Duration // how long they open new allocations
}

// standardLimits are set by 32 players behind one address, with room to spare.
// They have 992 connections to each other, and each connection takes an
// allocation by UDP and another by TCP. In a feast they upload 36 Mbit/s, which
// passes the relay twice.
var standardLimits = limits{
	hold: [resources]quota{
		webSockets:  {each: 256, all: 20_000},
		members:     {each: 128, all: 10_000},
		topics:      {each: 64, all: 10_000},
		turnSockets: {each: 2048, all: 8192},
		allocations: {each: 4096, all: 12_000},
	},
	messages:    pace{500, 16_000},
	permissions: pace{200, 32_000},
	relayed:     pace{100e6 / 8, 4 << 20},
	topicSize:   128,
	backlog:     1 << 20,
	clients:     50_000,
	credentials: time.Hour,
}

// clientOf returns the addresses that count as one client with ip. In IPv6 a
// home has a whole /64.
func clientOf(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

func addrPort(addr net.Addr) netip.AddrPort {
	var ap netip.AddrPort
	if a, ok := addr.(interface{ AddrPort() netip.AddrPort }); ok {
		ap = a.AddrPort()
	}
	return netip.AddrPortFrom(ap.Addr().Unmap(), ap.Port())
}

// A ledger keeps each client's account.
type ledger struct {
	limits

	mu       sync.Mutex
	accounts map[netip.Prefix]*account
	held     [resources]int
	swept    time.Time
}

type account struct {
	messages, permissions, relayed *rate.Limiter

	// Guarded by the ledger's mutex.
	held   [resources]int
	topics map[topic]int
	used   time.Time
}

// forgetAfter is long enough for every pace to refill, so that a client gains
// nothing by hanging up.
const forgetAfter = 3 * time.Minute

func newLedger(lim limits) *ledger {
	return &ledger{limits: lim, accounts: map[netip.Prefix]*account{}}
}

// account returns a client's account, or nil if there are too many clients.
func (l *ledger) account(client netip.Prefix) *account {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.swept) > forgetAfter {
		l.swept = now
		for client, a := range l.accounts {
			if a.held == [resources]int{} && now.Sub(a.used) > forgetAfter {
				delete(l.accounts, client)
			}
		}
	}
	a := l.accounts[client]
	if a == nil {
		if len(l.accounts) >= l.clients {
			return nil
		}
		a = &account{
			messages:    l.messages.limiter(),
			permissions: l.permissions.limiter(),
			relayed:     l.relayed.limiter(),
			topics:      map[topic]int{},
		}
		l.accounts[client] = a
	}
	a.used = now
	return a
}

// take charges one r to a, if the limits allow. Calling release again does nothing.
func (l *ledger) take(a *account, r resource) (release func(), ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.allows(a, r) {
		return nil, false
	}
	l.count(a, r, +1)
	return sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.count(a, r, -1)
	}), true
}

// takePlace charges a place in t to a, and t itself if a has no other place there.
func (l *ledger) takePlace(a *account, t topic) (release func(), ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.allows(a, members) || a.topics[t] == 0 && !l.allows(a, topics) {
		return nil, false
	}
	l.count(a, members, +1)
	if a.topics[t]++; a.topics[t] == 1 {
		l.count(a, topics, +1)
	}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.count(a, members, -1)
		if a.topics[t]--; a.topics[t] == 0 {
			delete(a.topics, t)
			l.count(a, topics, -1)
		}
	}, true
}

func (l *ledger) allows(a *account, r resource) bool {
	return a != nil && a.held[r] < l.hold[r].each && l.held[r] < l.hold[r].all
}

func (l *ledger) count(a *account, r resource, change int) {
	a.held[r] += change
	l.held[r] += change
	a.used = time.Now()
}
