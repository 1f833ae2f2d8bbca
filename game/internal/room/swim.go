package room

import (
	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// swim plays this player's fish for one tick. Whatever it touches answers at
// once, here, and the host is told afterwards.
func (r *Room) swim() {
	me, round, now := &r.me, r.charter.Round, r.tick.Time()
	feast := round.Feasting(now)
	r.look(feast)
	me.opacity = approach(me.opacity, me.inWater(r.tick), dissolve)
	me.dashFor = max(0, me.dashFor-1)
	if me.life == view.Reviving && r.tick >= me.starvedAt+pond.FryDelay {
		me.play(true, r.tick)
	}
	if me.life != view.Swimming {
		return
	}
	dash := false
	if me.mind != nil {
		me.steering, dash = me.mind.Think(&me.fish, &me.sight, r.rand)
	}
	if me.fish.Swim(me.steering, dash || me.dashFor > 0, me.sight.Rivals) {
		me.dashFor = 0
		r.happen(view.Happening{Kind: view.Dash, Fish: r.self, Place: me.fish.Place}, sound.Dash)
	}
	switch {
	case feast:
		me.fish.Hunger(true)
	case round.Feast && now < round.Starts:
		me.fish.Fortify()
	case !me.resting && !r.charter.Rules.NoHunger:
		me.fish.Hunger(false)
	}
	if me.fish.Starved() {
		me.life, me.starvedAt = view.Starved, r.tick
		if feast {
			me.life = view.Reviving
		}
		r.news.cue(sound.Cue{Effect: sound.Starve, Gain: 1})
		return
	}
	r.bite(feast)
	r.touch()
}

// look gathers what is around the fish: the others to give way to and, for a mind, the rest.
func (r *Room) look(feast bool) {
	s := &r.me.sight
	*s = pond.Sight{Now: r.tick, Feast: feast, Pellets: s.Pellets[:0], Bodies: s.Bodies[:0], Rivals: s.Rivals[:0]}
	for _, fish := range r.copies {
		if fish.Swimming() {
			s.Rivals = append(s.Rivals, &fish.Now)
		}
	}
	if r.me.mind == nil {
		return
	}
	for i := range r.water.pellets {
		if p := &r.water.pellets[i]; p.edible() && !p.hidden(r.tick) {
			s.Pellets = append(s.Pellets, p.Pellet.Pellet)
		}
	}
	for _, b := range r.water.bodies {
		if b.solid() {
			s.Bodies = append(s.Bodies, pond.Body{Kind: b.Kind, Motion: b.motion(0)})
		}
	}
}

// copies yields the other players' fish and the wild koi, those that are fading too.
func (r *Room) copies(yield func(link.ID, *replica.Fish) bool) {
	for _, p := range r.roster.all {
		if p.fish.Opacity() > 0 && !yield(p.id, &p.fish) {
			return
		}
	}
	for i := range r.water.wild {
		if koi := &r.water.wild[i]; koi.Opacity() > 0 && !yield(wire.WildID(uint8(i+1)), koi) {
			return
		}
	}
}

// swimming returns a player's fish, or nil if it is not swimming.
func (r *Room) swimming(p *peer) *pond.Fish {
	switch {
	case p == r.roster.self && r.me.life == view.Swimming:
		return &r.me.fish
	case p.fish.Swimming():
		return &p.fish.Now
	}
	return nil
}

// touch meets the bodies. A jellyfish stings where this player sees it.
func (r *Room) touch() {
	me := &r.me
	for _, b := range r.water.bodies {
		if b.solid() && b.Kind == pond.Jellyfish && b.opacity == 1 && me.fish.Sting(b.motion(0).Place) {
			me.streak = pond.Streak{}
			r.tellHost(&wire.Stung{})
			r.happen(view.Happening{Kind: view.Sting, Fish: r.self, Place: me.fish.Place}, sound.Sting)
		}
		if !b.solid() || b.Kind != pond.Pearl || r.tick < me.pushedAt+pond.PushRest {
			continue
		}
		if push, ok := me.fish.Push(b.pearl.Now); ok {
			b.pearl.Push(replica.Push{Tick: r.tick, Push: push})
			if r.tick > me.pushedAt+pond.Second/4 {
				r.happen(view.Happening{Kind: view.Bump, Fish: r.self, Place: b.pearl.Now.Place}, sound.Bump)
			}
			me.pushedAt = r.tick
		}
	}
}

func (r *Room) placeOf(id link.ID) (pond.Vec, bool) {
	for other, fish := range r.copies {
		if other == id {
			return fish.Now.Place, true
		}
	}
	return r.me.fish.Place, id == r.self
}
