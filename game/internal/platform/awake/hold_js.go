package awake

import (
	"context"

	"shoal/internal/browser"
)

// holds counts, because one may begin before the last has ended. A page has one thread.
var holds int

// hold leaves the work to awake.js, which must act during gestures.
func hold(ctx context.Context) {
	holds++
	browser.Loader().Call("keepAwake", true)
	<-ctx.Done()
	holds--
	browser.Loader().Call("keepAwake", holds > 0)
}
