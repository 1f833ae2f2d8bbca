package room

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

// queueShort queues songs of a few seconds, for tests that need many results.
func (p *party) queueShort(songs int, length time.Duration) {
	for range songs {
		p.guests[0].post.tellHost(&wire.Enqueue{ID: wire.EntryID(p.rand.Uint64()), Track: wire.Track{Builtin: "lantern", Title: "Short", Length: length}})
	}
	p.run(time.Second)
}

// song plays a short song, in which each player is handed that many points.
func (p *party) song(points ...uint32) {
	p.tb.Helper()
	p.queueShort(1, 2*time.Second)
	p.feast()
	for i, g := range p.guests {
		key := wire.Key{Term: wire.Term{Number: 1}, Round: g.state.Round.ID, Player: g.id}
		g.post.tellHost(&wire.Scores{Rows: []wire.Row{{Key: key, Tally: pond.Tally{Earned: points[i]}}}})
	}
	p.run(4 * time.Second)
}

func TestTheEveningCountsWholeSongsInCompanyAndRemembersWhoLeft(t *testing.T) {
	p := newParty(t, 1, 1, lan)
	ann := p.guests[0]
	wins := func() (all []int) {
		for _, row := range ann.View().Tally {
			all = append(all, row.Wins)
		}
		return all
	}
	if p.song(5000); !slices.Equal(wins(), []int{1}) {
		t.Fatalf("alone, the wins are %v", wins())
	}
	bob := p.enter(p.newID())
	if p.run(2 * time.Second); !slices.Equal(wins(), []int{0, 0}) || ann.View().Tally[0].Total != 0 {
		t.Fatalf("when Bob comes the tally is %+v", ann.View().Tally)
	}
	p.hunt()
	p.feast()
	p.run(15 * time.Second)
	ann.Do(intent.Order{Verb: wire.Skip})
	if p.run(time.Second); !slices.Equal(wins(), []int{0, 0}) || ann.View().Result.Standings[0].Points() == 0 {
		t.Fatalf("after a skipped song the tally is %+v", ann.View().Tally)
	}
	p.song(1000, 5000)
	bob.quit()
	p.run(3 * time.Minute)
	p.song(9000)
	if first := ann.View().Tally[0]; !slices.Equal(wins(), []int{1, 0}) || first.Name != "Koi 1" || !first.Away {
		t.Errorf("long after Bob left the tally is %+v", ann.View().Tally)
	}
}

func TestNamesAndColoursHoldWhileOthersComeAndGo(t *testing.T) {
	p := newParty(t, 2, 3, lan)
	for _, g := range p.guests {
		g.Do(intent.SetLook{Name: "Ann"})
	}
	p.run(time.Second)
	first, second := p.guests[0], p.guests[1]
	want := second.people()
	check := func(when string, people int) {
		t.Helper()
		p.run(3 * time.Minute)
		for _, g := range p.guests {
			for _, got := range g.people() {
				if was := want[slices.IndexFunc(want, func(x view.Player) bool { return x.ID == got.ID })]; got.Name != was.Name || got.Look != was.Look {
					t.Errorf("%s, %s in %v is %s in %v", when, was.Name, was.Look, got.Name, got.Look)
				}
			}
			if len(g.people()) != people {
				t.Errorf("%s, %v lists %v", when, g.id, g.scoreboard())
			}
		}
	}
	first.quit()
	check("with the first away", 2)
	p.enterAs(first.id, func(g *guest) { g.Do(intent.SetLook{Name: "Ann"}) })
	check("with the first back", 3)
}

func TestTheOneBehindCanStillWinAMatchOnItsLastSong(t *testing.T) {
	for _, songs := range []int{3, 5} {
		for last, champion := range map[uint32]int{9000: 0, 1000: 1} { // the leader's last song: a near miss, or a rout
			p := newParty(t, 3, 2, fair)
			ann, bob := p.guests[0], p.guests[1]
			ann.Do(intent.SetRules{Rules: wire.Rules{Match: songs}})
			for range songs - 1 {
				p.song(10000, 3000)
			}
			if m := bob.View().Match; !m.Final() || m.Table[0].ID != ann.id || len(bob.logged("champion")) != 0 {
				t.Fatalf("before the last song: %+v", m)
			}
			p.song(last, 10000)
			for _, g := range p.guests {
				if logged := g.logged("champion"); len(logged) != 1 || logged[0].text("player") != p.guests[champion].id.String() {
					t.Errorf("of %d songs, %v logged %v after %+v", songs, g.id, logged, g.View().Match)
				}
			}
			if p.song(1000, 2000); bob.View().Match.Played != 1 || bob.View().Match.Table[0].Points != 100 {
				t.Errorf("the next match is %+v", bob.View().Match)
			}
		}
	}
}

