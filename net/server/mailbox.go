package server

import (
	"context"
	"sync"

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
	letters    [][]byte
	backlog    int
	delivering bool
	carrier    sync.WaitGroup
}

// postage is what a letter weighs beyond its bytes, so that empty ones count.
const postage = 64

// post never waits: a member that has stopped reading is dropped instead.
func (m *mailbox) post(data []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.backlog += postage + cap(data); m.backlog > m.limit {
		m.drop()
		return
	}
	m.letters = append(m.letters, data)
	m.dispatch()
}

// open begins delivery, with what has been posted so far.
func (m *mailbox) open(ws *websocket.Conn) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ws = ws
	m.dispatch()
}

// close ends the connection, and waits until nothing is being written to it.
func (m *mailbox) close() {
	m.mu.Lock()
	m.drop()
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
			if m.ws.Write(m.ctx, websocket.MessageBinary, l) != nil {
				m.drop()
				return
			}
		}
	}
}

// collect empties the mailbox. Finding it empty ends the delivery.
func (m *mailbox) collect() [][]byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	letters := m.letters
	m.letters, m.backlog, m.delivering = nil, 0, letters != nil
	return letters
}
