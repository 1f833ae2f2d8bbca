// Package pipe is the plumbing under the mesh: one connection with three lanes,
// tuned for a game. It knows nothing of rooms or of who is at the other end. Its
// owner carries a description each way, and vouches for it.
package pipe

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"shoal/net/link"
)

const (
	lanes = 3

	// answerWait allows for a slow public relay in both directions.
	answerWait = 4 * time.Second
	// openWait allows for TURN over TCP on a line that loses packets.
	openWait = 8 * time.Second
	// gatherPause lets candidates that are found together travel together.
	gatherPause = 10 * time.Millisecond
	// repeatPause is the wait before a description is sent again, in case it
	// was lost. It doubles each time.
	repeatPause = time.Second
	// closeWait matters only if a TURN server dies while Pion is asking it for a
	// permission. Nothing can interrupt that, so it is left to end by itself,
	// which takes it eight seconds at most.
	closeWait = 250 * time.Millisecond
	// keepAliveGap is the longest that an open Pipe sends nothing. The game speaks
	// more often, so in play it costs no packet.
	keepAliveGap = 400 * time.Millisecond
)

// maxMessage is the largest message on each lane. Fast has room for a whole
// datagram of a forwarded connection.
var maxMessage = [lanes]int{link.Fast: 2 << 10, link.Reliable: 64 << 10, link.Bulk: 64 << 10}

// ErrOversized says that the other end sent a message larger than its lane allows.
var ErrOversized = errors.New("pipe: oversized message")

var (
	errTimeout = errors.New("pipe: did not open in time")
	errSilent  = errors.New("pipe: the other end fell silent")
)

// Config says what a Pipe runs over, and which end of it this is.
type Config struct {
	Net     Network // nil for this machine's own
	Servers []Server
	Port    *Port   // may be nil
	Tunnel  *Tunnel // if set, the only route
	Offer   string  // the description to answer; empty to make the offer
}

// A Handler is told what happens on a Pipe.
type Handler interface {
	// Described gives the description that the other end must hear. It comes
	// again and again until the Pipe opens, and each one says all that those
	// before it did.
	Described(description string)
	// Opened comes once, before any message.
	Opened(relayed bool)
	// Received gives one message, to keep. An empty one is a keep-alive. Each lane calls it from a goroutine
	// of its own, and the first of all is on the Reliable lane. While it blocks
	// the lane is not read; an error ends the Pipe.
	Received(lane link.Lane, message []byte, at time.Time) error
}

// A connection is what a Pipe runs: our own WebRTC, the browser's, or a sealed tunnel.
type connection interface {
	// hear takes each description of the other end's. The first may be the offer.
	hear(description string) error
	// open writes our description, a part at a time, and returns once the lanes
	// can be used. If there is an offer, it has been heard.
	open(ctx context.Context, describe func(part string)) (relayed bool, err error)
	send(lane link.Lane, message []byte)
	backlog(lane link.Lane) int
	// read waits for a lane's next message, and says when it came.
	read(lane link.Lane) (message []byte, at time.Time, err error)
	// quiet returns how long it is since the other end was heard.
	quiet() time.Duration
	// close tells the other end, and ends every read. Open has returned.
	close()
}

// A Pipe is one connection, from its offer to its end.
type Pipe struct {
	cfg      Config
	heard    chan string
	conn     connection // set before Opened
	began    time.Time
	sent     atomic.Int64 // when the last message went, since began
	received atomic.Int64 // and when the last came
}

// New returns a Pipe that does nothing until it is Run.
func New(cfg Config) *Pipe {
	return &Pipe{cfg: cfg, heard: make(chan string, 8), began: time.Now()}
}

// Hear takes a description from the other end. It never blocks.
func (p *Pipe) Hear(description string) {
	select {
	case p.heard <- description:
	default: // The other end repeats itself.
	}
}

// Send queues a message on a Pipe that has opened. It never blocks.
func (p *Pipe) Send(lane link.Lane, message []byte) {
	p.sent.Store(int64(time.Since(p.began)))
	p.conn.send(lane, message)
}

