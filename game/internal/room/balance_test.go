package room

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link/linktest"
)

// A style is a way of playing a feast. Its move, if it has one, is made each step.
type style struct {
	habit *pond.Habit
	move  func(*guest)
}

var (
	hunter = style{habit: &pond.Hunter}
	// A casual player is slower, seldom on the beat, and now and then looks away.
	casual = style{habit: &pond.Habit{Reaction: 24, Appetite: 2, Dash: 0.3, Rhythm: 0.2, Blunder: 0.08, Pearl: 0.2, Wary: true}}
	// An offbeat player is a hunter in all but rhythm. A miser never dashes, and a dasher whenever it can.
	offbeat = style{habit: &pond.Habit{Reaction: pond.Hunter.Reaction, Appetite: 2, Dash: pond.Hunter.Dash, Pearl: pond.Hunter.Pearl, Wary: true}}
	miser   = style{habit: &pond.Habit{Reaction: pond.Hunter.Reaction, Appetite: 2, Pearl: pond.Hunter.Pearl, Wary: true}}
	dasher  = style{habit: &pond.Hunter, move: func(g *guest) { g.Do(intent.Dash{}) }}
	// A camper holds the middle of the pond, and takes only what comes near.
	camper = style{move: func(g *guest) {
		const patch = 260
		home := pond.Vec{X: pond.Width / 2, Y: pond.Height / 2}
		to, nearest := home.Add(pond.Polar(g.now.tick.Seconds(), 60)), float64(pond.Width)
		for _, p := range g.water.pellets {
			place := p.Place((g.now.tick - p.Born).Seconds())
			if d := place.Dist(g.me.fish.Place); p.edible() && p.Alive(g.now.tick) && place.Dist(home) < patch && d < nearest {
				to, nearest = place, d
			}
		}
		g.Steer(pond.Steering{Kind: pond.Toward, To: to})
	}}
)

var rounds = flag.Uint64("rounds", 102, "how many rounds each balance benchmark plays")

// A table is some players, and what they play. The first has the host's seat.
type table struct {
	rules  wire.Rules
	line   linktest.Conditions
	styles []style
	lag    time.Duration // added to the last player's line, each way
}

func tableOf(mode pond.Mode, styles ...style) table {
	return table{rules: wire.Rules{Mode: mode}, line: fair, styles: styles}
}

// play runs one whole round, to the built-in songs in turn, and returns its result.
func (t table) play(tb testing.TB, seed uint64) (*party, *view.Result) {
	tb.Helper()
	p := newParty(tb, seed, len(t.styles), t.line)
	if p.choose(t.rules); t.lag > 0 {
		p.guests[len(p.guests)-1].node.SetDistance(t.lag)
		p.run(10 * time.Second) // for the room to measure it
	}
	for range seed % 3 {
		p.feast()
		p.guests[0].Do(intent.Order{Verb: wire.Skip})
		p.run(time.Second)
	}
	for i, g := range p.guests {
		if t.styles[i].habit != nil {
			g.Autopilot(*t.styles[i].habit)
		}
	}
	p.feast()
	p.await("the result", 5*time.Minute, func() bool {
		for i, g := range p.guests {
			if t.styles[i].move != nil {
				t.styles[i].move(g)
			}
		}
		return p.guests[0].state.Result.Round != 0
	})
	return p, p.guests[0].View().Result
}

// rounds returns how many to play. Each player runs the whole game, so a crowd plays fewer.
func (t table) rounds() uint64 {
	if len(t.styles) > 8 {
		return max(1, *rounds/8)
	}
	return *rounds
}

// measure plays a table's rounds, and reports the mean of each figure that count adds to.
func (t table) measure(b *testing.B, count func(figures map[string]float64, p *party, result *view.Result)) {
	b.Helper()
	figures, played := map[string]float64{}, 0.0
	for b.Loop() {
		for seed := range t.rounds() {
			p, result := t.play(b, seed)
			count(figures, p, result)
			played++
		}
	}
	for name, sum := range figures {
		b.ReportMetric(sum/played, name)
	}
}

func percent(happened bool) float64 {
	if happened {
		return 100
	}
	return 0
}

// wins counts how one seat fares against the other fish.
func wins(seat int) func(map[string]float64, *party, *view.Result) {
	return func(figures map[string]float64, p *party, result *view.Result) {
		for place, s := range result.Standings {
			if s.ID == p.guests[seat].id {
				figures["%won"] += percent(place == 0)
				figures["points"] += float64(s.Points())
			} else {
				figures["rivals-points"] += float64(s.Points()) / float64(len(result.Standings)-1)
			}
		}
	}
}

