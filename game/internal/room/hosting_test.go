package room

import (
	"math"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link/linktest"
)

// watchClock fails the test if a guest's room time ever strays from the pace of true time.
func (p *party) watchClock(g *guest, d time.Duration) {
	p.tb.Helper()
	began, from := p.now, g.roomTime()
	for p.now.Sub(began) < d {
		p.step()
		if strayed := g.roomTime() - from - p.now.Sub(began); strayed.Abs() > 2*time.Millisecond {
			p.tb.Fatalf("room time strayed by %v", strayed)
		}
	}
}

func TestAVanishedHostIsReplacedAndTheFeastGoesOn(t *testing.T) {
	for name, vanish := range map[string]func(*guest){
		"killed": (*guest).crash, "frozen": func(g *guest) { g.freeze(true) },
		"cut off": func(g *guest) { g.node.SetSide(1); g.stop() },
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, 1, 4, fair)
			p.hunt()
			p.feast()
			p.run(15 * time.Second)
			old, heir, last := p.guests[0], p.guests[1], p.guests[3]
			round, points := last.state.Round, last.round.Points(last.id)
			vanish(old)
			p.watchClock(last, 1500*time.Millisecond)
			if p.host() != heir {
				t.Fatalf("after 1.5 s the last player follows %v", last.election.Term())
			}
			p.watchClock(last, 12*time.Second)
			if now := last.round.Points(last.id); last.state.Round != round || now <= points || last.View().Leader != heir.id {
				t.Errorf("%+v became %+v, and %d points %d", round, last.state.Round, points, now)
			}
		})
	}
}

func TestAHostThatLeavesHandsOverWithNothingMissing(t *testing.T) {
	p := newParty(t, 2, 5, fair)
	p.feast()
	p.run(20 * time.Second)
	watcher := p.guests[4]
	p.guests[0].quit()
	took := p.await("a new host", time.Second, func() bool { return p.host() == p.guests[0] })
	before := watcher.frame()
	for range 2 * pond.Second {
		p.step()
		now := watcher.frame()
		for _, b := range before.Bodies {
			if !slices.ContainsFunc(now.Bodies, func(x view.Body) bool { return x.ID == b.ID && x.Place.Dist(b.Place) < 15 }) {
				t.Fatalf("%+v jumped or vanished", b)
			}
		}
		before = now
	}
	if retired := slices.ContainsFunc(watcher.water.pellets, func(x pellet) bool { return x.retired > 0 && !x.eaten && x.Alive(watcher.now.tick) }); retired || took > 300*time.Millisecond {
		t.Errorf("it took %v; pellets were retired: %v", took, retired)
	}
}

func TestOnePlayerBackFromAnOutageDoesNotOverruleTheRest(t *testing.T) {
	for _, seat := range []int{0, 2} {
		p := newParty(t, 3, 4, fair)
		loner, stayer := p.guests[seat], p.guests[3]
		loner.node.SetSide(1)
		p.run(10 * time.Second)
		if got := loner.View().Connection.State; got != view.Reconnecting {
			t.Errorf("cut off, the connection is %v", got)
		}
		loner.Do(intent.Start{})
		p.run(10 * time.Second)
		host, lonely := stayer.election.Term().Host, loner.election.Term()
		loner.node.SetSide(0)
		p.run(3 * time.Second)
		if p.host() == nil || p.host().id != host || stayer.election.Term().Compare(lonely) <= 0 || loner.roundView().Phase != view.Idle {
			t.Errorf("%v hosted the many; now %v does, and the loner has %+v", host, loner.election.Term(), loner.roundView())
		}
	}
}

func TestASleeperTakesTheTimeOfThePlayerWhoStayedAwake(t *testing.T) {
	for seat := range 2 {
		p := newParty(t, 4, 2, fair)
		sleeper, awake := p.guests[seat], p.guests[1-seat]
		p.run(time.Minute)
		sleeper.sleep(20 * time.Second)
		sleeper.node.SetSide(1) // its Wi-Fi takes a while, so that it hosts a room of one
		p.run(10 * time.Second)
		sleeper.node.SetSide(0)
		p.watchClock(awake, 4*time.Second)
		if apart := (sleeper.roomTime() - awake.roomTime()).Abs(); p.host() != awake || apart > 3*time.Millisecond {
			t.Errorf("they are %v apart, under %v", apart, sleeper.election.Term())
		}
	}
}

