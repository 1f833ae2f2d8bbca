package mesh

import (
	"slices"

	"shoal/net/link"
)

// A frameKind is the first byte of each message on a connection.
type frameKind uint8

const (
	packetFrame   frameKind = iota // a packet of the game's
	rosterFrame                    // who the sender is connected to
	refusalFrame                   // in place of a first roster: why the caller may not enter
	goodbyeFrame                   // the sender will not be back
	carryFrame                     // pass this to peer: a message if Reliable, a datagram if Fast
	carriedFrame                   // peer asked me to pass this to you
	listenerFrame                  // where the sender serves the page, or would
)

// A frame is one message on a connection.
type frame struct {
	kind frameKind
	peer link.ID // only in a carry or carried frame
	body []byte
}

// forwarding reports whether the frame is between two players, through a third.
func (f frame) forwarding() bool { return f.kind == carryFrame || f.kind == carriedFrame }

func (f frame) bytes() []byte {
	if f.forwarding() {
		return slices.Concat([]byte{byte(f.kind)}, f.peer[:], f.body)
	}
	return slices.Concat([]byte{byte(f.kind)}, f.body)
}

func parseFrame(lane link.Lane, message []byte) (frame, bool) {
	if len(message) == 0 {
		return frame{}, false
	}
	f := frame{kind: frameKind(message[0]), body: message[1:]}
	switch f.kind {
	case packetFrame:
		return f, fits(lane, f.body)
	case rosterFrame, refusalFrame, goodbyeFrame, listenerFrame:
		return f, lane == link.Reliable
	case carryFrame, carriedFrame:
		if len(f.body) >= len(f.peer) && lane != link.Bulk {
			f.peer, f.body = link.ID(f.body), f.body[len(f.peer):]
			return f, true
		}
	}
	return frame{}, false
}

// fits reports whether data is a packet that lane may carry.
func fits(lane link.Lane, data []byte) bool {
	return lane <= link.Bulk && len(data) <= link.MaxPacket && (lane != link.Fast || len(data) <= link.MaxFast)
}
