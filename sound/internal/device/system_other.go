//go:build !headless && !linux

package device

var drivers = []driver{playOto}

// otoLatency is from when oto takes a frame until it is heard.
const otoLatency = deviceBuffer

func prepareSystem() {}
