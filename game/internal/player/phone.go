package player

import (
	"context"
	"crypto/ed25519"
	"sync"
	"sync/atomic"

	"shoal/game/internal/view"
	"shoal/net/link"
)

// A phone dials and hangs up in the background, so that the pond never waits for the network.
type phone struct {
	dial link.Dial
	key  ed25519.PrivateKey

	ringing *call
	link    link.Link
	failure error
	errands sync.WaitGroup
	free    chan struct{} // closed once the last hang-up is over
}

type call struct {
	purpose view.State // Opening or Joining
	code    string
	stage   atomic.Uint32
	cancel  context.CancelFunc

	done chan struct{}
	link link.Link
	err  error
}

func (p *phone) state() view.State {
	switch {
	case p.ringing != nil:
		return p.ringing.purpose
	case p.link != nil:
		return view.InRoom
	}
	return view.Alone
}

func (p *phone) describe(c *view.Connection) {
	if p.ringing != nil {
		*c = view.Connection{State: p.ringing.purpose, Code: p.ringing.code, Stage: link.Stage(p.ringing.stage.Load())}
	}
	c.Failure = p.failure
}

func (p *phone) call(ctx context.Context, purpose view.State, code string) {
	c := &call{purpose: purpose, code: code, done: make(chan struct{})}
	ctx, c.cancel = context.WithCancel(ctx)
	p.ringing, p.failure = c, nil
	free := p.free
	p.errands.Go(func() {
		defer close(c.done)
		if free != nil {
			<-free // or the old link's goodbye could end the new one, in the same room
		}
		if purpose == view.Joining && code == "" {
			c.err = link.ErrNoRoom
			return
		}
		c.link, c.err = p.dial(ctx, link.Call{Code: code, Key: p.key, Progress: func(s link.Stage) { c.stage.Store(uint32(s)) }})
	})
}

// answer returns the outcome of the call once it has one, and otherwise nothing.
func (p *phone) answer() (link.Link, error) {
	c := p.ringing
	if c == nil {
		return nil, nil
	}
	select {
	case <-c.done:
		c.cancel()
		p.ringing, p.link, p.failure = nil, c.link, c.err
		return c.link, c.err
	default:
		return nil, nil
	}
}

// hangUp gives up the call, or closes the link.
func (p *phone) hangUp() {
	c, l := p.ringing, p.link
	if c == nil && l == nil {
		return
	}
	free := make(chan struct{})
	p.ringing, p.link, p.free = nil, nil, free
	p.errands.Go(func() {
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

func (p *phone) wait() { p.errands.Wait() }
