package room

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// heartbeatEvery gives a steady 20 packets a second. Headers outweigh payload, so all
	// that goes to a peer on the fast lane goes in that one packet.
	heartbeatEvery = pond.Second / 20
	// In a room of more than smallRoom, reliable news waits for every other heartbeat.
	smallRoom = 8
	// About what the network adds to a packet: on the reliable lane, with its acknowledgement.
	fastHeaders, reliableHeaders = 59, 150
)

// post gathers messages into packets, and sends them. Those between this
// machine's host and its own player go the same way, short of the link.
type post struct {
	now    *moment
	roster *roster
	term   *wire.Term // of the host that it follows
	link   link.Link  // nil when alone

	nextHeartbeat pond.Tick
	heartbeats    int
	scratch       []byte
	loopback      []link.Packet

	sent    int // bytes since counted
	counted time.Time
	upload  float64 // bits a second
}

// An outbox gathers reliable messages into one packet.
type outbox struct {
	packet   []byte
	messages int
	urgent   bool
}

func (o *post) encode(m wire.Message) []byte {
	o.scratch = wire.Append(o.scratch[:0], o.roster.self.id, m)
	return o.scratch
}

// send queues a reliable message, to leave at the end of this step.
func (o *post) send(to *peer, m wire.Message) {
	if to != nil && to.connected {
		o.enclose(to, o.encode(m))
		to.outbox.urgent = true
	}
}

func (o *post) tellHost(m wire.Message) { o.send(o.roster.find(o.term.Host), m) }

func (o *post) tellOthers(m wire.Message) {
	for _, p := range o.roster.others {
		o.send(p, m)
	}
}

// broadcast queues a reliable message for everyone, this player included.
func (o *post) broadcast(m wire.Message) {
	message := o.encode(m)
	for p := range o.roster.everyone {
		o.enclose(p, message)
	}
}

func (o *post) enclose(to *peer, message []byte) {
	box := &to.outbox
	if len(box.packet)+len(message) > link.MaxPacket || box.messages == wire.MaxMessages {
		o.empty(to)
	}
	box.packet, box.messages = append(box.packet, message...), box.messages+1
}

func (o *post) empty(to *peer) {
	o.transmit(to, link.Reliable, to.outbox.packet)
	to.outbox = outbox{packet: to.outbox.packet[:0]}
}

// heartbeat sends a heartbeat, and the rest behind it. It reads the time last of all,
// since any wait after that would pass for delay on the line.
func (o *post) heartbeat(to *peer, heartbeat wire.Heartbeat, rest []byte) {
	to.stats.stamp(&heartbeat, o.now.clock.Reading(o.now.wall()))
	o.scratch = append(o.encode(&heartbeat), rest...)
	o.transmit(to, link.Fast, o.scratch)
}

func (o *post) transmit(to *peer, lane link.Lane, packet []byte) {
	self := o.roster.self
	switch {
	case len(packet) == 0:
	case to == self:
		o.loopback = append(o.loopback, link.Packet{From: self.id, Lane: lane, Data: append([]byte(nil), packet...)})
	default:
		o.link.Send(to.id, lane, packet)
		o.sent += len(packet) + [...]int{link.Fast: fastHeaders, link.Reliable: reliableHeaders}[lane]
	}
}

// collect returns the packets that this machine has sent itself.
func (o *post) collect() (own []link.Packet) {
	own, o.loopback = o.loopback, nil
	return own
}

// hurry makes the next heartbeat due in this step.
func (o *post) hurry() { o.nextHeartbeat = o.now.tick }

// flush sends the reliable messages that are due, or all of them, and reports whether a steady heartbeat is due too.
func (o *post) flush(all bool) (pulsing bool) {
	tick := o.now.tick
	if pulsing = all || tick >= o.nextHeartbeat || tick < o.nextHeartbeat-heartbeatEvery; pulsing {
		o.heartbeats++
		o.nextHeartbeat = tick - tick%heartbeatEvery + heartbeatEvery
	}
	all = all || len(o.roster.others) < smallRoom || pulsing && o.heartbeats%2 == 0
	for p := range o.roster.everyone {
		if all || p.outbox.urgent {
			o.empty(p)
		}
	}
	if span := o.now.At.Sub(o.counted); span >= time.Second {
		o.upload, o.sent, o.counted = float64(8*o.sent)/span.Seconds(), 0, o.now.At
	}
	return pulsing
}
