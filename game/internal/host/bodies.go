package host

import (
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
	all         []*body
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
		if b.count(x.Kind) < pond.MostBodies[x.Kind] {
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
	b.all, b.changed = append(b.all, added), true
}

func (b *bodies) remove(x *body) {
	b.all, b.changed = slices.DeleteFunc(b.all, func(y *body) bool { return y == x }), true
}

func (b *bodies) count(kind pond.Kind) (n int) {
	for _, x := range b.all {
		if x.Kind == kind {
			n++
		}
	}
	return n
}

// first returns the oldest body of a kind, or nil.
func (b *bodies) first(kind pond.Kind) *body {
	if i := slices.IndexFunc(b.all, func(x *body) bool { return x.Kind == kind }); i >= 0 {
		return b.all[i]
	}
	return nil
}

func (b *bodies) list() *wire.Bodies {
	var list wire.Bodies
	for _, x := range b.all {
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
	for _, x := range b.all {
		s.Bodies = append(s.Bodies, x.Body.Body)
	}
}

// step moves every body, and returns the goal if one was scored.
func (b *bodies) step(w *world) (g goal, scored bool) {
	for _, x := range b.all {
		x.step(w)
	}
	g, scored = b.sink(w)
	b.placeClams(w)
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
	pearl, rules := b.first(pond.Pearl), w.ruleset()
	for _, clam := range b.all {
		if pearl == nil || clam.Kind != pond.Clam || !clam.Swallows(pearl.Body.Body) {
			continue
		}
		b.remove(pearl)
		if b.due[pond.Pearl] = w.now + pond.PearlDelay; rules.Teams {
			b.due[pond.Pearl] = w.now + pond.KickoffDelay
		}
		g := goal{by: pearl.pusher}
		if g.Goal, _ = rules.GoalAt(clam.Place); g.by == (link.ID{}) {
			g.by = w.nearest(pearl.Place, link.ID{}) // it was pushed under another host
		}
		return g, true
	}
	return goal{}, false
}

// placeClams puts the clams where the round's rules have them, from its countdown on.
func (b *bodies) placeClams(w *world) {
	rules := w.ruleset()
	b.all = slices.DeleteFunc(b.all, func(x *body) bool {
		_, belongs := rules.GoalAt(x.Place)
		stray := x.Kind == pond.Clam && !belongs
		b.changed = b.changed || stray
		return stray
	})
	for _, g := range rules.Clams {
		if !slices.ContainsFunc(b.all, func(x *body) bool { return x.Kind == pond.Clam && x.Place.Dist(g.Place) < 1 }) {
			b.add(Body{w.name(), pond.Body{Kind: pond.Clam, Born: w.now, Motion: pond.Motion{Place: g.Place}}}, w.now)
		}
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
	if jelly := b.first(pond.Jellyfish); jelly != nil && w.now > jelly.Born+pond.JellyLife {
		b.remove(jelly)
	}
	for _, kind := range [...]pond.Kind{pond.Pearl, pond.Jellyfish, pond.Pike} {
		switch have := b.count(kind); {
		case have > wanted[kind] && w.now >= min(b.due[kind], b.listed+haste):
			b.remove(b.first(kind))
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
		for _, x := range b.all {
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
	pearl := b.first(pond.Pearl)
	if pearl == nil || pearl.Name.Serial != p.Serial || p.Tick <= b.pushes[from] || p.Tick > w.now+pond.Second {
		return
	}
	b.pushes[from] = p.Tick
	if w.couldBeAt(from, pearl.Place, p.Tick) {
		b.pushPearl(from, p.Tick, p.Push)
	}
}

func (b *bodies) pushPearl(by link.ID, at pond.Tick, p pond.Push) {
	x := b.first(pond.Pearl)
	x.pearl.Push(replica.Push{Tick: at, Push: p})
	if x.Motion = x.pearl.Now.Motion; at >= x.pushedAt {
		x.pusher, x.pushedAt = by, at
	}
}

// appendMoves adds the snapshots that are due in a player's packet of that number.
func (b *bodies) appendMoves(w *world, packet []byte, to link.ID, sent int) []byte {
	g, _ := w.guest(to)
	for _, x := range b.all {
		move := wire.Move{Serial: x.Name.Serial, Tick: w.now, Motion: x.Motion}
		if x.pearl != nil && w.now < b.pushes[to]+pond.Second {
			move.Pushed = b.pushes[to]
		}
		if move.Pushed != 0 || (sent+int(x.Name.Serial))%b.every(x, g.Fish, w.now) == 0 {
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
		return 15
	case x.Kind == pond.Jellyfish:
		return 2 // however far, since its copy buffers only enough for two lost packets at this rate
	case fish != nil && fish.Place.Dist(x.Place) > near:
		return 2
	}
	return 1
}
