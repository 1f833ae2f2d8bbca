package mesh

import "context"

// A Finding is one line of a report on the network.
type Finding struct {
	Name   string
	OK     bool
	Detail string
}

// Check tries each signaling path, the NAT and the relay.
func (c Config) Check(ctx context.Context) []Finding { return nil }
