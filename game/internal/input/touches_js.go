package input

import (
	"slices"
	"syscall/js"
	"time"

	"shoal/game/internal/ui"
	"shoal/internal/browser"
)

// touches reads the page's pointer events. Ebitengine's own touches are sampled once
// a frame, which loses a quick tap, and they outlast a touch that the system cancels.
// A page has one thread, so the events and the frame never run at once.
type touches struct {
	touchscreen bool
	down        []ui.Finger   // in the page's pixels
	changed     chan struct{} // holds a value if a finger has done anything since the last read
}

func (t *touches) listen() {
	t.changed = make(chan struct{}, 1)
	t.touchscreen = browser.HasTouchscreen()
	for _, kind := range []string{"pointerdown", "pointermove", "pointerup", "pointercancel"} {
		browser.On(js.Global(), kind, func(event js.Value) { t.note(kind, event) })
	}
}

func (t *touches) note(kind string, event js.Value) {
	if event.Get("pointerType").String() == "mouse" {
		t.touchscreen = t.touchscreen && len(t.down) > 0
		return
	}
	id, at := event.Get("pointerId").Int(), ui.Point{X: event.Get("clientX").Float(), Y: event.Get("clientY").Float()}
	i := slices.IndexFunc(t.down, func(finger ui.Finger) bool { return finger.ID == id && !finger.Lifted })
	switch {
	case kind == "pointerdown" && event.Get("target").Get("tagName").String() == "CANVAS":
		t.touchscreen, t.down = true, append(t.down, ui.Finger{ID: id, At: at, Landed: true})
	case i < 0:
	case kind == "pointercancel":
		t.down = slices.Delete(t.down, i, i+1)
	case t.down[i].Landed: // The next frame must see where it landed.
		t.down[i].Lifted = kind == "pointerup"
	default:
		t.down[i].At, t.down[i].Lifted = at, kind == "pointerup"
	}
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

func (t *touches) await(limit time.Duration) {
	if !t.touchscreen || limit <= 0 {
		return
	}
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-t.changed:
	case <-timer.C:
	}
}

// read adds the fingers to a frame's input.
func (t *touches) read(in *ui.Input, density float64) {
	if t.changed == nil {
		t.listen()
	}
	if len(t.changed) > 0 {
		<-t.changed
	}
	in.Touchscreen = t.touchscreen
	for i, finger := range t.down {
		finger.At = finger.At.Scale(density)
		in.Fingers, t.down[i].Landed = append(in.Fingers, finger), false
	}
	t.down = slices.DeleteFunc(t.down, func(finger ui.Finger) bool { return finger.Lifted })
}
