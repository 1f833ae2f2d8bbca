//go:build !js

package input

import (
	"time"

	"shoal/game/internal/ui"
)

// A desktop reports no touches: see ReadFingers.
type touches struct{}

func (touches) read(*ui.Input, float64) {}

func (touches) await(time.Duration) {}
