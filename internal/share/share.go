// Package share is what an invitation knows of the page: the link that takes a
// browser into the room. It lets the window show a link without knowing who serves it.
package share

import "net/netip"

// MaxAddresses is room for a LAN, a VPN and one more.
const MaxAddresses = 3

// A Link leads a browser into the room that the player is in.
type Link struct {
	URL   string // with the code after its "#"; empty if there is no page to link to
	Local bool   // a game serves the page, so the link works only on its own network

	CanServe  bool    // this game could serve the page, and has not been asked to
	Preparing bool    // it has been asked, and is compiling the page
	Progress  float64 // of that, from 0 to 1
	Failure   error   // why it could not, as a sentence for the player

	// Addresses are where a desktop can join with CODE@ADDRESS while this game
	// serves, the link's first. The rest are zero.
	Addresses [MaxAddresses]netip.AddrPort
}

// A Source knows the link to the player's room. Neither method blocks.
type Source interface {
	// Link returns the zero Link outside a room.
	Link() Link
	// Serve asks for the page to be served from this machine until the player leaves
	// the room. If it is served already, the link moves on to the next of the machine's addresses.
	Serve()
}
