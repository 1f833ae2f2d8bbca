package turn

import (
	"sync"
	"syscall/js"
	"time"
)

// A stint is how long all the work together may keep a page's one thread. It is half as
// long as the last pause, or the music would run dry on a phone whose frames are slow.
const shortestStint, longestStint = 6 * time.Millisecond, 30 * time.Millisecond

var (
	pausing sync.Mutex // stops the other workers too, or the thread would never be idle
	due     time.Time  // the next pause
	woken   = make(chan struct{}, 1)
	// A message comes back through the browser's event loop at once, where a
	// timer takes 4 ms, or a second in a hidden tab.
	port = sync.OnceValue(func() js.Value {
		channel := js.Global().Get("MessageChannel").New()
		channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
			woken <- struct{}{}
			return nil
		}))
		return channel
	})
)

// Yield lets the browser draw, if it is time to. Long work calls it often, with or without a turn.
func Yield() {
	pausing.Lock()
	defer pausing.Unlock()
	if paused := time.Now(); paused.After(due) {
		port().Get("port2").Call("postMessage", nil)
		<-woken
		due = time.Now().Add(min(max(time.Since(paused)/2, shortestStint), longestStint))
	}
}
