package replica

import (
	"slices"

	"shoal/game/internal/pond"
)

// A Push is a push on the pearl, at its tick.
type Push struct {
	Tick pond.Tick
	pond.Push
}

// A Pearl is the pearl with its last second of states and pushes, so that news
// of the past can be put where it belongs and the rest replayed. The host
// rewinds it for late pushes, and everyone else for the host's snapshots.
type Pearl struct {
	Rolling

	past     [maxReplay + 1]pond.Motion // by tick, after that tick's pushes
	from     pond.Tick                  // the oldest that is in past
	tick     pond.Tick
	snapshot pond.Tick
	pushes   []Push
}

// Rolling is as much of a Pearl as it takes to draw it.
type Rolling struct {
	// Now is the pearl at the present tick.
	Now pond.Body
	correction
}

// NewPearl returns a pearl that was so at that tick, brought up to now.
func NewPearl(tick pond.Tick, m pond.Motion, now pond.Tick) *Pearl {
	p := &Pearl{tick: now, snapshot: tick}
	p.from = p.within(tick)
	p.replay(p.from, m)
	return p
}

func (p *Pearl) at(t pond.Tick) *pond.Motion {
	const size = pond.Tick(len(p.past))
	return &p.past[(t%size+size)%size]
}

// within returns the nearest tick that the buffer has room for.
func (p *Pearl) within(t pond.Tick) pond.Tick { return max(p.tick-maxReplay, min(t, p.tick)) }

// Step moves the pearl on by one tick, to now.
func (p *Pearl) Step(now pond.Tick) {
	if now != p.tick+1 {
		p.from = now // ticks were skipped, and the past is void
	}
	p.tick, p.from = now, max(p.from, now-maxReplay)
	p.Now.Step(now)
	*p.at(now) = p.Now.Motion
	p.forget(now - maxReplay)
	p.correction = p.after(1)
}

func (p *Pearl) forget(through pond.Tick) {
	p.pushes = slices.DeleteFunc(p.pushes, func(push Push) bool { return push.Tick <= through })
}

// Push applies a push at its tick, or as near to it as the buffer reaches.
func (p *Pearl) Push(push Push) {
	push.Tick = max(p.from, min(push.Tick, p.tick))
	p.pushes = append(p.pushes, push)
	then := pond.Body{Motion: *p.at(push.Tick)}
	then.Take(push.Push)
	p.replay(push.Tick, then.Motion)
}

// Pushes returns the pushes that no snapshot has yet included, oldest first.
func (p *Pearl) Pushes() []Push { return p.pushes }

// Correct rewinds to the host's snapshot, which includes this machine's pushes
// up to the tick pushed, and replays the later ones. A stale snapshot is ignored.
func (p *Pearl) Correct(tick pond.Tick, m pond.Motion, pushed pond.Tick) {
	if tick <= p.snapshot || tick > p.tick+early {
		return
	}
	p.snapshot, tick = tick, p.within(tick)
	p.forget(pushed)
	then := pond.Body{Motion: m}
	// A push that was still on its way to the host belongs before the snapshot.
	for len(p.pushes) > 0 && tick >= p.pushes[0].Tick {
		then.Unroll()
		tick--
	}
	before := p.Now
	p.from = tick
	p.replay(tick, then.Motion)
	p.hide(before.Motion, p.Now.Motion)
}

// Rehost forgets the pushes that were meant for a host that is gone.
func (p *Pearl) Rehost() { p.pushes = p.pushes[:0] }

func (p *Pearl) replay(from pond.Tick, m pond.Motion) {
	p.Now.Motion, *p.at(from) = m, m
	for t := from + 1; t <= p.tick; t++ {
		p.Now.Step(t)
		for _, push := range p.pushes {
			if push.Tick == t {
				p.Now.Take(push.Push)
			}
		}
		*p.at(t) = p.Now.Motion
	}
}

// Picture returns the pearl to draw. A correction carries it round a rock, never through.
func (r Rolling) Picture(ahead float64) pond.Motion {
	left := r.after(ahead)
	for ; ahead >= 1; ahead-- {
		r.Now.Step(0)
	}
	next := r.Now
	next.Step(0)
	m := r.Now.Motion
	m.Place = pond.ClearOfRocks(m.Place.Lerp(next.Place, ahead).Add(left.offset))
	m.Angle += m.Spin*ahead/float64(pond.Second) + left.turn
	return m
}
