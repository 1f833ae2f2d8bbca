package swarm

import (
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// An uplink is this player's outgoing connection, and the rate at which songs are sent on it.
type uplink struct {
	pacer
	link link.Link // nil outside a room
}

func newUplink(l link.Link) uplink { return uplink{newPacer(uplinkCut), l} }

func (u *uplink) send(p *peer, m wire.Message) {
	packet := wire.EncodeSong(m)
	u.link.Send(p.id, link.Bulk, packet)
	u.spend(len(packet))
	p.pacer.spend(len(packet))
}

// pace reads the round trips, and sets the rates by them.
func (u *uplink) pace(peers []*peer, elapsed time.Duration, rtt func(link.ID) time.Duration) {
	var shared time.Duration
	nearest := &delayMeter{}
	for _, p := range peers {
		p.delay.read(elapsed, rtt(p.id), u.busy())
		if p.delay.baseline > 0 && (nearest.baseline == 0 || p.delay.queue() < shared) {
			shared, nearest = p.delay.queue(), &p.delay
		}
	}
	u.step(elapsed, shared, nearest.lag())
	for _, p := range peers {
		if p.pacer.ramp == fullRamp { // no limit of its own is known
			p.pacer.rate = 2 * u.rate
		}
		p.pacer.step(elapsed, p.delay.queue()-max(shared, 0)-peerQueue, p.delay.lag())
	}
}

// keepingUp reports whether a peer has acknowledged all that it should have by
// now. It tells of a queue sooner than a round trip can, which is what lets a
// rate climb fast without overshooting.
func (u *uplink) keepingUp(p *peer, senders int) bool {
	const (
		leeway = 30 * time.Millisecond
		// SCTP acknowledges every second packet at once, and an odd one late.
		unacknowledged = 2 * datagram
	)
	rate := min(p.pacer.rate, u.rate/float64(max(senders, 1)))
	return float64(u.link.Backlog(p.id)) <= rate*(p.delay.baseline+p.delay.jitter+leeway).Seconds()+unacknowledged
}
