package signal

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall/js"

	"shoal/internal/browser"
)

// moves counts the times that the page has come back, to the screen or to a
// network. It is all that a page can know of where it is.
var moves = sync.OnceValue(func() *atomic.Int64 {
	var count atomic.Int64
	browser.On(js.Global(), "online", func(js.Value) { count.Add(1) })
	browser.On(browser.Document, "visibilitychange", func(js.Value) {
		if !browser.Document.Get("hidden").Bool() {
			count.Add(1)
		}
	})
	return &count
})

// networkState returns a text that changes when the page's connections may have been cut.
func networkState() string { return strconv.FormatInt(moves().Load(), 10) }

// HasLAN says whether this build can broadcast.
const HasLAN = false

func lanTransport([16]byte) transport {
	return transport{"LAN", func(_ context.Context, p *path) { p.report(false, errors.New("a browser cannot broadcast")) }}
}
