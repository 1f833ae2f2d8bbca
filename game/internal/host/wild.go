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
	koi   []*wildKoi // in order of their numbers, from 1
	sight pond.Sight
}

type wildKoi struct {
	fish
	mind    pond.Mind
	swimmer pond.Swimmer
	starved pond.Tick // for how long
}

// newWild carries on with the fish that another host steered.
func newWild(from [wire.WildKoi]*pond.Fish) (wild wild) {
	for i := 0; i < len(from) && from[i] != nil; i++ {
		wild.add(*from[i])
	}
	return wild
}

func (wild *wild) add(f pond.Fish) {
	wild.koi = append(wild.koi, &wildKoi{fish: fish{wire.WildID(uint8(len(wild.koi) + 1)), &f}})
}

func (wild *wild) swimming(yield func(fish) bool) {
	for _, k := range wild.koi {
		if !k.Starved() && !yield(k.fish) {
			return
		}
	}
}

// step plays each wild koi for one tick, and passes on what it met.
func (wild *wild) step(w *world, food *food, bodies *bodies, scorer *scorer) {
	wanted := min(wantedWild(w), wire.WildKoi)
	for wild.koi = wild.koi[:min(len(wild.koi), wanted)]; len(wild.koi) < wanted; {
		wild.add(pond.NewFish(w.rand))
	}
	s := &wild.sight
	s.Now, s.Mode, s.Plan = w.now, w.mode(w.now), w.plan()
	for _, k := range wild.koi {
		if k.Starved() {
			k.waitToRevive()
			continue
		}
		s.Clear()
		s.Team, s.Rivals = w.state.Team(k.id), w.appendFish(s.Rivals)
		food.show(s)
		bodies.show(s)
		e := k.play(w, s)
		for _, p := range e.Bites {
			food.offer(p.Index, bite{k.id, w.now, w.rand.Uint32()})
		}
		if e.Stung {
			scorer.stung(w, k.id)
		}
		if e.Pushed {
			bodies.pushPearl(k.id, w.now, e.Push)
		}
	}
}

// feed gives a pellet to whoever bit it, if that was a wild koi.
func (wild *wild) feed(id link.ID) {
	for f := range wild.swimming {
		if f.id == id {
			f.Eat()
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

// waitToRevive brings a starved koi back as a fry, in time.
func (k *wildKoi) waitToRevive() {
	if k.starved++; k.starved >= pond.FryDelay {
		*k.Fish, k.starved = k.Reborn(true), 0
	}
}

func (k *wildKoi) play(w *world, s *pond.Sight) pond.Events {
	character := wire.Wild(k.id)
	if s.Team != pond.NoTeam {
		character = wire.WildKoi // all alike, or one team would have the better stand-in
	}
	k.mind.Habit, k.mind.Helper = pond.WildHabit(character, w.state.Rules.Skill), s.Mode.Ruleset().Stars
	in := k.mind.Think(k.Fish, s, w.rand)
	in.NoHunger = w.state.Rules.NoHunger && !s.Mode.Scored()
	return k.swimmer.Play(k.Fish, in, s)
}

func (wild *wild) appendSwims(w *world, packet []byte) []byte {
	for _, k := range wild.koi {
		packet = wire.Append(packet, w.state.Term.Host, &wire.Swim{Wild: wire.Wild(k.id), Tick: w.now, Fish: *k.Fish})
	}
	return packet
}
