package input

import (
	"slices"
	"syscall/js"

	"shoal/game/internal/ui"
	"shoal/internal/browser"
)

// touches reads the page's pointer events. Ebitengine's own touches are sampled once
// a frame, which loses a quick tap, and they outlast a touch that the system cancels.
// A page has one thread, so the events and the frame never run at once.
type touches struct {
	listening   bool
	touchscreen bool
	down        []ui.Finger // in the page's pixels
}

func (t *touches) listen() {
	t.listening = true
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
}

// read adds the fingers to a frame's input.
func (t *touches) read(in *ui.Input, density float64) {
	if !t.listening {
		t.listen()
	}
	in.Touchscreen = t.touchscreen
	for i, finger := range t.down {
		finger.At = finger.At.Scale(density)
		in.Fingers, t.down[i].Landed = append(in.Fingers, finger), false
	}
	t.down = slices.DeleteFunc(t.down, func(finger ui.Finger) bool { return finger.Lifted })
}
