package link

import "net/netip"

// A Listener is where a desktop serves the page and signals for it, or would if it had to.
type Listener struct {
	Address netip.AddrPort // zero if it cannot
	Open    bool
}

// Reach says how well friends can find the room.
type Reach struct {
	// Advice tells the player what is in the way and what to do.
	// It is nil if nothing is known to be.
	Advice error
	// Offline says that no server, broker or relay answers.
	Offline bool
	// ServerDown says that the server in the room's code does not answer.
	ServerDown bool
	// Successor is where another player now serves in that server's place, or zero.
	Successor netip.AddrPort
	// TakeOver says that the player who served on this network has gone, and
	// that this player is next to open its Listener.
	TakeOver bool
}
