// Package pipe is one connection with three lanes: WebRTC's data channels, or the
// same over a sealed tunnel. It knows nothing of rooms or of who is at the other
// end. Its owner carries a description each way, and vouches for it.
package pipe

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/logging"

	"shoal/net/link"
)

const (
	lanes = 3

	// answerWait allows for a slow public broker in both directions.
	answerWait = 4 * time.Second
	// openWait allows for TURN over TCP on a network that loses packets.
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
	// keepAliveGap is the longest that an open Pipe sends nothing. The game sends
	// more often, so in play it costs no packet.
	keepAliveGap = 400 * time.Millisecond
	// silence is how long the other end may go unheard. It outlasts a Wi-Fi roam.
	silence = 5 * time.Second

	// With SCTP's defaults, packets would flow again only seconds after an outage.
	minWindow     = 128 << 10
	maxRetransmit = 500 * time.Millisecond
	// maxSCTPMessage is above every lane's limit, so that the Pipe sees a message that breaks it.
	maxSCTPMessage = 256 << 10

	// A browser reads all that it is sent, so its peer cannot be slowed. maxUnread
	// holds the largest backlog that a sender allows itself.
	maxUnread = 16 << 20
	// unreadOverhead is about the stack of the goroutine in which a message waits.
	unreadOverhead = 2 << 10
)

// maxMessage is the largest message on each lane. Fast has room for a whole
// datagram of a forwarded connection.
var maxMessage = [lanes]int{link.Fast: 2 << 10, link.Reliable: 64 << 10, link.Bulk: 64 << 10}

// noLogs keeps Pion's logs off the player's terminal, whatever the environment says.
var noLogs = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

// ErrOversized says that the other end sent a message larger than its lane allows.
var ErrOversized = errors.New("pipe: oversized message")

var (
	errTimeout = errors.New("pipe: did not open in time")
	errBroken  = errors.New("pipe: the other end closed, or fell silent")
)

// Config says what a Pipe runs over, and which end of it this is.
type Config struct {
	Net     Network // nil for this machine's own
	Servers []Server
	Port    *Port   // may be nil
	Tunnel  *Tunnel // if set, it is used in place of WebRTC
	Offer   string  // the description to answer; empty to make the offer
	// MayProbe is asked at most once, if a desktop has found no route and probing the ports of a NAT could find one.
	MayProbe func() bool
}

// A Mapper keeps a UDP port of this machine mapped at the router until ctx ends,
// and asks afresh at each signal on moved. It reports each outcome: the outside
// address, or zero for none.
type Mapper func(ctx context.Context, port uint16, moved <-chan struct{}, report func(netip.AddrPort))

// A Handler is told what happens on a Pipe.
type Handler interface {
	// Described gives the description that the other end must hear. It is called
	// repeatedly until the Pipe opens, and each description includes the earlier ones.
	Described(description string)
	// Opened comes once, before any message.
	Opened(relayed bool)
	// Received gives one message, to keep. An empty one is a keep-alive. Each lane
	// calls it from a goroutine of its own, and the first call is on the Reliable
	// lane. While it blocks the lane is not read; an error ends the Pipe.
	Received(lane link.Lane, message []byte, at time.Time) error
}

// A connection is what a Pipe runs. It reports back through its events.
type connection interface {
	// start makes our offer, or answers theirs.
	start(offer string) error
	// hear takes each later description from the other end.
	hear(description string) error
	send(lane link.Lane, message []byte)
	backlog(lane link.Lane) int
	// close tells the other end, and frees what the connection holds.
	close()
}

// A Pipe is one connection, from its offer to its end.
type Pipe struct {
	cfg          Config
	descriptions chan string // from the other end
	events       *events     // set by Run
	conn         connection  // set by Run
	began        time.Time
	sent         atomic.Int64 // when the last message went, since began
	received     atomic.Int64 // and when the last came
}

// New returns a Pipe that does nothing until it is Run.
func New(cfg Config) *Pipe {
	return &Pipe{cfg: cfg, descriptions: make(chan string, 8), began: time.Now()}
}

// Hear takes a description from the other end. It never blocks.
func (p *Pipe) Hear(description string) { offerTo(p.descriptions, description) }

// Send queues a message on a Pipe that has opened. It never blocks.
func (p *Pipe) Send(lane link.Lane, message []byte) {
	p.sent.Store(int64(time.Since(p.began)))
	p.conn.send(lane, message)
}

// Quiet returns how long an open Pipe has had nothing to read.
func (p *Pipe) Quiet() time.Duration {
	if p.events.unread.Load() > 0 {
		return 0
	}
	return time.Since(p.began) - time.Duration(p.received.Load())
}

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
// why, once its sockets are closed and h is no longer called.
func (p *Pipe) Run(ctx context.Context, h Handler) (err error) {
	p.events = newEvents(ctx)
	defer p.events.end(nil)
	if p.cfg.Tunnel != nil {
		p.conn, err = newSealed(p.cfg.Tunnel, p.events)
	} else {
		p.conn, err = newPeerConnection(p.cfg, p.events)
	}
	if err != nil {
		return err
	}
	if err := p.connect(h); err != nil {
		p.events.end(err)
	} else {
		p.serve(h)
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		p.conn.close()
	}()
	select {
	case <-closed:
	case <-time.After(closeWait):
	}
	return context.Cause(p.events.ctx)
}

// connect trades descriptions with the other end until the lanes are open.
func (p *Pipe) connect(h Handler) error {
	if err := p.conn.start(p.cfg.Offer); err != nil {
		return err
	}
	giveUp := time.NewTimer(answerWait)
	heard := sync.OnceFunc(func() { giveUp.Reset(openWait) })
	if p.cfg.Offer != "" {
		heard()
	}
	var ours strings.Builder
	var describe <-chan time.Time
	for pause := repeatPause; ; {
		select {
		case part := <-p.events.described:
			ours.WriteString(part)
			describe, pause = time.After(gatherPause), repeatPause
		case <-describe:
			h.Described(ours.String())
			describe, pause = time.After(pause), 2*pause
		case description := <-p.descriptions:
			heard()
			if err := p.conn.hear(description); err != nil {
				return err
			}
		case relayed := <-p.events.opened:
			p.received.Store(int64(time.Since(p.began)))
			h.Opened(relayed)
			return nil
		case <-giveUp.C:
			return errTimeout
		case <-p.events.ctx.Done():
			return context.Cause(p.events.ctx)
		}
	}
}

// serve reads the lanes and sends keep-alives, until the connection ends.
func (p *Pipe) serve(h Handler) {
	var reading sync.WaitGroup
	defer reading.Wait()
	reading.Go(func() {
		p.read(link.Reliable, h)
		for lane := range link.Lane(lanes) {
			reading.Go(func() {
				for p.events.ctx.Err() == nil {
					p.read(lane, h)
				}
			})
		}
	})
	for p.events.ctx.Err() == nil {
		select {
		case <-time.After(p.keepAlive()):
		case <-p.events.ctx.Done():
		}
	}
}

// read hands a lane's next message to h.
func (p *Pipe) read(lane link.Lane, h Handler) {
	select {
	case m := <-p.events.arrivals[lane]:
		if err := h.Received(lane, m.data, m.at); err != nil {
			p.events.end(err)
		}
		if now := m.at.Sub(p.began); now-time.Duration(p.received.Swap(int64(now))) > 2*keepAliveGap {
			p.Probe() // After a gap, the other end suspects the connection too.
		}
		p.keepAlive() // A hidden tab's timers are slow, but its messages are not.
	case <-p.events.ctx.Done():
	}
}
