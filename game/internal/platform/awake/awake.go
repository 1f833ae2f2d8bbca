// Package awake keeps the screen from blanking. A player who steers with a
// gamepad, or a room that watches a television, touches nothing that the desktop
// counts as activity.
//
// Each system has a hold, which keeps the screen lit until its context ends. It
// reports no failure: the screen then blanks as it always would.
package awake

import (
	"context"
	"sync"
)

// A Screen is for one goroutine. Its zero value lets the screen blank.
type Screen struct {
	release context.CancelFunc // nil while it may blank
	holding sync.WaitGroup
}

// Keep says whether the screen must stay lit. It never waits, so call it at every frame.
func (s *Screen) Keep(lit bool) {
	switch {
	case lit && s.release == nil:
		var ctx context.Context
		ctx, s.release = context.WithCancel(context.Background())
		s.holding.Go(func() { hold(ctx) })
	case !lit && s.release != nil:
		s.release()
		s.release = nil
	}
}

// Close lets the screen blank, and waits until the system has been told.
func (s *Screen) Close() {
	s.Keep(false)
	s.holding.Wait()
}
