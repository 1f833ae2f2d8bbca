package room

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link/linktest"
	"shoal/sound"
)

// choose has the leader set the rules, and waits until they are set.
func (p *party) choose(rules wire.Rules) {
	p.tb.Helper()
	p.guests[0].Do(intent.SetRules{Rules: rules})
	p.await("the rules", 5*time.Second, func() bool { return p.guests[0].state.Rules == rules })
}

// teamSizes counts the fish on each team, as this guest's list has them.
func (g *guest) teamSizes() (sizes [pond.Teams]int) {
	for _, p := range g.View().Players {
		if !p.Watching {
			sizes[p.Team]++
		}
	}
	return sizes
}

// begin starts a round with those rules.
func (p *party) begin(rules wire.Rules) {
	p.tb.Helper()
	p.choose(rules)
	p.feast()
}

// dashAtBeat has a guest press Dash at the next beat but one, as its own speaker plays it.
func (g *guest) dashAtBeat() {
	g.party.tb.Helper()
	for range 2 {
		_, next, _ := g.round.Plan().Beats(g.now.tick + 1)
		g.party.await("the beat", 2*time.Second, func() bool { return g.now.tick+1 >= next })
	}
	g.me.fish.Numb = 2 // no sting spoils it
	g.Do(intent.Dash{})
	g.party.step()
}

func (g *guest) shows(kind view.HappeningKind) bool {
	return slices.ContainsFunc(g.frame().Happenings, func(h view.Happening) bool { return h.Kind == kind })
}

func TestARunOnTheBeatCostsNothingOnAnyLineAndEveryoneSeesAndHearsIt(t *testing.T) {
	for _, line := range []linktest.Conditions{lan, poor} {
		p := newParty(t, 3, 2, line)
		p.begin(wire.Rules{NoTwists: true})
		ann, bob := p.guests[0], p.guests[1]
		heard := false
		for range pond.FullRun {
			bob.dashAtBeat()
			heard = heard || slices.ContainsFunc(ann.Cues(), func(c sound.Cue) bool { return c.Effect == sound.OnBeat })
		}
		if me := bob.View().Me; bob.me.fish.Run != pond.FullRun || me.Girth < 0.45 || !heard {
			t.Fatalf("on %+v Bob has %+v, and Ann heard it: %v", line, me, heard)
		}
		p.await("Ann to see the run fill", time.Second, func() bool {
			fish, _ := ann.sees(bob.id)
			return fish.Run == pond.FullRun && ann.shows(view.FullRun)
		})
	}
}

func TestEveryoneIsWarnedOfTheSameChorusAndItBurstsThere(t *testing.T) {
	p := newParty(t, 1, 2, fair)
	p.feast()
	ann, bob := p.guests[0], p.guests[1]
	p.await("a chorus", 2*time.Minute, func() bool { return bob.roundView().Chorus.At != 0 })
	chorus := bob.View().Round.Chorus
	if ahead := chorus.At.Time() - bob.roomTime(); ahead < 3*time.Second {
		t.Errorf("it was announced %v ahead", ahead)
	}
	if p.run(3 * time.Second); ann.View().Round.Chorus != chorus {
		t.Errorf("Ann expects %+v, and Bob %+v", ann.View().Round.Chorus, chorus)
	}
	burst := slices.DeleteFunc(slices.Clone(bob.water.pellets), func(x pellet) bool { return x.Born != chorus.At || x.Origin.Dist(chorus.Place) > 1 })
	if len(burst) < 10 {
		t.Errorf("%d pellets are to burst there", len(burst))
	}
}

func TestTheLeaderCanTurnTwistsOff(t *testing.T) {
	for _, off := range []bool{false, true} {
		p := newParty(t, 1, 1, lan)
		p.begin(wire.Rules{NoTwists: off})
		g, twisted := p.guests[0], false
		for tick := g.now.tick; tick.Time() < g.state.Round.Ends(); tick += pond.Second {
			twisted = twisted || g.round.Plan().Twist(tick).Kind != pond.NoTwist
		}
		if twisted == off {
			t.Errorf("with twists off %v, the song has some: %v", off, twisted)
		}
	}
}

func TestTeamsStayEvenAsPlayersComeAndGo(t *testing.T) {
	p := newParty(t, 4, 1, fair)
	p.begin(wire.Rules{Mode: pond.PearlMatch})
	ann := p.guests[0]
	check := func(when string, each int) {
		t.Helper()
		p.run(7 * time.Second)
		people := ann.state.TeamSizes()
		if got := ann.teamSizes(); got != [pond.Teams]int{pond.Sun: each, pond.Moon: each} || max(people[pond.Sun], people[pond.Moon]) > (len(p.guests)+1)/2 {
			t.Errorf("%s the teams have %v fish, and %v people", when, got, people)
		}
	}
	check("alone", 2)
	for range 6 {
		p.enter(p.newID())
	}
	check("with seven", 4)
	for _, g := range slices.Clone(p.guests) {
		if ann.state.Team(g.id) != ann.state.Team(ann.id) {
			g.quit()
		}
	}
	check("when a whole team has left", 2)
}

