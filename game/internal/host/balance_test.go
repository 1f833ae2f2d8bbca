package host

import (
	"flag"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

var pearlRounds = flag.Uint64("rounds", 200, "how many rounds BenchmarkPearlSides plays")

// pearlRound plays a built-in song with that many hunters, who see the host's own water with no delay.
func pearlRound(tb testing.TB, seed uint64, players int) (sun, moon int) {
	tb.Helper()
	ids := make([]link.ID, players)
	for i := range ids {
		ids[i] = link.ID{byte(i + 1)}
	}
	h := newHarness(tb, seed, ids...)
	h.setRules(wire.Rules{Mode: pond.PearlMatch})
	h.run(time.Duration(seed) * time.Second / 60) // a round's start seeds its food
	h.Handle(ann, &wire.Enqueue{ID: 1, Track: Builtins()[seed%3]})
	h.order(wire.Order{Verb: wire.Start})
	minds, swimmers := make([]pond.Mind, players), make([]pond.Swimmer, players)
	for w := &h.world; h.state.Result.Round == 0; h.step() {
		sight := pond.Sight{Now: h.now, Mode: w.mode(h.now), Plan: w.plan(), Rivals: w.appendFish(nil)}
		h.Host.food.show(&sight)
		h.bodies.show(&sight)
		for i, g := range h.guests {
			if g.Fish.Starved() {
				*g.Fish = g.Fish.Reborn(true)
			}
			minds[i].Habit, sight.Team = pond.Hunter, h.state.Team(g.ID)
			e := swimmers[i].Play(g.Fish, minds[i].Think(g.Fish, &sight, w.rand), &sight)
			for _, p := range e.Bites {
				if pellet := &h.Host.food.pellets[p.Index]; pellet.bite == nil {
					g.Fish.Eat()
					h.Handle(g.ID, &wire.Bite{Pellet: pellet.Name, Tick: h.now})
				}
			}
			if e.Pushed {
				h.bodies.pushPearl(g.ID, h.now, e.Push)
			}
		}
	}
	return h.state.Result.Outcome.Goals[0], h.state.Result.Outcome.Goals[1]
}

// BenchmarkPearlSides reports how the Sun fares in rounds of 16 players, a draw being half a win.
func BenchmarkPearlSides(b *testing.B) {
	rounds := *pearlRounds
	for b.Loop() {
		var halves, sunGoals, moonGoals int
		for seed := range rounds {
			sun, moon := pearlRound(b, seed, 16)
			halves, sunGoals, moonGoals = halves+1+max(-1, min(sun-moon, 1)), sunGoals+sun, moonGoals+moon
		}
		b.ReportMetric(50*float64(halves)/float64(rounds), "%sun")
		b.ReportMetric(float64(sunGoals)/float64(rounds), "sun-goals")
		b.ReportMetric(float64(moonGoals)/float64(rounds), "moon-goals")
	}
}
