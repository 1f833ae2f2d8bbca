package pipe

import (
	"context"
	"sync/atomic"
	"time"

	"shoal/net/link"
)

// events carries what happens on a connection to the Pipe that runs it.
type events struct {
	ctx       context.Context
	end       context.CancelCauseFunc
	described chan string // each new part of our description
	opened    chan bool   // whether the route is through a TURN server
	arrivals  [lanes]chan arrival
	unread    atomic.Int64 // bytes
}

type arrival struct {
	data []byte
	at   time.Time
}

func newEvents(ctx context.Context) *events {
	e := &events{described: make(chan string, 1+maxCandidates), opened: make(chan bool, 1)}
	e.ctx, e.end = context.WithCancelCause(ctx)
	for lane := range e.arrivals {
		e.arrivals[lane] = make(chan arrival)
	}
	return e
}

// deliver waits until the Pipe takes a message. On a desktop that slows the
// sender. In a page each message waits in a goroutine of its own, and the channel
// keeps them in order.
func (e *events) deliver(lane link.Lane, data []byte) {
	size := int64(len(data) + unreadOverhead)
	defer e.unread.Add(-size)
	if e.unread.Add(size) > maxUnread || len(data) > maxMessage[lane] {
		e.end(ErrOversized)
	}
	if e.ctx.Err() == nil {
		select {
		case e.arrivals[lane] <- arrival{data, time.Now()}:
		case <-e.ctx.Done():
		}
	}
}

// offerTo sends on a channel, unless it is full.
func offerTo[T any](c chan<- T, value T) {
	select {
	case c <- value:
	default:
	}
}
