// Package link is all that a game needs of a network: peers whose names cannot
// be forged, three lanes to each of them, and word of who comes and goes.
// Package mesh provides it over WebRTC, and package linktest in memory.
package link

import "time"

const (
	// Protocol is the version of everything that players say to each other.
	Protocol = 2
	// MaxPlayers is the size of a full room.
	MaxPlayers = 32
	// MaxFast is the largest packet on the Fast lane: it fits one datagram.
	MaxFast = 1000
	// MaxPacket is the largest packet on the other lanes.
	MaxPacket = 60 << 10
)

// A Link is one player's connection to everyone else in a room. It keeps
// itself whole: it finds newcomers, and redials a peer that vanished without a
// goodbye. Only Close ever blocks.
type Link interface {
	// Code returns what a friend types to join, with "@server" if there is one.
	Code() string
	// Events delivers what happens, in order. It is never closed.
	Events() <-chan Event
	// Send copies data and queues it for a peer. A packet that is too large,
	// or is for a peer that is not there, is dropped.
	Send(to ID, lane Lane, data []byte)
	// Backlog returns how many Bulk bytes that peer has yet to acknowledge.
	Backlog(to ID) int
	// SetAdmission says who may enter from now on, and drops any barred peer.
	SetAdmission(Admission)
	// SetCodes moves the room to another code, or changes its former ones.
	// Code returns the new one at once, and no connection ends.
	SetCodes(Codes)
	// MeetAt also signals at a shoal serve from now on. The room's code stays as it is.
	MeetAt(server string)
	// Advertise tells the other players where this one serves the page, or would.
	Advertise(Listener)
	// Reach says how well friends can find the room.
	Reach() Reach
	// Close delivers what it can of the Reliable lane, says goodbye, and
	// returns within about half a second with every socket closed.
	Close() error
}

// A Lane is a way of delivering packets. Lanes are not ordered against each other.
type Lane uint8

// The lanes.
const (
	Fast     Lane = iota // may be lost, repeated or reordered
	Reliable             // whole and in order, from one Arrived to the next Arrived or Departed
	Bulk                 // as Reliable, but a queue here holds up neither of the others
)

// Admission decides who is let into the room.
type Admission struct {
	Locked bool
	Known  []ID // still let in while the room is locked
	Barred []ID // never let in
}

// An Event is an Arrived, a Departed, a Packet, a Redirected or a TurnedAway.
type Event interface{ event() }

// Arrived says that a peer can be spoken to. It comes again, with no Departed
// between, when the route changes; packets in flight may then have been lost.
type Arrived struct {
	Peer  ID
	Route Route
}

// Departed says that a peer can no longer be spoken to.
type Departed struct {
	Peer   ID
	Reason Reason
}

// TurnedAway says that the lock has kept somebody out. Name is what they call themselves, unchecked.
type TurnedAway struct {
	Peer ID
	Name string
}

// A Packet is one Send, as its receiver gets it. The receiver owns Data.
type Packet struct {
	From ID
	Lane Lane
	Data []byte
	At   time.Time // taken as it came off the network, before any queue
}

func (Arrived) event()    {}
func (Departed) event()   {}
func (Packet) event()     {}
func (TurnedAway) event() {}

// A Route is the way that packets reach a peer.
type Route string

// The routes.
const (
	Direct    Route = "direct"
	Relay     Route = "relay"     // through a TURN server
	Forwarded Route = "forwarded" // through another player
)

// A Reason is why a peer departed.
type Reason string

// The reasons.
const (
	Goodbye  Reason = "goodbye"
	Lost     Reason = "lost"     // it fell silent, and the link is trying to get it back
	Removed  Reason = "removed"  // Admission bars it
	Flooding Reason = "flooding" // it sent far too much, or stopped reading
)
