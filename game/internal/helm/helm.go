// Package helm decides who steers the fish: whichever of the pointer, the keys,
// the sticks and a thumb was touched last. To be touched is to change, so a device that
// merely rests off centre takes nothing from the others.
package helm

import (
	"math"

	"shoal/game/internal/pond"
)

// A Reading is how the devices stand in one frame.
type Reading struct {
	Pointer  pond.Vec // in the pond
	Corner   pond.Vec // the place in the pond at the window's corner, which moves while the view follows the fish
	InWindow bool
	Keys     pond.Vec // the direction held on the keyboard or a d-pad
	Sticks   []Stick
	Thumb    pond.Vec // the direction in which it has slid over a touch screen
}

// A Stick is a gamepad's.
type Stick struct {
	Pad  int
	Lean pond.Vec // each axis from -1 to 1
}

// A Helm remembers the last Reading. Its zero value follows the pointer.
type Helm struct {
	holder  device
	pad     int
	begun   bool
	pointer pond.Vec // where it last rested, from the window's corner
	keys    pond.Vec
	sticks  map[int]*[2]axis
}

type device uint8

const (
	pointer device = iota
	keys
	stick
	thumb
)

const (
	deadZone  = 0.3
	jitter    = 0.2 // an axis that moves less is only jittering
	leastMove = 6   // pond units; a mouse that moves less was only bumped
)

// An axis counts only once it has been at its centre, and has moved twice. A
// stuck one moves at most once: from the zero reported before its first reading.
type axis struct {
	rested  float64
	moves   int
	centred bool
}

func (a *axis) read(value float64) (trusted float64, moved bool) {
	a.centred = a.centred || math.Abs(value) < deadZone
	if moved = math.Abs(value-a.rested) > jitter; moved {
		a.rested, a.moves = value, min(a.moves+1, 2)
	}
	if !a.centred || a.moves < 2 {
		return 0, false
	}
	return value, moved
}

// Steer returns what the player asks of the fish, and whether they just touched something.
func (h *Helm) Steer(r Reading) (s pond.Steering, touched bool) {
	at := r.Pointer.Sub(r.Corner)
	if !h.begun {
		h.begun, h.pointer, h.sticks = true, at, map[int]*[2]axis{}
	}
	if r.InWindow && at.Dist(h.pointer) > leastMove {
		h.holder, h.pointer, touched = pointer, at, true
	}
	if r.Keys != h.keys && r.Keys != (pond.Vec{}) {
		h.holder, touched = keys, true
	}
	h.keys = r.Keys
	if r.Thumb != (pond.Vec{}) {
		h.holder, touched = thumb, true
	}
	lean, pushed := h.readSticks(r.Sticks)
	switch {
	case h.holder == pointer && r.InWindow:
		s = pond.Steering{Kind: pond.Toward, To: r.Pointer}
	case h.holder == keys && r.Keys != (pond.Vec{}):
		s = pond.Steering{Kind: pond.Along, To: r.Keys}
	case h.holder == thumb && r.Thumb != (pond.Vec{}):
		s = pond.Steering{Kind: pond.Along, To: r.Thumb}
	case h.holder == stick && lean.Len() > deadZone:
		s = pond.Steering{Kind: pond.Along, To: lean}
	}
	return s, touched || pushed
}

// readSticks returns the lean of the stick that was pushed last, and whether that was just now.
func (h *Helm) readSticks(sticks []Stick) (held pond.Vec, pushed bool) {
	if len(sticks) == 0 {
		clear(h.sticks)
	}
	for _, s := range sticks {
		axes := h.sticks[s.Pad]
		if axes == nil {
			axes = new([2]axis)
			h.sticks[s.Pad] = axes
		}
		x, movedX := axes[0].read(s.Lean.X)
		y, movedY := axes[1].read(s.Lean.Y)
		lean := pond.Vec{X: x, Y: y}
		if (movedX || movedY) && lean.Len() > deadZone {
			h.holder, h.pad, pushed = stick, s.Pad, true
		}
		if s.Pad == h.pad {
			held = lean
		}
	}
	return held, pushed
}
