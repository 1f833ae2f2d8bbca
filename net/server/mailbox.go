package server

import (
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// A mailbox holds what waits to be written to one member of a topic. Most members
// are silent all evening, so it has a goroutine only while it has mail.
type mailbox struct {
	ctx   context.Context // ends with the connection
	drop  context.CancelFunc
	limit int // of the backlog, in bytes

	mu         sync.Mutex
	ws         *websocket.Conn // nil until open
	letters    []letter
	backlog    int
	delivering bool
	timer      *time.Timer
	carrier    sync.WaitGroup
}

type letter struct {
	kind websocket.MessageType
	data []byte
}

// postage is what a letter weighs beyond its bytes, so that empty ones count.
const postage = 64

// post never waits: a member that has stopped reading is dropped instead.
func (m *mailbox) post(kind websocket.MessageType, data []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.backlog += postage + cap(data); m.backlog > m.limit {
		m.drop()
		return
	}
	m.letters = append(m.letters, letter{kind, data})
	m.dispatch()
}

// open begins delivery, with what has been posted so far.
func (m *mailbox) open(ws *websocket.Conn) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ws = ws
	m.dispatch()
}

// every calls f at an interval, until the mailbox closes.
func (m *mailbox) every(interval time.Duration, f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ctx.Err() == nil {
		m.timer = time.AfterFunc(interval, func() {
			f()
			m.every(interval, f)
		})
	}
}

// close ends the connection, and waits until nothing is being written to it.
func (m *mailbox) close() {
	m.mu.Lock()
	m.drop()
	if m.timer != nil {
		m.timer.Stop()
	}
	m.mu.Unlock()
	m.carrier.Wait()
}

// dispatch needs the mutex.
func (m *mailbox) dispatch() {
	if m.ws != nil && !m.delivering && m.ctx.Err() == nil {
		m.delivering = true
		m.carrier.Go(m.deliver)
	}
}

func (m *mailbox) deliver() {
	for letters := m.collect(); letters != nil; letters = m.collect() {
		for _, l := range letters {
			if m.ws.Write(m.ctx, l.kind, l.data) != nil {
				m.drop()
				return
			}
		}
	}
}

// collect empties the mailbox. Finding it empty ends the delivery.
func (m *mailbox) collect() []letter {
	m.mu.Lock()
	defer m.mu.Unlock()
	letters := m.letters
	m.letters, m.backlog, m.delivering = nil, 0, letters != nil
	return letters
}
