//go:build !js

package invite

import (
	"runtime/debug"

	"shoal/internal/turn"
)

func (c Code) stretch() (stretched []byte) {
	turn.Alone(func() {
		// This takes 64 MiB, several times what the game needs, and so sets its peak. So garbage is
		// given back first. Afterwards the collector, left alone, would let the heap grow to twice as much.
		debug.FreeOSMemory()
		stretched = c.hash()
		debug.FreeOSMemory()
	})
	return stretched
}
