//go:build !js

package invite

import (
	"runtime/debug"

	"shoal/internal/turn"
)

func (c Code) stretch() (stretched []byte) {
	turn.Alone(func() {
		stretched = c.hash()
		// That took 64 MiB, several times what the game needs. Left alone,
		// the collector would let the heap grow to twice as much.
		debug.FreeOSMemory()
	})
	return stretched
}
