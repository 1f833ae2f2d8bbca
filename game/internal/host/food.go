package host

import (
	"math"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// notice is how far ahead food is announced, so that it appears on every
	// screen at once even if its message is lost three times on a poor connection.
	notice = pond.Second * 5 / 4
	// shortNotice is the same for food that could not be foreseen.
	shortNotice = pond.Second / 5
	// LatestBite is how old a bite may be that a dropout has held up: the dropout,
	// and then the wait for a retransmission.
	LatestBite = 4 * pond.Second
	// maxBiteDelay is the longest that a bite waits for an earlier one.
	maxBiteDelay = 150 * time.Millisecond
)

// food is the pellets that are announced and uneaten.
type food struct {
	pellets []pellet
	served  pond.Tick // everything up to here is announced
}

type pellet struct {
	wire.Pellet
	bite *bite // the earliest so far, or nil
}

type bite struct {
	by   link.ID
	tick pond.Tick
	lot  uint32 // drawn at random, so that a dead heat does not go to the fastest connection
}

func (f *food) list() []wire.Pellet {
	list := make([]wire.Pellet, len(f.pellets))
	for i, p := range f.pellets {
		list[i] = p.Pellet
	}
	return list
}

// inherit takes on the last host's pellets, and names the leftovers anew. It refuses
// pellets of the far future, which would fill the list and never leave it.
func (f *food) inherit(w *world, pellets []wire.Pellet, leftovers []pond.Pellet) {
	for _, p := range leftovers {
		pellets = append(pellets, wire.Pellet{Name: w.name(), Pellet: p})
	}
	f.served = w.now + shortNotice
	for _, p := range pellets {
		if p.Born > w.now+2*notice {
			continue
		}
		f.pellets = append(f.pellets, pellet{Pellet: p})
		f.served = max(f.served, min(p.Born, w.now+notice))
	}
}

// clear takes all the food out of the water, with the bites that are held.
func (f *food) clear(w *world) {
	f.pellets, f.served = nil, w.now+shortNotice
	w.room.Broadcast(&wire.Food{Whole: true})
}

func (f *food) withdraw(name wire.Name) {
	f.pellets = slices.DeleteFunc(f.pellets, func(p pellet) bool { return p.Name == name })
}

// serve announces the food that will be born a notice from now, or as far ahead
// as live music is known, and forgets what nobody can still bite.
func (f *food) serve(w *world) {
	f.pellets = slices.DeleteFunc(f.pellets, func(p pellet) bool {
		return p.bite == nil && w.now > p.Born+pond.PelletLife+LatestBite
	})
	s := pond.Serving{Plan: w.plan(), Players: w.players(), Fish: len(w.fish), Rand: w.rand}
	for f.served = max(f.served, w.now); f.served < min(w.now+notice, max(s.Plan.Known, w.now+shortNotice)); {
		f.served++
		s.Tick = f.served
		f.announce(w, w.mode(s.Tick).Ruleset().Food(s))
	}
}

func (f *food) announce(w *world, pellets []pond.Pellet) {
	pellets = pellets[:min(len(pellets), wire.MaxPellets-len(f.pellets))]
	if len(pellets) == 0 {
		return
	}
	var news wire.Food
	for _, p := range pellets {
		// A pellet's drift depends on these, so the host's must be what the wire carries.
		p.Origin, p.Throw = whole(p.Origin), whole(p.Throw)
		named := wire.Pellet{Name: w.name(), Pellet: p}
		news.Pellets = append(news.Pellets, named)
		f.pellets = append(f.pellets, pellet{Pellet: named})
	}
	w.room.Broadcast(&news)
}

func whole(v pond.Vec) pond.Vec { return pond.Vec{X: math.Round(v.X), Y: math.Round(v.Y)} }

// show adds to a wild koi's sight the pellets that nobody has bitten.
func (f *food) show(s *pond.Sight) {
	for i := range f.pellets {
		if p := &f.pellets[i]; p.bite == nil {
			s.Pellets = append(s.Pellets, pond.SeenPellet{Pellet: p.Pellet.Pellet, Index: i})
		}
	}
}

// bite takes a player's bite, if their fish could have made it.
func (f *food) bite(w *world, from link.ID, b *wire.Bite) {
	i := slices.IndexFunc(f.pellets, func(p pellet) bool { return p.Name == b.Pellet })
	if i < 0 {
		return
	}
	// The host has no copy of where a fish went during a dropout, so it takes the player's word.
	g, _ := w.guest(from)
	unseen := g.HeldUp != 0 && b.Tick >= max(g.HeldUp-pond.Second/2, w.now-LatestBite) && b.Tick <= w.now
	if p := &f.pellets[i]; p.Alive(b.Tick) && (unseen || w.couldBeAt(from, p.Place((b.Tick-p.Born).Seconds()), b.Tick)) {
		f.offer(i, bite{from, b.Tick, w.rand.Uint32()})
	}
}

// offer keeps a bite of a pellet if it is the earliest.
func (f *food) offer(index int, b bite) {
	if p := &f.pellets[index]; p.bite == nil || b.tick < p.bite.tick || b.tick == p.bite.tick && b.lot < p.bite.lot {
		p.bite = &b
	}
}

// settle takes out the pellets that were bitten by that tick, and returns them.
func (f *food) settle(by pond.Tick) (eaten []pellet) {
	f.pellets = slices.DeleteFunc(f.pellets, func(p pellet) bool {
		due := p.bite != nil && p.bite.tick <= by
		if due {
			eaten = append(eaten, p)
		}
		return due
	})
	return eaten
}

// biteDelay returns how many ticks the slowest player's bite takes to get here.
func biteDelay(guests []Guest) pond.Tick {
	const handling = 2 // ticks that a message waits for a step, to be read and then judged
	return min(pond.TickAt(slowest(guests))+1+handling, pond.TickAt(maxBiteDelay))
}

// roundTrip returns how many ticks it takes to be heard by the slowest player, and to hear from them after that.
func roundTrip(guests []Guest) pond.Tick {
	const batching = pond.Second / 10 // how long a broadcast may wait for others to share its packet
	if len(guests) < 2 {
		return 0
	}
	return pond.TickAt(2*slowest(guests)) + batching
}

// slowest returns the longest one-way delay of those who are present, with its jitter.
func slowest(guests []Guest) (delay time.Duration) {
	for _, g := range guests {
		if !g.Absent {
			delay = max(delay, g.Delay+g.Delay/4)
		}
	}
	return delay
}
