// Package wire is the messages that players send each other, and their bytes.
// A packet is a run of messages, each a kind and then its fields. Decoding
// checks every range, so the rest of the game never meets an impossible value.
// docs/dev/protocol.md says what each message means.
package wire

import "shoal/net/link"

// A Message is one of the message types of this package, by pointer.
type Message interface {
	kind() kind
	code(*coder)
}

type kind uint8

// Kinds below firstReliable travel on the fast lane, and the rest on the reliable one.
const (
	kindHeartbeat kind = iota + 1
	kindSwim
	kindMove
	kindPush
)

const (
	kindStatus kind = iota + firstReliable
	kindSay
	kindRegister
	kindBite
	kindStung
	kindEnqueue
	kindOrder
	kindRoomState
	kindScores
	kindAward
	kindFood
	kindBodies
	kindWelcome
	kindHandover
	kindKeep
	kindRevise
	kindMembership
	kindEvening
	kindConfirm
)

const firstReliable = 16

var blanks = map[kind]func() Message{
	kindHeartbeat:  func() Message { return new(Heartbeat) },
	kindSwim:       func() Message { return new(Swim) },
	kindMove:       func() Message { return new(Move) },
	kindPush:       func() Message { return new(Push) },
	kindStatus:     func() Message { return new(Status) },
	kindSay:        func() Message { return new(Say) },
	kindRegister:   func() Message { return new(Register) },
	kindBite:       func() Message { return new(Bite) },
	kindStung:      func() Message { return new(Stung) },
	kindEnqueue:    func() Message { return new(Enqueue) },
	kindOrder:      func() Message { return new(Order) },
	kindRoomState:  func() Message { return new(RoomState) },
	kindScores:     func() Message { return new(Scores) },
	kindAward:      func() Message { return new(Award) },
	kindFood:       func() Message { return new(Food) },
	kindBodies:     func() Message { return new(Bodies) },
	kindWelcome:    func() Message { return new(Welcome) },
	kindHandover:   func() Message { return new(Handover) },
	kindKeep:       func() Message { return new(Keep) },
	kindRevise:     func() Message { return new(Revise) },
	kindMembership: func() Message { return new(Membership) },
	kindEvening:    func() Message { return new(Evening) },
	kindConfirm:    func() Message { return new(Confirm) },
}

// MaxMessages is the most messages in one packet.
const MaxMessages = 256

// Append adds a message from that sender to a packet.
func Append(packet []byte, sender link.ID, m Message) []byte {
	c := coder{buf: append(packet, byte(m.kind())), sender: sender}
	m.code(&c)
	return c.buf
}

// Decode returns the messages of a packet, or an error if any of them is faulty.
func Decode(p link.Packet) ([]Message, error) {
	c := coder{reading: true, buf: p.Data, sender: p.From}
	messages := make([]Message, 0, 4)
	for len(c.buf) > 0 {
		k := kind(c.buf[0])
		if blanks[k] == nil {
			return nil, errUnknown
		}
		c.buf = c.buf[1:]
		c.require(len(messages) < MaxMessages && (k < firstReliable) == (p.Lane == link.Fast))
		m := blanks[k]()
		m.code(&c)
		messages = append(messages, m)
	}
	if c.err != nil {
		return nil, c.err
	}
	return messages, nil
}
