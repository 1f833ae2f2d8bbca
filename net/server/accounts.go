package server

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// accounts counts what each client holds and does, against the limits.
type accounts struct {
	limits

	mu       sync.Mutex
	byClient map[netip.Prefix]*account
	held     [resources]int
	swept    time.Time
}

type account struct {
	messages, files, permissions, relayed *rate.Limiter

	// Guarded by the mutex of accounts.
	held  [resources]int
	rooms map[roomID]int
	used  time.Time
}

// forgetAfter is long enough for every rate limiter to refill, so that a client gains
// nothing by hanging up.
const forgetAfter = 3 * time.Minute

func newAccounts(lim limits) *accounts {
	return &accounts{limits: lim, byClient: map[netip.Prefix]*account{}}
}

// account returns a client's account, or nil if there are too many clients.
func (l *accounts) account(client netip.Prefix) *account {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.swept) > forgetAfter {
		l.swept = now
		for client, a := range l.byClient {
			if a.held == [resources]int{} && now.Sub(a.used) > forgetAfter {
				delete(l.byClient, client)
			}
		}
	}
	a := l.byClient[client]
	if a == nil {
		if len(l.byClient) >= l.clients {
			return nil
		}
		a = &account{
			messages:    l.messages.limiter(),
			files:       l.files.limiter(),
			permissions: l.permissions.limiter(),
			relayed:     l.relayed.limiter(),
			rooms:       map[roomID]int{},
		}
		l.byClient[client] = a
	}
	a.used = now
	return a
}

// take charges one r to a, if the limits allow. Calling release again does nothing.
func (l *accounts) take(a *account, r resource) (release func(), ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if a == nil || a.held[r] >= l.hold[r].each || l.held[r] >= l.hold[r].all {
		return nil, false
	}
	l.count(a, r, +1)
	return sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.count(a, r, -1)
	}), true
}

// enter charges a place in a room to a, if the limits allow.
func (l *accounts) enter(a *account, room roomID) (leave func(), ok bool) {
	release, ok := l.take(a, places)
	if !ok {
		return nil, false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	a.rooms[room]++
	return func() {
		release()
		l.mu.Lock()
		defer l.mu.Unlock()
		if a.rooms[room]--; a.rooms[room] == 0 {
			delete(a.rooms, room)
		}
	}, true
}

// inRoom reports whether a user is signaling in its room.
func (l *accounts) inRoom(u user) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.byClient[u.client]
	return a != nil && a.rooms[u.room] > 0
}

func (l *accounts) count(a *account, r resource, change int) {
	a.held[r] += change
	l.held[r] += change
	a.used = time.Now()
}
