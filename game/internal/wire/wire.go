// Package wire is the messages that players send each other, and their bytes.
// A packet is a run of messages, each a kind and then its fields. Decoding
// checks every range, so the rest of the game never meets an impossible value.
// docs/dev/protocol.md says what each message means.
package wire

import (
	"reflect"
	"slices"

	"shoal/net/link"
)

// A Message is one of the types in kinds or songKinds, by pointer.
type Message interface{ code(*coder) }

// kinds lists the messages by their first byte. Those below firstReliable travel
// on the fast lane, and the rest on the reliable one.
var kinds = kindTable{
	1:  new(Heartbeat),
	2:  new(Swim),
	3:  new(Move),
	4:  new(Push),
	16: new(Status),
	17: new(Say),
	18: new(Register),
	19: new(Bite),
	20: new(Stung),
	21: new(Enqueue),
	22: new(Order),
	23: new(RoomState),
	24: new(Scores),
	25: new(Award),
	26: new(Food),
	27: new(Bodies),
	28: new(Welcome),
	29: new(Handover),
	30: new(Keep),
	31: new(Revise),
	32: new(Membership),
	33: new(Evening),
	34: new(Confirm),
	35: new(Live),
	36: new(Refusal),
	37: new(Caller),
	38: new(Played),
}

const firstReliable = 16

type kindTable []Message

func (t kindTable) kindOf(m Message) byte {
	return byte(slices.IndexFunc(t, func(k Message) bool { return reflect.TypeOf(k) == reflect.TypeOf(m) }))
}

// blank returns a new message of that kind, or nil if there is no such kind.
func (t kindTable) blank(kind byte) Message {
	if int(kind) >= len(t) || t[kind] == nil {
		return nil
	}
	return reflect.New(reflect.TypeOf(t[kind]).Elem()).Interface().(Message)
}

// MaxMessages is the most messages in one packet.
const MaxMessages = 256

// Append adds a message from that sender to a packet.
func Append(packet []byte, sender link.ID, m Message) []byte {
	c := coder{buf: append(packet, kinds.kindOf(m)), sender: sender}
	m.code(&c)
	return c.buf
}

// Decode returns the messages of a packet, or an error if any of them is faulty.
func Decode(p link.Packet) ([]Message, error) {
	c := coder{reading: true, buf: p.Data, sender: p.From}
	messages := make([]Message, 0, 4)
	for len(c.buf) > 0 {
		k := c.buf[0]
		m := kinds.blank(k)
		if m == nil {
			return nil, errUnknown
		}
		c.buf = c.buf[1:]
		c.require(len(messages) < MaxMessages && (k < firstReliable) == (p.Lane == link.Fast))
		m.code(&c)
		messages = append(messages, m)
	}
	if c.err != nil {
		return nil, c.err
	}
	return messages, nil
}
