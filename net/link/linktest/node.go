package linktest

import (
	"bytes"
	"slices"
	"time"

	"shoal/net/link"
)

// A Node is one player's link.Link, with handles for doing harm to it.
type Node struct {
	net    *Network
	id     link.ID
	events chan link.Event
	out    map[link.ID]*pipe

	line   Line
	far    time.Duration
	side   int
	door   link.Door
	local  func(time.Time) time.Time
	busy   time.Time // when the uplink will have drained
	down   bool
	polite bool
}

func (x *Node) locked(f func()) {
	x.net.mu.Lock()
	defer x.net.mu.Unlock()
	f()
}

// SetDistance delays every packet to and from the node by that much more.
func (x *Node) SetDistance(d time.Duration) { x.locked(func() { x.far = d }) }

// SetLine changes what the node's packets go through.
func (x *Node) SetLine(l Line) { x.locked(func() { x.line = l }) }

// SetSide splits the network: only nodes on one side, at first 0, reach each other.
func (x *Node) SetSide(side int) { x.locked(func() { x.side = side }) }

// SetClock gives the node a clock of its own, with which its packets are stamped.
func (x *Node) SetClock(local func(time.Time) time.Time) { x.locked(func() { x.local = local }) }

// Crash ends the node without a goodbye.
func (x *Node) Crash() { x.locked(func() { x.down = true }) }

// Code implements link.Link.
func (x *Node) Code() string { return Code }

// Events implements link.Link.
func (x *Node) Events() <-chan link.Event { return x.events }

// SetDoor implements link.Link.
func (x *Node) SetDoor(d link.Door) { x.locked(func() { x.door = d }) }

// Close implements link.Link.
func (x *Node) Close() error {
	x.locked(func() { x.polite, x.down = x.polite || !x.down, true })
	return nil
}

// Backlog implements link.Link.
func (x *Node) Backlog(to link.ID) (bytes int) {
	x.locked(func() {
		if p := x.out[to]; p != nil {
			for _, f := range p.lanes[link.Bulk] {
				bytes += len(f.data)
			}
		}
	})
	return bytes
}

// Send implements link.Link.
func (x *Node) Send(to link.ID, lane link.Lane, data []byte) {
	x.net.mu.Lock()
	defer x.net.mu.Unlock()
	p := x.out[to]
	if x.down || p == nil || len(data) > link.MaxPacket || lane == link.Fast && len(data) > link.MaxFast {
		return
	}
	due := x.net.clock()
	if x.line.Upload > 0 {
		size := len(data) + overhead*(1+len(data)/1200)
		x.busy = later(x.busy, due).Add(time.Duration(size*8) * time.Second / time.Duration(x.line.Upload))
		due = x.busy
	}
	due = due.Add(x.far + p.to.far + x.line.Delay + time.Duration((2*x.net.rand.Float64()-1)*float64(x.line.Jitter)))
	for x.net.rand.Float64() < x.line.Loss {
		if lane == link.Fast {
			return
		}
		due = due.Add(2*x.line.Delay + 100*time.Millisecond)
	}
	p.push(lane, flight{due, bytes.Clone(data)})
}

func (x *Node) admits(id link.ID) bool {
	return !slices.Contains(x.door.Barred, id) && (!x.door.Locked || slices.Contains(x.door.Known, id))
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
