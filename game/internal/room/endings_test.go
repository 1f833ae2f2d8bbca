package room

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
)

// Each schedule plays the last song of a match, with one fault across its end. To play one again:
//
//	go test ./game/internal/room -run OneResult -schedules 1 -seed N
func TestAllWhoComeBackHoldOneResultAndOneChampion(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*schedules; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			e := ending{storm: newStorm(t, seed, []int{2, 3, 4, 2, 5, 3, 2}[seed%7]), copies: map[string]pond.Pellet{}, confirmed: map[*guest]*wire.Scores{}}
			e.run(2 * time.Second) // for a host that would rather not be one to hand over
			e.choose(wire.Rules{Match: 1, Mode: pond.Scored()[seed/7%uint64(len(pond.Scored()))]})
			e.queueShort(1, endingSong)
			e.hunt()
			e.feast()
			e.round = e.guests[0].state.Round

			before := time.Duration((0.1 + 14*e.rand.Float64()*e.rand.Float64()) * float64(time.Second))
			after := time.Duration(10 * e.rand.Float64() * float64(time.Second))
			e.watch(endingSong - before)
			fault := endingFaults[seed%uint64(len(endingFaults))]
			g := e.victim()
			t.Logf("%s from %v before the end to %v after; %v is the victim, and %v the host", fault.name, before, after, g.id, g.election.Term().Host)
			mend := fault.begin(e.storm, g)
			e.watch(before + after)
			mend()
			e.watch(12 * time.Second)

			e.checkOneResult()
			e.checkEveryBiteCounts()
			e.checkNoPelletIsPaidTwice()
		})
	}
}

const endingSong = 20 * time.Second

var endingFaults = []struct {
	name  string
	begin func(*storm, *guest) (mend func())
}{
	{"a cut", func(s *storm, g *guest) func() { g.node.SetSide(1); return s.mend }},
	{"a freeze", func(s *storm, g *guest) func() { g.freeze(true); return s.mend }},
	{"a crash", func(s *storm, g *guest) func() { g.crash(); return func() { s.enterAs(g.id, s.devices[g.id]) } }},
	{"a reload", func(s *storm, g *guest) func() { g.quit(); return func() { s.enterAs(g.id, s.devices[g.id]) } }},
	{"a split", func(s *storm, _ *guest) func() {
		for _, i := range s.rand.Perm(len(s.guests))[:len(s.guests)/2] {
			s.guests[i].node.SetSide(1)
		}
		return s.mend
	}},
}

// An ending is a storm across the end of a round.
type ending struct {
	*storm
	round     wire.Round
	copies    map[string]pond.Pellet  // every pellet that any player was served, by name
	confirmed map[*guest]*wire.Scores // all that each player has been told of the scores
}

// watch runs, and notes the scores and the pellets.
func (e *ending) watch(d time.Duration) {
	for end := e.now.Add(d); e.now.Before(end); {
		e.run(50 * time.Millisecond)
		for _, g := range e.guests {
			e.confirmed[g] = cmp.Or(e.confirmed[g], &wire.Scores{})
			e.confirmed[g].Merge(g.round.Scores().Rows...)
			for _, p := range g.water.pellets {
				e.copies[p.Name.String()] = p.Pellet.Pellet
			}
		}
	}
}

func (e *ending) checkOneResult() {
	e.tb.Helper()
	line := func(g *guest) (text string) {
		for _, x := range slices.Concat(g.logged("result"), g.logged("champion")) {
			text += fmt.Sprintln(x.msg, x.fields)
		}
		return text
	}
	want := e.guests[0]
	for _, g := range e.all {
		running := slices.Contains(e.guests, g)
		if once := len(g.logged("result")) == 1 && len(g.logged("champion")) == 1; (running || line(g) != "") && (!once || line(g) != line(want)) {
			e.tb.Errorf("%v logged\n%vand %v\n%v", g.id, line(g), want.id, line(want))
		}
		if running && !slices.Equal(g.state.Result.Standings, want.state.Result.Standings) {
			e.tb.Errorf("%v holds %+v, and %v %+v", g.id, g.state.Result, want.id, want.state.Result)
		}
	}
}

// checkEveryBiteCounts holds the result against the awards that reached any player who is still running.
func (e *ending) checkEveryBiteCounts() {
	e.tb.Helper()
	var confirmed wire.Scores
	for _, g := range e.guests {
		confirmed.Merge(e.confirmed[g].Rows...)
	}
	for _, g := range e.guests {
		standings := g.state.Result.Standings
		i := slices.IndexFunc(standings, func(s wire.Standing) bool { return s.ID == g.id })
		if want := confirmed.Sum(e.round.ID, g.id); i < 0 || standings[i].Tally.Pellets < want.Pellets || standings[i].Tally.Earned < want.Earned {
			e.tb.Errorf("%v was confirmed %+v, and the result is %+v", g.id, want, standings)
		}
	}
}

// checkNoPelletIsPaidTwice knows a pellet by where and when it was born, whatever each host named it.
func (e *ending) checkNoPelletIsPaidTwice() {
	e.tb.Helper()
	paidAs := map[pond.Pellet]string{}
	for _, g := range e.all {
		for _, x := range g.logged("ate") {
			name := x.text("pellet")
			p, known := e.copies[name]
			if other := paidAs[p]; known && other != "" && other != name {
				e.tb.Errorf("%+v was paid as %s and as %s", p, other, name)
			}
			paidAs[p] = name
		}
	}
}
