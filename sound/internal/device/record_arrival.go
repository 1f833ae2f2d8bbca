//go:build (windows || darwin || js) && !headless

package device

import "time"

// arrived is deliver for a driver that knows only how long its sound takes to arrive.
func (r *recording) arrived(data []byte, latency time.Duration) {
	now := time.Now()
	r.clock.observe(r.frames+int64(len(data)/frameBytes), now.Add(-latency), now)
	r.deliver(data, now)
}
