package replica

import "shoal/game/internal/pond"

// A Pike is a copy of a pike. Like a fish it is replayed from its last snapshot
// to the present, so its warning and its lunge come at one time on every screen.
type Pike struct {
	// Now is the best guess at the pike, at the present tick.
	Now pond.Body

	snapshot pond.Tick
	warning  bool // as Warned last saw it
	correction
}

// Correct takes the host's snapshot. A stale one is ignored.
func (p *Pike) Correct(tick pond.Tick, m pond.Motion, now pond.Tick) {
	if tick <= p.snapshot || tick > now+early || tick < now-maxReplay {
		return
	}
	before, known := p.Now, p.Known()
	p.snapshot, p.Now = tick, pond.Body{Kind: pond.Pike, Motion: m}
	for ; tick < now; tick++ {
		p.Now.Step(tick + 1)
	}
	if known {
		p.hide(before.Motion, p.Now.Motion)
	}
}

// Known reports whether there is anything to show.
func (p *Pike) Known() bool { return p.snapshot != 0 }

// Step moves the copy on by one tick, to now.
func (p *Pike) Step(now pond.Tick) {
	p.Now.Step(now)
	p.correction = p.after(1)
}

// Warned reports whether the pike has opened its jaws since it was last asked.
func (p *Pike) Warned() bool {
	was := p.warning
	p.warning = p.Now.Warning() > 0
	return p.warning && !was
}

// Picture returns the pike to draw.
func (p *Pike) Picture(ahead float64) pond.Motion {
	m, seconds, left := p.Now.Motion, ahead/float64(pond.Second), p.after(ahead)
	m.Place = m.Place.Add(m.Velocity.Scale(seconds)).Add(left.offset)
	m.Angle += m.Spin*seconds + left.turn
	return m
}
