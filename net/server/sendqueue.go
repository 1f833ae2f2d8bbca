package server

import (
	"context"
	"sync"

	"github.com/coder/websocket"

	"shoal/net/internal/signal"
)

// envelopeCost is added to the size of each queued envelope, so that empty ones count.
const envelopeCost = 64

// A sendQueue holds what waits to be written to one connection. Most connections
// are silent all evening, so it has a goroutine only while it is not empty.
type sendQueue struct {
	ctx     context.Context // ends with the connection
	hangUp  context.CancelFunc
	address signal.Address
	limit   int // of the backlog, in bytes

	mu        sync.Mutex
	ws        *websocket.Conn // nil until start
	envelopes [][]byte
	backlog   int
	writing   bool
	writer    sync.WaitGroup
}

// push never waits. It hangs up on a client that has stopped reading.
func (q *sendQueue) push(envelope []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.backlog += envelopeCost + cap(envelope); q.backlog > q.limit {
		q.hangUp()
		return
	}
	q.envelopes = append(q.envelopes, envelope)
	q.wakeWriter()
}

// pushIfIdle drops a datagram if the client is falling behind, as a network would.
func (q *sendQueue) pushIfIdle(datagram []byte) {
	q.mu.Lock()
	behind := q.backlog > q.limit/4
	q.mu.Unlock()
	if !behind {
		q.push(datagram)
	}
}

// start begins to write, with what has been pushed so far.
func (q *sendQueue) start(ws *websocket.Conn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.ws = ws
	q.wakeWriter()
}

// close ends the connection, and waits for the writer. Nothing may be pushed from then on.
func (q *sendQueue) close() {
	q.hangUp()
	q.writer.Wait()
}

// wakeWriter needs the mutex.
func (q *sendQueue) wakeWriter() {
	if q.ws != nil && !q.writing {
		q.writing = true
		q.writer.Go(q.write)
	}
}

func (q *sendQueue) write() {
	for envelopes := q.takeAll(); envelopes != nil; envelopes = q.takeAll() {
		for _, envelope := range envelopes {
			if q.ws.Write(q.ctx, websocket.MessageBinary, envelope) != nil {
				q.hangUp()
				return
			}
		}
	}
}

// takeAll empties the queue. If it was empty already, the writer must stop.
func (q *sendQueue) takeAll() [][]byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	envelopes := q.envelopes
	q.envelopes, q.backlog, q.writing = nil, 0, envelopes != nil
	return envelopes
}
