package input

import (
	"time"

	"shoal/game/internal/ui"
)

// ReadFingers adds the fingers to a frame's input. A desktop hands Ebitengine the first
// touch as a mouse and drops the others, so there the player says whether the mouse is a finger.
func (d *Devices) ReadFingers(in *ui.Input, density float64, mouseIsFinger bool) {
	d.mouseDown = d.mouseDown || in.Pressed
	if d.touches.read(in, density); mouseIsFinger && !in.Touchscreen {
		if in.Touchscreen = true; d.mouseDown {
			in.Fingers = []ui.Finger{{At: in.Pointer, Landed: in.Pressed, Lifted: in.Released}}
		}
	}
	d.mouseDown = d.mouseDown && !in.Released
}

// AwaitFinger waits until a finger lands, moves or lifts, but no longer than limit.
// It returns at once if the player uses a mouse or a gamepad, which must be polled.
func (d *Devices) AwaitFinger(limit time.Duration) {
	if len(d.pads) == 0 {
		d.touches.await(limit)
	}
}
