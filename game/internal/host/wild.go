package host

import (
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// WildStatus returns the name and look of a wild koi, numbered from 1.
func WildStatus(n uint8) wire.Status {
	return [wire.WildKoi]wire.Status{
		{Name: "Mochi", Look: pond.Look{Pattern: pond.Kohaku, Main: 3, Accent: 7, Seed: 11}},
		{Name: "Yuzu", Look: pond.Look{Pattern: pond.Ogon, Main: 1, Accent: 15, Seed: 47}},
		{Name: "Sumi", Look: pond.Look{Pattern: pond.Showa, Main: 0, Accent: 7, Seed: 93}},
	}[n-1]
}

// wild is the fish that the host steers, to make up the numbers.
type wild struct {
	koi   [wire.WildKoi]wildKoi
	sight pond.Sight
}

type wildKoi struct {
	number  uint8
	present bool
	fish    pond.Fish
	mind    pond.Mind
	swimmer pond.Swimmer
	starved pond.Tick // for how long
}

func (k *wildKoi) id() link.ID    { return wire.WildID(k.number) }
func (k *wildKoi) swimming() bool { return k.present && !k.fish.Starved() }

func newWild(from [wire.WildKoi]*pond.Fish) (wild wild) {
	for i, fish := range from {
		k := &wild.koi[i]
		if k.number, k.present = uint8(i+1), fish != nil; k.present {
			k.fish = *fish
		}
	}
	return wild
}

func (wild *wild) swimming(yield func(fish) bool) {
	for i := range wild.koi {
		if k := &wild.koi[i]; k.swimming() && !yield(fish{k.id(), &k.fish}) {
			return
		}
	}
}

// feed gives a pellet to whoever bit it, if that was a wild koi.
func (wild *wild) feed(id link.ID) {
	if n := wire.Wild(id); n > 0 && wild.koi[n-1].swimming() {
		wild.koi[n-1].fish.Eat()
	}
}

// step plays each wild koi for one tick, and passes on what it met.
func (wild *wild) step(w *world, food *food, bodies *bodies, scorer *scorer) {
	wanted := wantedWild(w)
	for i := range wild.koi {
		k := &wild.koi[i]
		if i < wanted && !k.present {
			k.fish = pond.NewFish(w.rand)
		}
		if k.present = i < wanted; !k.present || k.waitToRevive() {
			continue
		}
		e := k.play(w, wild.look(w, k, food, bodies))
		for _, p := range e.Bites {
			food.offer(p.Index, bite{k.id(), w.now, w.rand.Uint32()})
		}
		if e.Stung {
			scorer.stung(w, k.id())
		}
		if e.Pushed {
			bodies.pushPearl(k.id(), w.now, e.Push)
		}
	}
}

// wantedWild returns how many wild koi the round calls for. Between teams they
// also stand in for a player who has just gone.
func wantedWild(w *world) int {
	rules := w.ruleset()
	if !rules.Teams {
		return rules.Wild(w.players())
	}
	sizes := w.state.TeamSizes()
	sun, moon := sizes[pond.Sun], sizes[pond.Moon]
	return max(rules.Wild(sun+moon), sun-moon, moon-sun)
}

// look gathers what a wild koi can see.
func (wild *wild) look(w *world, k *wildKoi, food *food, bodies *bodies) *pond.Sight {
	s := &wild.sight
	s.Clear()
	s.Now, s.Mode, s.Plan = w.now, w.mode(w.now), w.plan()
	s.Team = w.state.Team(k.id())
	food.show(s)
	bodies.show(s)
	s.Rivals = w.appendFish(s.Rivals)
	return s
}

// waitToRevive reports whether the koi is starved, and brings it back as a fry in time.
func (k *wildKoi) waitToRevive() bool {
	if !k.fish.Starved() {
		return false
	}
	if k.starved++; k.starved >= pond.FryDelay {
		k.fish, k.starved = k.fish.Reborn(true), 0
	}
	return true
}

func (k *wildKoi) play(w *world, s *pond.Sight) pond.Events {
	character := k.number
	if s.Team != pond.NoTeam {
		character = wire.WildKoi // all alike, or one team would have the better stand-in
	}
	k.mind.Habit, k.mind.Helper = pond.WildHabit(character, w.state.Rules.Skill), s.Mode.Ruleset().Stars
	in := k.mind.Think(&k.fish, s, w.rand)
	in.NoHunger = w.state.Rules.NoHunger && !s.Mode.Scored()
	return k.swimmer.Play(&k.fish, in, s)
}

func (wild *wild) appendSwims(w *world, packet []byte) []byte {
	for i := range wild.koi {
		if k := &wild.koi[i]; k.present {
			packet = wire.Append(packet, w.state.Term.Host, &wire.Swim{Wild: k.number, Tick: w.now, Fish: k.fish})
		}
	}
	return packet
}