func TestACrashedPlayerComesBackAsTheSameFish(t *testing.T) {
	for seat := range 2 {
		p := newParty(t, 5, 2, fair)
		p.hunt()
		p.run(40 * time.Second)
		was := p.guests[seat]
		was.Autopilot(pond.Habit{})
		was.me.fish.Numb = pond.NumbTicks // a sting in its last instant would never be reported
		p.run(time.Second)
		was.crash()
		p.run(100 * time.Second)
		g := p.enter(was.id)
		p.await("the welcome", 3*time.Second, func() bool { return g.hosting.answered })
		got, want := g.me.fish, was.me.fish
		if pellets := g.round.Scores().Sum(0, g.id).Pellets; math.Abs(got.Girth-want.Girth) > 0.01 || math.Abs(got.Length-want.Length) > 0.2 ||
			pellets == 0 || pellets != was.round.Scores().Sum(0, g.id).Pellets {
			t.Errorf("%+v came back as %+v, with %d pellets", want, got, pellets)
		}
	}
}

func TestAReturningFishIsNotReportedBeforeTheHostHasGivenItBack(t *testing.T) {
	p := newParty(t, 5, 2, fair)
	friend, was := p.guests[0], p.guests[1]
	was.me.fish.Girth = 0.95
	p.run(time.Second)
	was.crash()
	p.run(3 * time.Second)
	g := p.enter(was.id)
	p.await("the room's time", 3*time.Second, func() bool { return g.now.sync == synced })
	state := friend.state.Clone() // one that was meant for everyone, ahead of the answer to its registration
	g.adopt(&state)
	p.await("it to be ready", 3*time.Second, func() bool { return g.presence.ready(g.id) })
	if girth := g.me.fish.Girth; girth < 0.9 {
		t.Errorf("it is ready with a girth of %.2f", girth)
	}
}

func TestHostingMovesOffABadLineOnceAndStays(t *testing.T) {
	p := newParty(t, 6, 5, linktest.Conditions{Delay: 15 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.01})
	first, watcher := p.guests[0], p.guests[3]
	// One way on this line takes as long as a round trip on the poor one.
	bad := linktest.Conditions{Delay: 250 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1}
	for range 5 { // bad patches that do not last
		first.node.SetConditions(bad)
		p.run(5 * time.Second)
		first.node.SetConditions(lan)
		p.run(10 * time.Second)
	}
	if p.host() != first {
		t.Fatal("hosting moved for a passing difference")
	}
	first.node.SetConditions(bad)
	p.run(2 * time.Minute)
	if hosts := watcher.logged("host"); len(hosts) != 2 || p.host() == first || watcher.View().Leader != first.id {
		t.Errorf("the hosts were %v, and %v leads", hosts, watcher.View().Leader)
	}
}

func TestEightWhoEnterTogetherEndInOneRoom(t *testing.T) {
	p := newParty(t, 7, 1, poor)
	for range 8 {
		p.enter(p.newID())
	}
	p.run(5 * time.Second)
	for _, g := range p.guests {
		if len(g.logged("joined")) != 8 || p.host() != p.guests[0] {
			t.Errorf("%v met %d others, under %v", g.id, len(g.logged("joined")), g.election.Term())
		}
	}
}

func TestAPlayerWhoCrashesAndFindsNobodyOpensANewTermAndYields(t *testing.T) {
	p := newParty(t, 8, 2, fair)
	stayer, was := p.guests[0], p.guests[1]
	terms := map[wire.Term]bool{}
	for range 3 {
		was.crash()
		was = p.enter(was.id)
		was.node.SetSide(1)
		p.await("a takeover", 10*time.Second, func() bool { return was.hosting.host != nil })
		terms[was.election.Term()] = true
	}
	was.node.SetSide(0)
	if p.watchClock(stayer, 3*time.Second); len(terms) != 3 || p.host() != stayer {
		t.Errorf("it opened %v, and follows %v", terms, was.election.Term())
	}
}
