//go:build !js

package input

import "shoal/game/internal/ui"

// A desktop reports no touches: see ReadFingers.
type touches struct{}

func (touches) read(*ui.Input, float64) {}
