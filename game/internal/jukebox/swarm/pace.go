package swarm

import (
	"math"
	"slices"
	"time"

	"shoal/game/internal/wire"
)

// Songs share a connection with the fish's positions, which must wait in any queue
// that songs build in a modem. So songs are sent at a rate that rises until round
// trips lengthen, and then drops. A queue in this player's uplink lengthens the
// trip to every peer, and slows the uplink's pacer. Any further delay to one peer
// is on that peer's connection, and slows only that peer's pacer.

// Rates, in bytes a second.
const (
	firstRate = 48 << 10 // safe on half a megabit
	leastRate = 8 << 10
	mostRate  = 8 << 20 // beyond this, encryption takes a whole core
)

const (
	// longestStep bounds the burst after a stall.
	longestStep = 35 * time.Millisecond
	// toleratedQueue is the queue that is let stand, beyond a line's own jitter.
	toleratedQueue = 20 * time.Millisecond
	// peerQueue is the queue that a peer's own pacer may build for a moment.
	peerQueue = 50 * time.Millisecond
	// longestPause bounds the wait for one queue to drain, which another program may have built.
	longestPause = 300 * time.Millisecond
	// datagram is the data in a slice that fills one UDP packet.
	datagram = 1100
)

// A delayMeter tells a queue from a line's ordinary delay.
type delayMeter struct {
	recent   [4]time.Duration // round trips, newest first; a queue lengthens them all, and jitter only some
	age      time.Duration    // of the newest
	baseline time.Duration    // the least of recent, when there is no queue
	jitter   time.Duration    // the usual change from one trip to the next
}

const (
	// tripInterval is how often a peer's round trip is measured.
	tripInterval = 50 * time.Millisecond
	leastLag     = time.Duration(len(delayMeter{}.recent)) * tripInterval
)

func (g *delayMeter) read(elapsed, trip time.Duration, sending bool) {
	if g.age += elapsed; trip <= 0 || g.age < tripInterval && trip == g.recent[0] {
		return
	}
	if g.baseline == 0 {
		g.baseline, g.recent = trip, [4]time.Duration{trip, trip, trip, trip}
	}
	// One stall says little about the line.
	change := min((trip - g.recent[0]).Abs(), 2*g.jitter+toleratedQueue/2)
	g.jitter += (change - g.jitter) / 32
	g.recent, g.age = [4]time.Duration{trip, g.recent[0], g.recent[1], g.recent[2]}, 0

	// While sending, a longer trip is most likely a queue of our songs.
	switch excess := slices.Min(g.recent[:]) - g.baseline; {
	case !sending:
		g.baseline += excess / 8
	case excess < 0:
		g.baseline += excess / 32
	default:
		g.baseline += excess / 1024
	}
}

// queue returns how much longer trips are than can be tolerated.
func (g *delayMeter) queue() time.Duration {
	return slices.Min(g.recent[:]) - g.baseline - g.jitter - toleratedQueue
}

// lag is how long a change of rate takes to show.
func (g *delayMeter) lag() time.Duration { return g.recent[0] + leastLag }

// A pacer is a token bucket that finds its own rate.
type pacer struct {
	cut      float64 // what is left of the rate after a queue
	rate     float64
	tokens   float64
	actual   float64       // the rate at which bytes have lately been sent
	limited  bool          // the rate has held something back since the last step
	cooldown time.Duration // how long until the last cut has had its effect
	ramp     time.Duration // how long the rate has been the limit since that cut, up to fullRamp
	drained  time.Duration // how much of the present queue it has paused for
}

// fullRamp is how long a rate must rise without meeting a queue before it rises at full speed.
const fullRamp = 12 * time.Second

// A peer's rate is cut the deeper, because its queue is noticed later.
const uplinkCut, peerCut = 0.85, 0.7

func newPacer(cut float64) pacer { return pacer{cut: cut, rate: firstRate, ramp: fullRamp} }

const actualOver = 0.25 // seconds

func (p *pacer) step(elapsed, queue, lag time.Duration) {
	// Growth, in e-folds a second. It is gentle after a cut, when the limit is
	// known to be near.
	const slowest, fastest = 0.1, 2.5
	dt := elapsed.Seconds()
	p.actual *= math.Exp(-dt / actualOver)
	p.cooldown -= elapsed
	switch {
	case p.cooldown > 0:
	case queue > 0 && p.busy():
		if p.ramp == fullRamp {
			// The rate may be far above what the connection takes, or the delay may be
			// a passing one. So it is cut deeply, and allowed to rise again quickly.
			p.rate, p.ramp = p.cut*min(p.rate, max(p.actual, p.rate/2)), fullRamp*3/4
		} else {
			p.ramp = 0
		}
		p.rate, p.cooldown = max(p.cut*p.rate, leastRate), lag
	case p.limited:
		p.ramp = min(p.ramp+elapsed, fullRamp)
		share := math.Pow(p.ramp.Seconds()/fullRamp.Seconds(), 4)
		// The later a queue would show, the more slowly the rate rises.
		top := fastest * math.Pow(min(leastLag.Seconds()/lag.Seconds(), 1), 2)
		p.rate = min(p.rate*math.Exp(max(slowest, top*share)*dt), mostRate)
	}
	p.drain(queue)
	p.tokens = min(p.tokens+p.rate*dt, p.rate*longestStep.Seconds())
	p.limited = false
}

// drain pauses for as long as a queue has grown. A cut alone only stops it
// growing, and the fish would wait in it for seconds.
func (p *pacer) drain(queue time.Duration) {
	queue = min(queue, longestPause)
	switch {
	case queue <= 0:
		p.drained = 0
	case queue > p.drained && p.busy():
		p.tokens -= p.rate * (queue - p.drained).Seconds()
		p.drained = queue
	}
}

// busy reports whether enough is being sent to be the cause of a queue.
func (p *pacer) busy() bool { return p.actual > leastRate/2 }

func (p *pacer) allows() bool {
	p.limited = p.limited || p.tokens <= 0
	return p.tokens > 0
}

func (p *pacer) spend(bytes int) {
	const headers = 90 // IP, UDP, DTLS and SCTP
	cost := float64(bytes + headers*(1+bytes/1200))
	p.tokens -= cost
	p.actual += cost / actualOver
}

func (p *pacer) timeToSend(bytes int) time.Duration {
	return time.Duration(float64(bytes) / p.rate * float64(time.Second))
}

// slice returns how much to send at once: a few milliseconds' worth.
func (p *pacer) slice() int {
	return min(max(int(p.rate/200)/datagram, 1)*datagram, wire.MaxSlice)
}
