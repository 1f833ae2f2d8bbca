package game

import (
	"context"
	"runtime/debug"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/platform"
)

// A launch tells when the first picture is on the screen.
type launch struct {
	frames   int
	shown    chan struct{}
	unmapped bool // the window was not on the screen in the first frame
}

// firstSeen is the first frame that is sure to be seen. Ebitengine draws one before it
// shows the window, and does not present the one in which it does so.
const firstSeen = 3

// countFrame is called at the start of each frame.
func (l *launch) countFrame() {
	switch l.frames++; l.frames {
	case 1:
		l.unmapped = !platform.InBrowser && !ebiten.IsWindowVisible()
	case firstSeen + 1:
		close(l.shown)
	}
}

// wasted reports whether this is the frame that is not presented.
func (l *launch) wasted() bool { return l.unmapped && l.frames == firstSeen-1 }

// await returns once the picture has been seen, or ctx has ended.
func (l *launch) await(ctx context.Context) {
	select {
	case <-l.shown:
	case <-ctx.Done():
	}
}

// relaxGC suits the collector to a launch, when the heap is small and growing fast.
// A page is left alone, since its memory never shrinks again.
func relaxGC() (restore func()) {
	if platform.InBrowser {
		return func() {}
	}
	percent := debug.SetGCPercent(200)
	return func() { debug.SetGCPercent(percent) }
}
