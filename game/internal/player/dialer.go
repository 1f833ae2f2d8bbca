package player

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// A dialer dials and hangs up in the background, so that the pond never waits for the network.
type dialer struct {
	dial   link.Dial
	key    ed25519.PrivateKey
	name   string // the player's
	server string // from the settings

	pending     *call
	link        link.Link
	failure     error
	removedFrom string
	reach       link.Reach
	advised     time.Time // when the link was last asked
	work        sync.WaitGroup
	free        chan struct{} // closed once the last hang-up is over
}

type call struct {
	purpose view.State // Opening or Joining
	code    string
	kept    *intent.Reopen // if it is to a kept room
	stage   atomic.Uint32
	cancel  context.CancelFunc

	done chan struct{}
	link link.Link
	err  error
}

func (d *dialer) state() view.State {
	switch {
	case d.pending != nil:
		return d.pending.purpose
	case d.link != nil:
		return view.InRoom
	}
	return view.Alone
}

func (d *dialer) describe(c *view.Connection) {
	if d.pending != nil {
		*c = view.Connection{State: d.pending.purpose, Code: d.pending.code, Stage: link.Stage(d.pending.stage.Load())}
	}
	c.Failure, c.Reach, c.RemovedFrom = d.failure, d.reach, d.removedFrom
}

// newAdvice asks the link now and then how well friends can find it, and returns its advice if that has changed.
func (d *dialer) newAdvice() error {
	if d.link == nil || time.Since(d.advised) < time.Second {
		return nil
	}
	old := d.reach.Advice
	if d.reach, d.advised = d.link.Reach(), time.Now(); fmt.Sprint(d.reach.Advice) == fmt.Sprint(old) {
		return nil
	}
	return d.reach.Advice
}

func (d *dialer) call(ctx context.Context, purpose view.State, code string, kept *intent.Reopen) {
	c := &call{purpose: purpose, code: code, kept: kept, done: make(chan struct{})}
	ctx, c.cancel = context.WithCancel(ctx)
	d.pending, d.failure, d.removedFrom = c, nil, ""
	free, server, name := d.free, d.server, d.name
	d.work.Go(func() {
		defer close(c.done)
		if free != nil {
			<-free // or the old link's goodbye could end the new one, in the same room
		}
		if purpose == view.Joining && code == "" {
			c.err = link.ErrNoRoom
			return
		}
		c.link, c.err = d.dial(ctx, link.Call{Code: code, Name: name, Key: d.key, Server: server, Reopen: kept != nil, Progress: func(s link.Stage) { c.stage.Store(uint32(s)) }})
	})
}

// answer returns the call once it has an outcome, and otherwise nil.
func (d *dialer) answer() *call {
	c := d.pending
	if c == nil {
		return nil
	}
	select {
	case <-c.done:
		c.cancel()
		d.pending, d.link, d.failure = nil, c.link, c.err
		return c
	default:
		return nil
	}
}

// hangUp gives up the call, or closes the link.
func (d *dialer) hangUp() {
	c, l := d.pending, d.link
	if c == nil && l == nil {
		return
	}
	free := make(chan struct{})
	d.pending, d.link, d.reach, d.free = nil, nil, link.Reach{}, free
	d.work.Go(func() {
		defer close(free)
		if c != nil {
			c.cancel()
			<-c.done
			l = c.link
		}
		if l != nil {
			_ = l.Close() // there is nothing more to do for a room that has been left
		}
	})
}
