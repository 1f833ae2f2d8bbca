package room

import (
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// heartbeatEvery gives a steady 20 packets a second. Headers outweigh payload, so all
	// that goes to a peer on the fast lane goes in that one packet.
	heartbeatEvery = pond.Second / 20
	// In a room of more than smallRoom, broadcasts wait for every other heartbeat.
	smallRoom = 8
	// In one of more than largeRoom, every other heartbeat is left out, unless it carries a body.
	largeRoom = 16
	// headers is about what the network adds to a packet: 93 bytes of IP, UDP, DTLS and
	// SCTP, and as much again for the acknowledgement of every second one.
	headers = 140
	// orderLasts is how long an order is worth repeating. Any later, and its giver
	// will have pressed again or given up.
	orderLasts = 4 * time.Second
)

// post gathers messages into packets, and sends them. Those between this
// machine's host and its own player are encoded too, and come back through collect.
type post struct {
	now    *moment
	roster *roster.Roster
	link   link.Link // nil when alone
	host   link.ID   // that this machine follows

	outboxes map[link.ID]*outbox
	orders   []sentOrder
	loopback []link.Packet
	scratch  []byte

	nextHeartbeat pond.Tick
	heartbeats    int

	sent    int // bytes since counted
	counted time.Time
	upload  float64 // bits a second
}

// An outbox gathers one peer's reliable messages into a packet.
type outbox struct {
	packet   []byte
	messages int
	urgent   bool
}

type sentOrder struct {
	wire.Order
	at time.Time
}

func (o *post) attach(l link.Link) { o.link = l }

func (o *post) setHost(id link.ID) { o.host = id }

// discard drops what waits for a peer that has gone.
func (o *post) discard(id link.ID) { delete(o.outboxes, id) }

func (o *post) encode(m wire.Message) []byte {
	o.scratch = wire.Append(o.scratch[:0], o.roster.Self().ID(), m)
	return o.scratch
}

// send queues a reliable message, to leave at the end of this step, if that player is connected.
func (o *post) send(to link.ID, m wire.Message) {
	if p := o.roster.Find(to); p != nil && p.Connected() {
		o.enclose(to, o.encode(m)).urgent = true
	}
}

// broadcast queues a reliable message for everyone, this player included.
func (o *post) broadcast(m wire.Message) {
	o.broadcastToOthers(m)
	o.send(o.roster.Self().ID(), m)
}

func (o *post) broadcastToOthers(m wire.Message) {
	message := o.encode(m)
	for _, p := range o.roster.Others() {
		o.enclose(p.ID(), message)
	}
}

func (o *post) tellOthers(m wire.Message) {
	for _, p := range o.roster.Others() {
		o.send(p.ID(), m)
	}
}

func (o *post) tellHost(m wire.Message) { o.send(o.host, m) }

// order sends the host an order. One that does no harm if it is obeyed twice is repeated
// to a new host, in case the last one died or handed over without hearing it.
func (o *post) order(order wire.Order) {
	const most = 8
	o.tellHost(&order)
	if !slices.Contains([]wire.Verb{wire.Skip, wire.Unqueue, wire.Reorder, wire.Shuffle}, order.Verb) {
		o.orders = appendNewest(o.orders, sentOrder{order, o.now.At}, most)
	}
}

func (o *post) repeatOrders() {
	for _, order := range o.orders {
		if o.now.At.Sub(order.at) <= orderLasts {
			order.Repeat = true
			o.tellHost(&order.Order)
		}
	}
}

func (o *post) enclose(to link.ID, message []byte) *outbox {
	box := o.outboxes[to]
	if box == nil {
		box = new(outbox)
		o.outboxes[to] = box
	}
	if len(box.packet)+len(message) > link.MaxPacket || box.messages == wire.MaxMessages {
		o.empty(to, box)
	}
	box.packet, box.messages = append(box.packet, message...), box.messages+1
	return box
}

func (o *post) empty(to link.ID, box *outbox) {
	o.transmit(to, link.Reliable, box.packet)
	*box = outbox{packet: box.packet[:0]}
}

// heartbeat sends a fast packet: a heartbeat, a fish if there is one, and then the rest. It reads
// the time last of all, since any wait after that would be taken for network delay.
func (o *post) heartbeat(to *roster.Peer, heartbeat wire.Heartbeat, fish *wire.Swim, rest []byte) {
	to.Stamp(&heartbeat, o.now.clock.Reading(o.now.wall()))
	o.scratch = o.encode(&heartbeat)
	if fish != nil {
		o.scratch = wire.Append(o.scratch, o.roster.Self().ID(), fish)
	}
	o.scratch = append(o.scratch, rest...)
	o.transmit(to.ID(), link.Fast, o.scratch)
}

func (o *post) transmit(to link.ID, lane link.Lane, packet []byte) {
	switch {
	case len(packet) == 0:
	case to == o.roster.Self().ID():
		o.loopback = append(o.loopback, link.Packet{From: to, Lane: lane, Data: slices.Clone(packet)})
	default:
		o.link.Send(to, lane, packet)
		o.sent += len(packet) + headers
	}
}

// collect returns the packets that this machine has sent itself.
func (o *post) collect() (own []link.Packet) {
	own, o.loopback = o.loopback, nil
	return own
}

// hurry makes the next heartbeat due in this step.
func (o *post) hurry() { o.nextHeartbeat = o.now.tick }

// A schedule says what is due at the end of one step.
type schedule struct {
	steady     bool // 20 times a second
	heartbeats bool // the same or, in a large room, every other one of those
	broadcasts bool // always or, in a crowd, every other one of those
}

// schedule returns what is due in this step, which with all is everything.
func (o *post) schedule(all bool) schedule {
	tick, peers := o.now.tick, len(o.roster.Others())
	steady := all || tick >= o.nextHeartbeat || tick < o.nextHeartbeat-heartbeatEvery
	if steady {
		o.heartbeats++
		o.nextHeartbeat = tick - tick%heartbeatEvery + heartbeatEvery
	}
	if span := o.now.At.Sub(o.counted); span >= time.Second {
		o.upload, o.sent, o.counted = float64(8*o.sent)/span.Seconds(), 0, o.now.At
	}
	even := all || steady && o.heartbeats%2 == 0
	return schedule{steady: steady, heartbeats: even || steady && peers < largeRoom, broadcasts: even || peers < smallRoom}
}

// flush sends the reliable messages that are due to a player.
func (o *post) flush(to link.ID, due schedule) {
	if box := o.outboxes[to]; box != nil && (due.broadcasts || box.urgent) {
		o.empty(to, box)
	}
}
