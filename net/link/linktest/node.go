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

	conditions Conditions
	far        time.Duration
	side       int
	admission  link.Admission
	codes      link.Codes
	local      func(time.Time) time.Time
	busy       time.Time // when the uplink will have drained
	down       bool
	polite     bool
}

func (x *Node) locked(f func()) {
	x.net.mu.Lock()
	defer x.net.mu.Unlock()
	f()
}

// SetDistance delays every packet to and from the node by that much more.
func (x *Node) SetDistance(d time.Duration) { x.locked(func() { x.far = d }) }

// SetConditions changes what the node's packets go through.
func (x *Node) SetConditions(l Conditions) { x.locked(func() { x.conditions = l }) }

// SetSide splits the network: only nodes on one side, at first 0, reach each other.
func (x *Node) SetSide(side int) { x.locked(func() { x.side = side }) }

// SetClock gives the node a clock of its own, with which its packets are stamped.
func (x *Node) SetClock(local func(time.Time) time.Time) { x.locked(func() { x.local = local }) }

// Crash ends the node without a goodbye.
func (x *Node) Crash() { x.locked(func() { x.down = true }) }

// Code implements link.Link.
func (x *Node) Code() (code string) {
	x.locked(func() { code = x.codes.Current })
	return code
}

// SetCodes implements link.Link.
func (x *Node) SetCodes(codes link.Codes) { x.locked(func() { x.codes = codes }) }

// Events implements link.Link.
func (x *Node) Events() <-chan link.Event { return x.events }

// SetAdmission implements link.Link.
func (x *Node) SetAdmission(d link.Admission) { x.locked(func() { x.admission = d }) }

// MeetAt implements link.Link. A Network has no servers.
func (*Node) MeetAt(string) {}

// Advertise implements link.Link.
func (*Node) Advertise(link.Listener) {}

// Reach implements link.Link.
func (*Node) Reach() link.Reach { return link.Reach{} }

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
	if x.conditions.Upload > 0 {
		size := len(data) + overhead*(1+len(data)/1200)
		x.busy = later(x.busy, due).Add(time.Duration(size*8) * time.Second / time.Duration(x.conditions.Upload))
		due = x.busy
	}
	due = due.Add(x.far + p.to.far + x.conditions.Delay + time.Duration((2*x.net.rand.Float64()-1)*float64(x.conditions.Jitter)))
	for x.net.rand.Float64() < x.conditions.Loss {
		if lane == link.Fast {
			return
		}
		due = due.Add(2*x.conditions.Delay + 100*time.Millisecond)
	}
	p.push(lane, flight{due, bytes.Clone(data)})
}

func (x *Node) admits(id link.ID) bool {
	return !slices.Contains(x.admission.Barred, id) && (!x.admission.Locked || slices.Contains(x.admission.Known, id))
}

func (x *Node) redirects(id link.ID, code string) bool {
	return slices.Contains(x.codes.Former, code) && slices.Contains(x.codes.Members, id)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
