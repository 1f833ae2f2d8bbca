package awake

import (
	"context"
	"syscall/js"
	"time"

	"shoal/internal/browser"
)

// hold takes a wake lock, which browsers offer only over HTTPS. They take it back
// whenever the page is hidden, so it is asked for again.
func hold(ctx context.Context) {
	locks := js.Global().Get("navigator").Get("wakeLock")
	if locks.IsUndefined() {
		return
	}
	var lock js.Value
	for ctx.Err() == nil {
		if !lock.Truthy() || lock.Get("released").Bool() {
			lock, _ = browser.Await(locks.Call("request", "screen"))
		}
		select {
		case <-ctx.Done():
		case <-time.After(5 * time.Second):
		}
	}
	if lock.Truthy() {
		lock.Call("release")
	}
}