func TestAMixedMatchPlaysEveryModeAndOutlivesItsHost(t *testing.T) {
	p := newParty(t, 4, 4, fair)
	last := p.guests[3]
	p.guests[0].Do(intent.SetRules{Rules: wire.Rules{Match: 3, Mix: true}})
	p.feast()
	p.guests[0].Do(intent.Order{Verb: wire.Skip}) // which leaves the match where it was
	for i := range 3 {
		if p.song(1000, 2000, 3000, 4000); i < 2 {
			p.guests[0].crash()
			p.run(4 * time.Second)
		}
	}
	var modes []string
	for _, e := range last.logged("result")[1:] {
		modes = append(modes, e.text("mode"))
	}
	if !slices.Equal(modes, []string{"together", "pearl", "feast"}) || len(last.logged("champion")) != 1 {
		t.Errorf("it played %v, and ended %+v", modes, last.View().Match)
	}
}

func TestARoomThatIsKeptAfterAMatchHasItsChampion(t *testing.T) {
	p := newParty(t, 7, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	ann.Do(intent.SetRules{Rules: wire.Rules{Match: 1}})
	p.run(time.Second)
	p.song(1000, 2000)
	ann.Do(intent.Keep{Name: "Fridays"})
	p.run(time.Second)
	if kept := bob.View().Kept; kept.Name != "Fridays" || len(kept.Wins) != 1 || kept.Wins[0].Player != bob.id {
		t.Errorf("it keeps %+v", kept)
	}
}

func TestAKeptRoomComesBackWhoeverOpensIt(t *testing.T) {
	p := newParty(t, 7, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	rules := wire.Rules{Match: 1, NoHunger: true}
	ann.Do(intent.SetRules{Rules: rules})
	bob.Do(intent.Keep{Name: "Bob's"}) // who does not lead
	p.run(time.Second)
	ann.Do(intent.Keep{Name: "Fridays"})
	p.song(1000, 2000)
	bobs := wire.Keep{Kept: bob.View().Kept, Rules: bob.View().Rules}
	bob.quit()
	p.enter(p.newID())
	p.run(2 * time.Second)
	p.song(2000, 1000)
	anns := wire.Keep{Kept: ann.View().Kept, Rules: ann.View().Rules}

	for name, gap := range map[string]time.Duration{"together": 0, "one after the other": 10 * time.Second} {
		next := newParty(t, 8, 0, fair)
		for _, memory := range []wire.Keep{bobs, anns} {
			g := next.start(next.newID())
			g.attach()
			g.Reopen(g.link, memory, wire.Membership{})
			next.run(gap)
		}
		next.run(4 * time.Second)
		for _, g := range next.guests {
			v := g.View()
			if next.host() == nil || v.Rules != rules || v.Kept.Name != "Fridays" || len(v.Kept.Wins) != 2 || v.Kept.Wins[0].Player != bob.id || v.Kept.Wins[1].Name != "Koi 0" {
				t.Errorf("opened %s, it has %+v and %+v", name, v.Rules, v.Kept)
			}
		}
	}
}

func TestAKeptRoomHasTheRulesThatWereLastSetWhoeverOpensIt(t *testing.T) {
	p := newParty(t, 7, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	ann.Do(intent.SetRules{Rules: wire.Rules{Match: 3}})
	ann.Do(intent.Keep{Name: "Fridays"})
	p.run(time.Second)
	bobs, last := wire.Keep{Kept: bob.View().Kept, Rules: bob.View().Rules}, wire.Rules{Match: 5, NoTwists: true}
	bob.quit()
	ann.Do(intent.SetRules{Rules: last})
	p.run(time.Second)
	anns := wire.Keep{Kept: ann.View().Kept, Rules: ann.View().Rules}

	for _, order := range [][]wire.Keep{{bobs, anns}, {anns, bobs}} {
		next := newParty(t, 8, 0, fair)
		for _, memory := range order {
			g := next.start(next.newID())
			g.attach()
			g.Reopen(g.link, memory, wire.Membership{})
			next.run(4 * time.Second)
		}
		if got := next.guests[0].View().Rules; got != last {
			t.Errorf("opened with a match of %d, it has %+v", order[0].Rules.Match, got)
		}
	}
}

func TestALeaderPlaysByTheRulesThatTheyPrefer(t *testing.T) {
	fives := func(g *guest) { g.keptRoom.prefer = func(r *wire.Rules) { r.Match = 5 } }
	p := newPartyOf(t, 9, fair, desktop, fives)
	ann, bob := p.guests[0], p.guests[1]
	if p.run(time.Second); ann.View().Rules.Match != 0 {
		t.Fatal("a player who does not lead set the rules")
	}
	ann.Do(intent.Order{Verb: wire.PassLead, Player: bob.id})
	if p.run(time.Second); ann.View().Rules.Match != 5 {
		t.Errorf("under Bob the rules are %+v", ann.View().Rules)
	}
}
