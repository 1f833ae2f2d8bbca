package linktest

import (
	"slices"
	"time"

	"shoal/net/link"
)

// A pair is the connection between two nodes.
type pair struct {
	pipes [2]pipe
	open  bool
	since time.Time // while open, when it last worked; while shut, when it last could not open
}

// A pipe is one direction of a pair.
type pipe struct {
	from, to   *Node
	redirected bool
	lanes      [link.Bulk + 1][]flight // each in order of arrival
}

type flight struct {
	due  time.Time
	data []byte
}

// advance moves the connection on to the network's time, and reports whether it has a future.
func (p *pair) advance(n *Network) bool {
	a, b := p.pipes[0].from, p.pipes[0].to
	dead := a.down || b.down
	reachable := a.side == b.side && (!a.down || a.polite) && (!b.down || b.polite)
	switch {
	case !p.open && !dead && reachable && a.codes.Current != b.codes.Current:
		p.pipes[0].redirect()
		p.pipes[1].redirect()
		p.since = n.now
	case !p.open && (dead || !reachable || !a.admits(b.id) || !b.admits(a.id)):
		p.since = n.now
	case !p.open:
		const handshake = 3 // round trips
		if n.now.Sub(p.since) >= handshake*(a.conditions.Delay+b.conditions.Delay) {
			p.connect(n.now)
		}
	case slices.Contains(a.admission.Barred, b.id) || slices.Contains(b.admission.Barred, a.id):
		p.hangUp(link.Removed)
	case reachable:
		last := p.since
		p.since = n.now
		p.pipes[0].deliver(last, n.now)
		p.pipes[1].deliver(last, n.now)
		if dead && p.pipes[0].drained() && p.pipes[1].drained() {
			p.hangUp(link.Goodbye)
		}
	case n.now.Sub(p.since) > giveUpAfter:
		p.hangUp(link.Lost)
	default:
		for i := range p.pipes {
			p.pipes[i].lanes[link.Fast] = nil
			for _, lane := range p.pipes[i].lanes {
				if len(lane) > 0 {
					lane[0].due = later(lane[0].due, n.now)
				}
			}
		}
	}
	return p.open || !dead
}

func (p *pair) connect(now time.Time) {
	p.open, p.since = true, now
	for i := range p.pipes {
		pipe := &p.pipes[i]
		pipe.from.out[pipe.to.id] = pipe
		pipe.from.tell(link.Arrived{Peer: pipe.to.id, Route: link.Direct})
	}
}

func (p *pair) hangUp(why link.Reason) {
	p.open = false
	for i := range p.pipes {
		pipe := &p.pipes[i]
		clear(pipe.lanes[:])
		if pipe.from.out[pipe.to.id] == pipe { // or else a restart has taken its place
			delete(pipe.from.out, pipe.to.id)
			pipe.from.tell(link.Departed{Peer: pipe.to.id, Reason: why})
		}
	}
}

// redirect tells a member who is at one of the sender's former codes of the current one, once.
func (p *pipe) redirect() {
	if !p.redirected && p.from.redirects(p.to.id, p.to.codes.Current) {
		p.redirected = true
		p.to.tell(link.Redirected{By: p.from.id, Code: p.from.codes.Current})
	}
}

func (p *pipe) push(lane link.Lane, f flight) {
	at := len(p.lanes[lane])
	for lane == link.Fast && at > 0 && p.lanes[lane][at-1].due.After(f.due) {
		at--
	}
	p.lanes[lane] = slices.Insert(p.lanes[lane], at, f)
}

// deliver hands over what has arrived. A reader that has fallen behind is left to catch up.
func (p *pipe) deliver(since, now time.Time) {
	for lane := range p.lanes {
		queue, done := p.lanes[lane], 0
		for ; done < len(queue) && !queue[done].due.After(now) && len(p.to.events) < cap(p.to.events)/2; done++ {
			at := later(queue[done].due, since)
			if p.to.local != nil {
				at = p.to.local(at)
			}
			p.to.tell(link.Packet{From: p.from.id, Lane: link.Lane(lane), Data: queue[done].data, At: at})
		}
		if done > 0 {
			p.lanes[lane] = slices.Delete(queue, 0, done)
		}
	}
}

// drained reports whether a node that has closed has had its last words delivered.
func (p *pipe) drained() bool { return !p.from.down || len(p.lanes[link.Reliable]) == 0 }

func (x *Node) tell(e link.Event) {
	if !x.down {
		x.events <- e
	}
}
