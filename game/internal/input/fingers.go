package input

import "shoal/game/internal/ui"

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
