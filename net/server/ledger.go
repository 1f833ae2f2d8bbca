package server

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A ledger keeps each client's account.
type ledger struct {
	limits

	mu       sync.Mutex
	accounts map[netip.Prefix]*account
	held     [resources]int
	swept    time.Time
}

type account struct {
	messages, files, permissions, relayed *rate.Limiter

	// Guarded by the ledger's mutex.
	held   [resources]int
	topics map[roomID]int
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
			files:       l.files.limiter(),
			permissions: l.permissions.limiter(),
			relayed:     l.relayed.limiter(),
			topics:      map[roomID]int{},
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
func (l *ledger) takePlace(a *account, t roomID) (release func(), ok bool) {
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

// hasPlace reports whether a user is signaling in its room.
func (l *ledger) hasPlace(u user) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.accounts[u.client]
	return a != nil && a.topics[u.room] > 0
}

func (l *ledger) allows(a *account, r resource) bool {
	return a != nil && a.held[r] < l.hold[r].each && l.held[r] < l.hold[r].all
}

func (l *ledger) count(a *account, r resource, change int) {
	a.held[r] += change
	l.held[r] += change
	a.used = time.Now()
}
