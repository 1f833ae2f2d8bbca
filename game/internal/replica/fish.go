package replica

import "shoal/game/internal/pond"

const (
	// A fish that has been silent for glideAfter stops chasing its old target.
	glideAfter = pond.Second * 2 / 3
	// It fades only after fadeAfter, so that a wild koi outlasts a change of host.
	fadeAfter = pond.Second * 3 / 2
	fadeTicks = float64(pond.Second) / 2
	// early is how far in the future a report may be, for the clocks' sake.
	early = pond.Second / 10
)

// A Fish is a copy of somebody else's fish. The zero Fish is one that is not there.
type Fish struct {
	// Now is the best guess at the owner's fish, at the present tick.
	Now pond.Fish

	tick      pond.Tick
	report    pond.Fish
	reported  pond.Tick
	known     bool
	dismissed bool
	starved   pond.Tick // for how long
	run       uint8     // as DashedOnBeat last saw it

	correction
	opacity float64
}

// Report takes the owner's word for where the fish was at a tick, and replays
// it to now. A stale or impossible report is ignored. The replay meets no other
// fish, since where they were at those ticks is not kept.
func (c *Fish) Report(tick pond.Tick, f pond.Fish, now pond.Tick) {
	if tick > now+early || tick < now-maxReplay {
		return
	}
	visible := c.opacity > 0
	if visible && (tick <= c.reported || !c.couldReach(tick, f)) {
		return
	}
	reborn := c.Now.Starved() && !f.Starved()
	c.report, c.reported, c.known, c.dismissed = f, tick, true, false
	for ; tick < now && !f.Starved(); tick++ {
		f.Step()
	}
	if visible && !reborn {
		c.hide(pond.Motion{Place: c.Now.Unwrapped(), Angle: c.Now.Heading}, pond.Motion{Place: f.Unwrapped(), Angle: f.Heading})
	} else {
		c.correction, c.starved, c.opacity = correction{}, 0, 1/fadeTicks
	}
	c.Now, c.tick = f, now
}

// couldReach checks the place as well, or any leap could pass for a wrap.
func (c *Fish) couldReach(tick pond.Tick, f pond.Fish) bool {
	const shoves = 60 // units that a crowd can move a fish, beyond its own swimming
	moved := max(f.Unwrapped().Dist(c.report.Unwrapped()), f.Apart(c.report.Place))
	return moved <= (pond.MaxSpeed+pond.MaxDrift)*(tick-c.reported).Seconds()+shoves
}

// Step moves the copy on by one tick, to now. It gives way to the others as its
// owner's fish does, so a crowd's jostling needs few reports.
func (c *Fish) Step(now pond.Tick, others []*pond.Fish) {
	c.tick = now
	if c.opacity == 0 {
		return
	}
	if c.silent() {
		c.Now.Seeking = false
	}
	if c.dismissed || now-c.reported > fadeAfter {
		c.opacity = max(0, c.opacity-1/fadeTicks)
	} else {
		c.opacity = min(1, c.opacity+1/fadeTicks)
	}
	if c.Now.Starved() {
		c.starved++
	} else {
		c.Now.Swim(others)
	}
	c.correction = c.after(1)
}

// Dismiss begins to fade the fish now: it is known to have left the water.
func (c *Fish) Dismiss() { c.dismissed = true }

func (c *Fish) silent() bool { return c.dismissed || c.tick-c.reported > glideAfter }

// Shift renumbers the copy's ticks, when room time has jumped by that many.
func (c *Fish) Shift(by pond.Tick) {
	c.tick, c.reported = c.tick+by, c.reported+by-early
}

// Swimming reports whether the fish is there to be bumped into.
func (c *Fish) Swimming() bool { return c.opacity > 0 && !c.silent() && !c.Now.Starved() }

// DashedOnBeat reports whether the fish has dashed on the beat since it was last asked.
func (c *Fish) DashedOnBeat() bool {
	was := c.run
	c.run = c.Now.Run
	return c.run != was && c.run > 0 && c.Now.Dash > 0
}

// Opacity is zero for a fish that is not there.
func (c *Fish) Opacity() float64 { return c.opacity }

// Starved returns for how many ticks the fish has been starved.
func (c *Fish) Starved() pond.Tick { return c.starved }

// Last returns the last report, if there has been one.
func (c *Fish) Last() (pond.Fish, bool) { return c.report, c.known }

// ForgetLast makes Last report nothing, until the next Report.
func (c *Fish) ForgetLast() { c.known = false }

// Picture returns the fish to draw.
func (c *Fish) Picture(ahead float64) pond.Fish {
	f, left := c.Now, c.after(ahead)
	if !f.Starved() {
		f = Ahead(f, ahead)
	}
	f.Place, f.Heading = f.Place.Add(left.offset), f.Heading+left.turn
	return f
}
