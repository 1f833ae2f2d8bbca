package host

import (
	"cmp"
	"maps"
	"slices"

	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// JellyInterval is how often a jellyfish is sent.
const JellyInterval = pond.Second / 10

const (
	listEvery = 3 * pond.Second
	// repeatFor is how long a body that has just changed is sent in every
	// packet, so that its coming to rest is not lost.
	repeatFor = pond.Second / 4
	// near is the distance within which a body could soon touch a fish.
	near = 700
)

// A Body is a body with its name.
type Body struct {
	Name wire.Name
	pond.Body
}

type body struct {
	Body
	pearl    *replica.Pearl // for a pearl, which Body then mirrors
	pusher   link.ID
	pushedAt pond.Tick
	stirred  pond.Tick // when it last moved, opened or shut
}

// bodies is the things in the water that are neither fish nor food.
type bodies struct {
	all         [pond.Kinds][]*body   // of each kind, oldest first
	due         [pond.Kinds]pond.Tick // the earliest that another may come or go
	pushes      map[link.ID]pond.Tick // each player's last
	listed      pond.Tick
	changed     bool
	repeatUntil pond.Tick
}

// A goal is a pearl that a clam took.
type goal struct {
	pond.Goal
	by link.ID // whoever pushed it last
}

// inherit takes no more of each kind than a pond ever has.
func (b *bodies) inherit(w *world, from []Body) {
	b.pushes = map[link.ID]pond.Tick{}
	for _, x := range from {
		w.avoid(x.Name) // motion names a body by its serial alone
		if len(b.all[x.Kind]) < pond.MostBodies[x.Kind] {
			x.Born = min(x.Born, w.now)
			b.add(x, w.now)
		}
	}
}

func (b *bodies) add(x Body, now pond.Tick) {
	added := &body{Body: x, stirred: now}
	if x.Kind == pond.Pearl {
		added.pearl = replica.NewPearl(now, x.Motion, now)
	}
	b.all[x.Kind], b.changed = append(b.all[x.Kind], added), true
}

func (b *bodies) removeOldest(kind pond.Kind) { b.all[kind], b.changed = b.all[kind][1:], true }

func (b *bodies) each() []*body { return slices.Concat(b.all[:]...) }

func (b *bodies) list() *wire.Bodies {
	var list wire.Bodies
	for _, x := range b.each() {
		list.List = append(list.List, wire.Body{Name: x.Name, Kind: x.Kind, Born: x.Born})
	}
	return &list
}

// brief sends a player the list, and then for a while every body's motion.
func (b *bodies) brief(w *world, to link.ID) {
	w.room.Send(to, b.list())
	b.repeatUntil = w.now + repeatFor
}

// show adds the bodies to a wild koi's sight.
func (b *bodies) show(s *pond.Sight) {
	for _, x := range b.each() {
		s.Bodies = append(s.Bodies, x.Body.Body)
	}
}

// step moves every body, and returns the goal if one was scored.
func (b *bodies) step(w *world) (g goal, scored bool) {
	for _, x := range b.each() {
		x.step(w)
	}
	b.placeClams(w)
	g, scored = b.sink(w)
	b.restock(w)
	if b.changed || w.now >= b.listed+listEvery {
		b.changed, b.listed = false, w.now
		w.room.Broadcast(b.list())
		maps.DeleteFunc(b.pushes, func(_ link.ID, at pond.Tick) bool { return at < w.now-listEvery })
	}
	return g, scored
}

func (x *body) step(w *world) {
	before := x.Motion
	if x.pearl != nil {
		x.pearl.Step(w.now)
		if slope := w.ruleset().Slope; slope != nil && slope(x.Place) != (pond.Vec{}) {
			x.pearl.Push(replica.Push{Tick: w.now, Push: pond.Push{Kick: slope(x.Place)}})
		}
		x.Motion = x.pearl.Now.Motion
	} else {
		x.Step(w.now)
	}
	if x.Kind == pond.Pike {
		x.Stalk(w.appendFish(nil), w.rand)
	}
	if x.Motion != before {
		x.stirred = w.now
	}
}

// sink takes the pearl out of the water if it is in an open clam.
func (b *bodies) sink(w *world) (goal, bool) {
	for _, pearl := range b.all[pond.Pearl] {
		for i, clam := range b.all[pond.Clam] {
			if !clam.Swallows(pearl.Body.Body) {
				continue
			}
			b.removeOldest(pond.Pearl)
			if b.due[pond.Pearl] = w.now + pond.PearlDelay; w.ruleset().Teams {
				b.due[pond.Pearl] = w.now + pond.KickoffDelay
			}
			// A pearl with no pusher was last touched under another host.
			return goal{w.ruleset().Clams[i], cmp.Or(pearl.pusher, w.nearest(pearl.Place, link.ID{}))}, true
		}
	}
	return goal{}, false
}

// placeClams puts the clams where the round's rules have them, from its countdown on.
func (b *bodies) placeClams(w *world) {
	if slices.EqualFunc(b.all[pond.Clam], w.ruleset().Clams, func(x *body, g pond.Goal) bool { return x.Place == g.Place }) {
		return
	}
	b.all[pond.Clam], b.changed = nil, true
	for _, g := range w.ruleset().Clams {
		b.add(Body{w.name(), pond.Body{Kind: pond.Clam, Born: w.now, Motion: pond.Motion{Place: g.Place}}}, w.now)
	}
}

// restock brings the other bodies in and takes them out, one of a kind at a time.
func (b *bodies) restock(w *world) {
	const (
		spacing = 6 * pond.Second // so that jellyfish do not come and go together
		haste   = pond.Second / 2 // in a bloom, and after one
	)
	rules, bloom := w.ruleset(), w.plan().Twist(w.now).Jellies(w.now)
	wanted := rules.BodiesFor(w.players())
	wanted[pond.Jellyfish] += bloom
	if !w.mode(w.now).Scored() { // there is no hunting or kick-off before the song
		if wanted[pond.Pike] = 0; rules.Teams {
			wanted[pond.Pearl], b.due[pond.Pearl] = 0, 0
		}
	}
	if bloom > 0 {
		b.due[pond.Jellyfish] = min(b.due[pond.Jellyfish], w.now+haste)
	}
	if jellies := b.all[pond.Jellyfish]; len(jellies) > 0 && w.now > jellies[0].Born+pond.JellyLife {
		b.removeOldest(pond.Jellyfish)
	}
	for _, kind := range [...]pond.Kind{pond.Pearl, pond.Jellyfish, pond.Pike} {
		switch have := len(b.all[kind]); {
		case have > wanted[kind] && w.now >= min(b.due[kind], b.listed+haste):
			b.removeOldest(kind)
			b.due[kind] = w.now + haste
		case have < wanted[kind] && w.now >= b.due[kind]:
			b.add(Body{w.name(), b.spawn(w, kind, bloom > 0)}, w.now)
			b.due[kind] = w.now + spacing
		}
	}
}

func (b *bodies) spawn(w *world, kind pond.Kind, bloom bool) pond.Body {
	if kind == pond.Jellyfish && bloom {
		var taken []pond.Vec
		for _, f := range w.fish {
			taken = append(taken, f.Place)
		}
		for _, x := range b.each() {
			taken = append(taken, x.Place)
		}
		return pond.NewBloomJelly(w.now, taken, w.rand)
	}
	born := pond.NewBody(kind, w.now, w.rand)
	if kind == pond.Pearl && w.ruleset().Teams {
		born.Place = pond.Kickoff
	}
	return born
}

// push takes a player's push once, if their fish could have made it.
func (b *bodies) push(w *world, from link.ID, p *wire.Push) {
	pearls := b.all[pond.Pearl]
	if len(pearls) == 0 || pearls[0].Name.Serial != p.Serial || p.Tick <= b.pushes[from] || p.Tick > w.now+pond.Second {
		return
	}
	b.pushes[from] = p.Tick
	if w.couldBeAt(from, pearls[0].Place, p.Tick) {
		b.pushPearl(from, p.Tick, p.Push)
	}
}

func (b *bodies) pushPearl(by link.ID, at pond.Tick, p pond.Push) {
	x := b.all[pond.Pearl][0]
	x.pearl.Push(replica.Push{Tick: at, Push: p})
	if x.Motion = x.pearl.Now.Motion; at >= x.pushedAt {
		x.pusher, x.pushedAt = by, at
	}
}

// appendMoves adds the snapshots that are due in a player's packet of that number.
// Those that can wait go in even ones, so that a large room can leave out the odd.
func (b *bodies) appendMoves(w *world, packet []byte, to link.ID, sent int) []byte {
	g, _ := w.guest(to)
	for _, x := range b.each() {
		move := wire.Move{Serial: x.Name.Serial, Tick: w.now, Motion: x.Motion}
		if x.pearl != nil && w.now < b.pushes[to]+pond.Second {
			move.Pushed = b.pushes[to]
		}
		if move.Pushed != 0 || (sent+2*int(x.Name.Serial))%b.every(x, g.Fish, w.now) == 0 {
			packet = wire.Append(packet, w.state.Term.Host, &move)
		}
	}
	return packet
}

// every returns in one of how many packets a body goes to the owner of that fish.
func (b *bodies) every(x *body, fish *pond.Fish, now pond.Tick) int {
	switch {
	case now < b.repeatUntil:
		return 1
	case now > x.stirred+repeatFor:
		return 14
	case x.Kind == pond.Jellyfish:
		return 2 // however far, since its copy buffers only enough for two lost packets at this rate
	case fish != nil && fish.Place.Dist(x.Place) > near:
		return 2
	}
	return 1
}