func TestAPearlMatchIsWonByTheTeamWithMoreGoalsAndOutlivesItsHost(t *testing.T) {
	p := newParty(t, 2, 3, fair)
	p.hunt()
	p.begin(wire.Rules{Mode: pond.PearlMatch})
	bob := p.guests[1]
	p.await("a goal", 2*time.Minute, func() bool { return bob.roundView().Outcome.Goals != [2]int{} })
	goals := bob.View().Round.Outcome.Goals
	p.guests[0].crash()
	p.await("a new leader", 3*time.Second, func() bool { return bob.View().Leads() })
	bob.Do(intent.Order{Verb: wire.Skip})
	p.await("the result", time.Second, func() bool { return bob.state.Result.Round != 0 })

	result, winner := bob.View().Result, pond.Team(slices.Index(goals[:], 1)+1)
	if result.Mode != pond.PearlMatch || result.Outcome.Goals != goals || result.Standings[0].Team != winner {
		t.Errorf("after %v: %+v", goals, result)
	}
	for _, s := range result.Standings {
		if s.Won != (s.Team == winner) {
			t.Errorf("%v won, and %+v", winner, s)
		}
	}
	logged := bob.logged("result")[0]
	teams, _ := logged.fields["teams"].Any().(map[string]int)
	if team, ok := teams[bob.id.String()]; logged.text("mode") != "pearl" || logged.fields["goals"].Any() != goals || !ok || team > 1 {
		t.Errorf("it logged %v", logged.fields)
	}
}

func TestAFriendFreesACaughtFishAndTheShoalPaysIfNobodyDoes(t *testing.T) {
	for _, helps := range []bool{true, false} {
		p := newParty(t, 6, 3, fair)
		p.hunt()
		p.begin(wire.Rules{Mode: pond.Together, NoTwists: true})
		ann, bob := p.guests[0], p.guests[1]
		shoal := func() pond.Tally { return ann.round.Scores().Sum(ann.state.Round.ID, wire.TeamID(pond.NoTeam)) }
		unharmedUntil := func(what string, done func() bool) {
			t.Helper()
			p.await(what, time.Minute, func() bool {
				for _, g := range p.guests {
					g.me.fish.Numb = 2
				}
				return done()
			})
		}
		unharmedUntil("something to lose", func() bool { return shoal().Points() > 6000 })
		if bob.me.fish.Held = pond.HeldTicks; !helps {
			ann.me.fish.Held, p.guests[2].me.fish.Held = pond.HeldTicks+pond.HeldTicks/4, pond.HeldTicks+pond.HeldTicks/4 // they are out after him
		}
		unharmedUntil("Ann to see it", func() bool { return ann.shows(view.Catch) })
		before := shoal()
		unharmedUntil("the bubble to go", func() bool { return ann.shows(view.Rescue) || ann.shows(view.Loss) })
		// A Rescue may show either way: once out, Bob can free a friend who is beside him.
		if paid := shoal().Lost > before.Lost+2000; ann.shows(view.Loss) == helps || paid == helps || bob.View().Me.Caught {
			t.Errorf("with help %v, the shoal went from %+v to %+v", helps, before, shoal())
		}
	}
}

func TestAFishDoesNotStarveWhileItsPlayerReadsASheet(t *testing.T) {
	for mode := range pond.Mode(pond.Modes) {
		p := newParty(t, 1, 1, lan)
		if mode.Scored() {
			p.begin(wire.Rules{Mode: mode})
		}
		g := p.guests[0]
		g.Do(intent.Rest{On: true})
		g.me.fish.Girth = 0.01
		if p.run(5 * time.Second); g.me.fish.Girth < 0.01 || g.me.starvedAt != 0 {
			t.Errorf("in %v it has %+v", mode, g.View().Me)
		}
	}
}

func TestAPauseStopsTheSongAndTheScoresAndAllResumeInStep(t *testing.T) {
	p := newParty(t, 1, 3, fair)
	ann, bob := p.guests[0], p.guests[1]
	p.queueShort(1, 20*time.Second)
	p.hunt()
	p.feast()
	p.run(10 * time.Second)
	ann.Do(intent.Order{Verb: wire.Pause})
	p.run(2 * time.Second)
	left := func() time.Duration { return bob.View().Round.Ends - bob.View().Time }
	points, before, girth := bob.round.Points(bob.id), left(), bob.me.fish.Girth
	ann.crash()
	p.run(40 * time.Second)
	if music, _ := bob.Music(); bob.round.Points(bob.id) != points || left() != before || music.Ends > bob.roomTime() || bob.me.fish.Girth < girth/2 {
		t.Fatalf("paused with %d points and %v left, Bob has %+v and hears %+v", points, before, bob.View().Round, music)
	}
	bob.Do(intent.Order{Verb: wire.Resume})
	took := p.await("the result", 20*time.Second, func() bool { return bob.View().Result != nil })
	if lead := took - before; lead < 3*time.Second || lead > 5*time.Second || bob.View().Result.Skipped || pointsOf(p, bob.View().Result)[0] <= points {
		t.Errorf("with %v left it took %v, and ended %+v", before, took, bob.View().Result)
	}
}

func TestFriendsSeeWhoHasHelp(t *testing.T) {
	p := newParty(t, 1, 2, lan)
	p.guests[1].Do(intent.Assist{Lean: true})
	p.run(time.Second)
	if seen := p.guests[0].people(); seen[0].Assisted || !seen[1].Assisted {
		t.Errorf("Ann sees %+v", seen)
	}
}
