package wire

import (
	"cmp"
	"slices"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// ForFirstRelease rewrites a packet in protocol 1, for a peer that has sent no
// Hello. There a message is its kind and then its fields, with no length, and
// anything unknown loses the whole packet. So all that was added later is left out.
func ForFirstRelease(p link.Packet) []byte {
	messages, _ := Decode(p) // this machine wrote it
	c := coder{first: true, sender: p.From}
	for _, m := range messages {
		if fitFirstRelease(m) {
			c.buf = append(c.buf, byte(m.kind()))
			m.code(&c)
		}
	}
	return c.buf
}

// fitFirstRelease changes a message to one that the first release will not
// misread, and reports whether there is one.
func fitFirstRelease(m Message) bool {
	switch m := m.(type) {
	case *Swim:
		return m.Wild <= firstWildKoi
	case *Status:
		m.Song = cmp.Or(m.WholeSong, m.Song)
	case *Say:
		return m.Emote <= firstEmotes
	case *Order:
		return m.Verb <= PassLead
	case *Award:
		return m.Deed <= pond.SankPearl
	case *RoomState:
		if m.Result.Mode != pond.Feast {
			m.Result = Result{} // its podium would show the wrong winner
		}
		m.Round.Track.labelForFirstRelease()
		for i := range m.Queue.Entries {
			m.Queue.Entries[i].Track.labelForFirstRelease()
		}
	case *Bodies:
		m.List = slices.DeleteFunc(m.List, func(b Body) bool { return b.Kind >= firstKinds })
	}
	return knownToFirstRelease(m.kind())
}

func knownToFirstRelease(k kind) bool {
	return k >= kindHeartbeat && k <= kindPush || k >= kindStatus && k <= kindHandover
}

// readFirstRelease reads one message of protocol 1. With no length to skip by,
// a fault in it loses the packet.
func readFirstRelease(c *coder, k kind) Message {
	if !knownToFirstRelease(k) {
		c.fail(errUnknown)
		return nil
	}
	m := blanks[k]()
	c.first = true
	m.code(c)
	c.first = false
	return m
}

// completeFromFirstRelease fills in what that release leaves unsaid of a result:
// it was a feast, and the most points won.
func (r *Result) completeFromFirstRelease() {
	r.Mode = pond.Feast
	for i := range r.Standings {
		s := &r.Standings[i]
		s.Won = r.Mode.Ruleset().Won(pond.Finish{Points: s.Tally.Points(), BestPoints: r.Standings[0].Tally.Points()})
	}
}