// BenchmarkBalance plays feasts of four, one style against three of another, and
// reports how many the one wins. An even share is 25%.
func BenchmarkBalance(b *testing.B) {
	against := func(skill pond.Skill, s style) table {
		t := tableOf(pond.Feast, s)
		t.rules.Skill = skill
		return t
	}
	for _, c := range []struct {
		name string
		table
	}{
		{"host's seat among hunters", tableOf(pond.Feast, hunter, hunter, hunter, hunter)},
		{"camper among hunters", tableOf(pond.Feast, camper, hunter, hunter, hunter)},
		{"dasher among hunters", tableOf(pond.Feast, dasher, hunter, hunter, hunter)},
		{"miser among hunters", tableOf(pond.Feast, miser, hunter, hunter, hunter)},
		{"hunter among casual players", tableOf(pond.Feast, hunter, casual, casual, casual)},
		{"casual player among easy wild koi", against(pond.Easy, casual)},
		{"casual player among wild koi", against(pond.Normal, casual)},
		{"casual player among hard wild koi", against(pond.Hard, casual)},
		{"hunter among hard wild koi", against(pond.Hard, hunter)},
	} {
		b.Run(c.name, func(b *testing.B) { c.measure(b, wins(0)) })
	}
}

// BenchmarkBeat reports how often a player on the beat outscores an equal who ignores it.
func BenchmarkBeat(b *testing.B) {
	tableOf(pond.Feast, offbeat, hunter).measure(b, func(figures map[string]float64, p *party, result *view.Result) {
		points := pointsOf(p, result)
		figures["%won"] += percent(points[1] > points[0])
		figures["points"] += float64(points[1])
		figures["rivals-points"] += float64(points[0])
	})
}

// BenchmarkLag reports how many feasts a hunter wins from 125 ms away, against
// three on the host's own network. Its share is 25%.
func BenchmarkLag(b *testing.B) {
	t := tableOf(pond.Feast, hunter, hunter, hunter, hunter)
	t.line, t.lag = lan, 125*time.Millisecond
	t.measure(b, wins(3))
}

// BenchmarkPearlMatch reports how the two sides fare, a draw being half a win for each.
func BenchmarkPearlMatch(b *testing.B) {
	for _, players := range []int{1, 2, 5, 16} {
		b.Run(fmt.Sprint(players, " hunters"), func(b *testing.B) {
			tableOf(pond.PearlMatch, slices.Repeat([]style{hunter}, players)...).measure(b, func(figures map[string]float64, _ *party, result *view.Result) {
				sun, moon := result.Outcome.Goals[0], result.Outcome.Goals[1]
				figures["%sun"] += percent(sun > moon) + percent(sun == moon)/2
				figures["%drawn"] += percent(sun == moon)
				figures["sun-goals"] += float64(sun)
				figures["moon-goals"] += float64(moon)
			})
		})
	}
}

// BenchmarkTogether reports how many stars casual and good players earn.
func BenchmarkTogether(b *testing.B) {
	for _, players := range []int{1, 2, 5, 16} {
		for i, s := range []style{casual, hunter} {
			b.Run(fmt.Sprint(players, []string{" casual", " good"}[i]), func(b *testing.B) {
				tableOf(pond.Together, slices.Repeat([]style{s}, players)...).measure(b, func(figures map[string]float64, p *party, result *view.Result) {
					for stars := range pond.MostStars + 1 {
						figures[fmt.Sprintf("%%%d-stars", stars)] += percent(result.Outcome.Stars() == stars)
					}
					for _, s := range p.guests[0].state.Result.Standings {
						figures["rescues"] += float64(s.Tally.Saves)
					}
				})
			})
		}
	}
}

// pointsOf returns each guest's points, in order.
func pointsOf(p *party, result *view.Result) []int {
	points := make([]int, len(p.guests))
	for _, s := range result.Standings {
		if i := slices.IndexFunc(p.guests, func(g *guest) bool { return g.id == s.ID }); i >= 0 {
			points[i] = s.Points()
		}
	}
	return points
}

func TestHuntingBeatsCampingAndConstantDashing(t *testing.T) {
	points := pointsOf(tableOf(pond.Feast, camper, dasher, hunter, hunter).play(t, 0))
	if hunting := (points[2] + points[3]) / 2; hunting <= points[0] || hunting <= points[1] {
		t.Errorf("a camper, a dasher and two hunters scored %v", points)
	}
}
