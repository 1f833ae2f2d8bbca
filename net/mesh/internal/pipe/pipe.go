// Package pipe is the plumbing under the mesh: one WebRTC connection with three
// lanes, tuned for a game. It knows nothing of rooms or of who is at the other
// end. Its owner carries a description each way, and vouches for it.
package pipe

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/pion/transport/v5"
	"github.com/pion/webrtc/v4"

	"shoal/net/link"
)

const (
	// answerWait allows for a slow public relay in both directions.
	answerWait = 4 * time.Second
	// openWait allows for TURN over TCP on a line that loses packets.
	openWait = 8 * time.Second
	// gatherPause lets candidates that are found together travel together.
	gatherPause = 10 * time.Millisecond
	// repeatPause is the wait before a description is sent again, in case it
	// was lost. It doubles each time.
	repeatPause = time.Second
	// shutWait matters only if a TURN server dies while Pion is asking it for a
	// permission. Nothing can interrupt that, so it is left to end by itself,
	// which takes it eight seconds at most.
	shutWait = 250 * time.Millisecond
)

// ErrOversized says that the other end sent a message larger than its lane allows.
var ErrOversized = errors.New("pipe: oversized message")

var (
	errTimeout = errors.New("pipe: did not open in time")
	errSilent  = errors.New("pipe: the other end fell silent")
)

// Config says what a Pipe runs over, and which end of it this is.
type Config struct {
	Net     transport.Net // nil for this machine's own network
	Servers []Server
	Tunnel  *Tunnel // if set, the only route: Net and Servers go unused
	Offer   string  // the description to answer; empty to make the offer
}

// A Handler is told what happens on a Pipe.
type Handler interface {
	// Described gives the description that the other end must hear: SDP, then
	// every candidate so far. It comes again and again until the Pipe opens,
	// and each one says all that those before it did.
	Described(description string)
	// Opened comes once, before any message.
	Opened(relayed bool)
	// Received gives one message, to keep. Each lane calls it from a goroutine
	// of its own, and the first of all is on the Reliable lane. While it blocks
	// the lane is not read; an error ends the Pipe.
	Received(lane link.Lane, message []byte, at time.Time) error
}

// A Pipe is one connection, from its offer to its end.
type Pipe struct {
	cfg   Config
	heard chan string
	lanes [lanes]*webrtc.DataChannel // set before Opened
}

// New returns a Pipe that does nothing until it is Run.
func New(cfg Config) *Pipe {
	return &Pipe{cfg: cfg, heard: make(chan string, 8)}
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
	_ = p.lanes[lane].Send(message) // It fails only on a broken connection, which Run reports.
}

// Backlog returns how many bytes of a lane the other end has yet to acknowledge.
func (p *Pipe) Backlog(lane link.Lane) int {
	return int(p.lanes[lane].BufferedAmount())
}

// Run connects, and reads until the connection breaks or ctx ends. It returns
// why, once all of its goroutines have ended.
func (p *Pipe) Run(ctx context.Context, h Handler) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	talk, err := newTalk(ctx, p.cfg, func() { end(errSilent) })
	if err != nil {
		return err
	}

	var readers sync.WaitGroup
	if err := p.connect(ctx, talk, h); err != nil {
		end(err)
	} else {
		h.Opened(relayed(talk.pc))
		readers.Go(func() {
			end(p.read(link.Reliable, h, sync.OnceFunc(func() {
				readers.Go(func() { end(p.read(link.Fast, h, func() {})) })
				readers.Go(func() { end(p.read(link.Bulk, h, func() {})) })
			})))
		})
	}
	<-ctx.Done()
	shut(talk.pc)
	readers.Wait()
	return context.Cause(ctx)
}

// shut tells the other end that the connection is over, and ends it from below.
// PeerConnection.Close would begin from above, with an SCTP abort, which waits
// 400 ms in vain whenever the other end has closed first.
func shut(pc *webrtc.PeerConnection) {
	dtls := pc.SCTP().Transport()
	done := make(chan struct{})
	go func() {
		defer close(done)
		// Nobody is left to tell if the last packets fail to go.
		_ = dtls.Stop()
		_ = dtls.ICETransport().GracefulStop()
	}()
	select {
	case <-done:
	case <-time.After(shutWait):
	}
}

// connect trades descriptions with the other end until every lane is open.
func (p *Pipe) connect(ctx context.Context, talk *talk, h Handler) error {
	opened := make(chan struct{}, lanes)
	for lane := range link.Lane(lanes) {
		channel, err := talk.pc.CreateDataChannel("", channelFor(lane))
		if err != nil {
			return err
		}
		channel.OnOpen(func() { opened <- struct{}{} })
		p.lanes[lane] = channel
	}
	if err := talk.begin(p.cfg.Offer); err != nil {
		return err
	}

	patience := answerWait
	if talk.answered() {
		patience = openWait
	}
	giveUp := time.NewTimer(patience)
	defer giveUp.Stop()
	describe, pause := time.NewTimer(gatherPause), repeatPause
	defer describe.Stop()
	for open := 0; open < lanes; {
		select {
		case <-opened:
			open++
		case candidate := <-talk.found:
			if talk.add(candidate) {
				describe.Reset(gatherPause)
				pause = repeatPause
			}
		case <-talk.proven:
			talk.hurry()
		case <-describe.C:
			h.Described(strings.Join(talk.ours, ""))
			describe.Reset(pause)
			pause *= 2
		case description := <-p.heard:
			if !talk.answered() {
				giveUp.Reset(openWait)
			}
			if err := talk.hear(description, webrtc.SDPTypeAnswer); err != nil {
				return err
			}
		case <-giveUp.C:
			return errTimeout
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// read hands a lane's messages to h until there is an error, and calls after
// each time that it has.
func (p *Pipe) read(lane link.Lane, h Handler, after func()) error {
	stream, err := p.lanes[lane].Detach()
	if err != nil {
		return err
	}
	buffer := make([]byte, maxMessage[lane])
	for {
		n, err := stream.Read(buffer)
		at := time.Now()
		if errors.Is(err, io.ErrShortBuffer) {
			return ErrOversized
		}
		if err != nil {
			return err
		}
		if err := h.Received(lane, append([]byte(nil), buffer[:n]...), at); err != nil {
			return err
		}
		after()
	}
}

// relayed reports whether either end of an open connection is at a TURN server.
func relayed(pc *webrtc.PeerConnection) bool {
	pair, err := pc.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
	return err == nil && pair != nil &&
		(pair.Local.Typ == webrtc.ICECandidateTypeRelay || pair.Remote.Typ == webrtc.ICECandidateTypeRelay)
}