// Quiet returns how long it is since the other end of an open Pipe was heard.
func (p *Pipe) Quiet() time.Duration { return p.conn.quiet() }

// Probe sends a keep-alive now. An end that has not heard us for a while answers at once.
func (p *Pipe) Probe() { p.Send(link.Fast, nil) }

// keepAlive probes if that is due, and returns how soon the next may be.
func (p *Pipe) keepAlive() time.Duration {
	if wait := keepAliveGap + time.Duration(p.sent.Load()) - time.Since(p.began); wait > 0 {
		return wait
	}
	p.Probe()
	return keepAliveGap
}

// Backlog returns how many bytes of a lane the other end has yet to acknowledge.
// A browser tells only how many it has yet to send.
func (p *Pipe) Backlog(lane link.Lane) int { return p.conn.backlog(lane) }

// Run connects, and reads until the connection breaks or ctx ends. It returns
// why, once all of its goroutines have ended.
func (p *Pipe) Run(ctx context.Context, h Handler) (err error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	if p.cfg.Tunnel != nil {
		p.conn, err = newSealed(p.cfg, end)
	} else {
		p.conn, err = newWebRTC(ctx, p.cfg, end)
	}
	if err != nil {
		return err
	}

	var opening, reading sync.WaitGroup
	if relayed, err := p.connect(ctx, h, &opening); err != nil {
		end(err)
	} else {
		h.Opened(relayed)
		reading.Go(func() {
			end(p.read(link.Reliable, h, sync.OnceFunc(func() {
				reading.Go(func() { end(p.read(link.Fast, h, func() {})) })
				reading.Go(func() { end(p.read(link.Bulk, h, func() {})) })
			})))
		})
		for ctx.Err() == nil {
			select {
			case <-time.After(p.keepAlive()):
			case <-ctx.Done():
			}
		}
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		opening.Wait()
		p.conn.close()
	}()
	select {
	case <-closed:
	case <-time.After(closeWait):
	}
	reading.Wait()
	return context.Cause(ctx)
}

// connect trades descriptions with the other end until the lanes are open.
func (p *Pipe) connect(ctx context.Context, h Handler, opening *sync.WaitGroup) (relayed bool, err error) {
	giveUp, heard := time.NewTimer(answerWait), false
	defer giveUp.Stop()
	hear := func(description string) error {
		if !heard {
			heard = true
			giveUp.Reset(openWait)
		}
		return p.conn.hear(description)
	}
	if p.cfg.Offer != "" {
		if err := hear(p.cfg.Offer); err != nil {
			return false, err
		}
	}

	type outcome struct {
		relayed bool
		err     error
	}
	parts, opened := make(chan string, 1+maxCandidates), make(chan outcome, 1)
	opening.Go(func() {
		relayed, err := p.conn.open(ctx, func(part string) {
			select {
			case parts <- part:
			default:
			}
		})
		opened <- outcome{relayed, err}
	})

	var ours strings.Builder
	var describe <-chan time.Time
	pause := repeatPause
	for {
		select {
		case o := <-opened:
			return o.relayed, o.err
		case part := <-parts:
			ours.WriteString(part)
			describe, pause = time.After(gatherPause), repeatPause
		case <-describe:
			h.Described(ours.String())
			describe, pause = time.After(pause), 2*pause
		case description := <-p.heard:
			if err := hear(description); err != nil {
				return false, err
			}
		case <-giveUp.C:
			return false, errTimeout
		case <-ctx.Done():
			return false, context.Cause(ctx)
		}
	}
}

// read hands a lane's messages to h until there is an error, and calls after
// each time that it has.
func (p *Pipe) read(lane link.Lane, h Handler, after func()) error {
	for {
		message, at, err := p.conn.read(lane)
		if err == nil {
			err = h.Received(lane, message, at)
		}
		if err != nil {
			return err
		}
		after()
		if now := at.Sub(p.began); now-time.Duration(p.received.Swap(int64(now))) > 2*keepAliveGap {
			p.Probe() // After a gap, the other end is in doubt of us too.
		}
		p.keepAlive() // A hidden tab's timers are slow, but its messages are not.
	}
}
