package room

import (
	"slices"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// food is this machine's copy of the pellets. It shows a gulp when it happens,
// and corrects that when the host's award comes.
type food struct {
	self link.ID
	now  *moment
	post *post
	news *news

	pellets []pellet

	// How the host's awards differ from what was predicted of this player's fish.
	refused    []pond.Meal
	unforeseen int
}

func (f *food) step() {
	now := f.now.tick
	for i := range f.pellets {
		if p := &f.pellets[i]; p.retired > 0 {
			p.retired++
		}
	}
	f.pellets = slices.DeleteFunc(f.pellets, func(p pellet) bool {
		spent := p.retired > lingers || now > p.Born+pond.PelletLife+lingers
		if spent {
			f.takeBack(&p)
		}
		return spent
	})
}

func (f *food) clear() {
	for i := range f.pellets {
		f.takeBack(&f.pellets[i])
	}
	f.pellets = nil
}

func (f *food) pellet(name wire.Name) *pellet {
	for i := range f.pellets {
		if p := &f.pellets[i]; p.Name == name || p.was == name && name != (wire.Name{}) {
			return p
		}
	}
	return nil
}

// stock takes the host's announcement of food.
func (f *food) stock(served *wire.Food) {
	if served.Whole {
		f.rename(served.Pellets)
		for i := range f.pellets {
			p := &f.pellets[i]
			if !slices.ContainsFunc(served.Pellets, func(q wire.Pellet) bool { return q.Name == p.Name }) {
				p.retired = max(p.retired, 1)
				f.takeBack(p)
			}
		}
	}
	for _, p := range served.Pellets {
		if known := f.pellet(p.Name); known != nil {
			known.retired = 0
		} else if len(f.pellets) < 2*wire.MaxPellets {
			f.pellets = append(f.pellets, pellet{Pellet: p})
		}
	}
}

// rename recognises the leftovers that a new host serves again, so that nothing
// on the screen changes, and asks again for those that this player has bitten.
func (f *food) rename(all []wire.Pellet) {
	for _, q := range all {
		i := slices.IndexFunc(f.pellets, func(p pellet) bool { return p.Pellet.Pellet == q.Pellet && p.Name.Term != q.Name.Term })
		if i < 0 || f.pellet(q.Name) != nil {
			continue
		}
		p := &f.pellets[i]
		if p.was, p.Name = p.Name, q.Name; p.bitten {
			f.post.tellHost(&wire.Bite{Pellet: p.Name, Tick: p.bittenAt})
		}
	}
}

// bite asks the host for a pellet that this player's fish has reached.
func (f *food) bite(index int) {
	p := &f.pellets[index]
	p.bitten, p.bittenAt, p.meal = true, f.now.tick, pond.Meal{}
	f.post.tellHost(&wire.Bite{Pellet: p.Name, Tick: p.bittenAt})
}

// swallow is bite for a pellet that the fish has already eaten, on the prediction that it was first.
func (f *food) swallow(index int, meal pond.Meal, streak int) {
	f.bite(index)
	p := &f.pellets[index]
	p.meal, p.gulper = meal, f.self
	f.gulp(f.self, p, streak)
}

// takeBack undoes this player's bite, if they made one, since the host did not confirm it.
func (f *food) takeBack(p *pellet) {
	if p.bitten {
		p.bitten, f.refused = false, append(f.refused, p.meal)
	}
}

// takeCorrections returns the meals to undo, and how many pellets are still to be eaten.
func (f *food) takeCorrections() (refused []pond.Meal, unforeseen int) {
	refused, unforeseen = f.refused, f.unforeseen
	f.refused, f.unforeseen = nil, 0
	return refused, unforeseen
}

// repeatBites asks again for the bites that no host has answered.
func (f *food) repeatBites() {
	for i := range f.pellets {
		if p := &f.pellets[i]; p.bitten {
			f.post.tellHost(&wire.Bite{Pellet: p.Name, Tick: p.bittenAt})
		}
	}
}

// predictGulps shows the other fish's gulps as they happen, without waiting for the host.
func (f *food) predictGulps(whoReaches func(pond.Pellet) (link.ID, bool)) {
	now := f.now.tick
	for i := range f.pellets {
		p := &f.pellets[i]
		if !p.edible() || p.gulper != (link.ID{}) || !p.Alive(now) {
			continue
		}
		if id, ok := whoReaches(p.Pellet.Pellet); ok {
			p.gulper, p.gulpedAt = id, now
			f.gulp(id, p, 0)
		}
	}
}

func (f *food) gulp(by link.ID, p *pellet, streak int) {
	h, effect := view.Happening{Kind: view.Gulp, Fish: by, Place: p.Place((f.now.tick - p.Born).Seconds()), Streak: streak}, sound.Gulp
	if p.Golden {
		h.Kind, effect = view.GoldenGulp, sound.Golden
	}
	f.news.happen(h, effect)
}

func (f *food) ate(by link.ID, name wire.Name) {
	p, self := f.pellet(name), f.self
	if p != nil && p.eatenAs == name {
		return
	}
	f.news.ate(by, name)
	if p == nil || p.eaten {
		return
	}
	if fed := p.bitten && p.gulper == self; by != self {
		f.takeBack(p)
	} else if !fed {
		f.unforeseen++
	}
	if p.gulper == (link.ID{}) || by == self && p.gulper != self {
		f.gulp(by, p, 0)
	}
	p.eaten, p.eatenAs, p.bitten = true, name, false
}

// leftovers returns the food that a host last heard at that tick cannot have
// given away. It may have settled any bite from just before.
func (f *food) leftovers(heard pond.Tick) (left []pond.Pellet) {
	doubtful := func(at pond.Tick) bool { return at > heard-pond.Second && at <= heard+pond.Second/10 }
	for _, p := range f.pellets {
		maybeGiven := p.bitten && doubtful(p.bittenAt) || p.gulper != link.ID{} && doubtful(p.gulpedAt)
		if !p.eaten && p.retired == 0 && !maybeGiven {
			left = append(left, p.Pellet.Pellet)
		}
	}
	return left[:min(len(left), wire.MaxPellets/2)]
}
