//go:build !js

package signal

import (
	"fmt"
	"net"
)

// networkState returns a text that changes when the machine's networks do. It is
// cheaper than adapter.Addresses, which asks the system again for each interface.
func networkState() string {
	interfaces, _ := net.Interfaces()
	addrs, _ := net.InterfaceAddrs()
	return fmt.Sprint(interfaces, addrs)
}
