package host

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

func TestAHostThatIsCutOffConfirmsNothingUntilItIsBack(t *testing.T) {
	h := newHarness(t, 1, ann, bob, cat)
	h.start(10 * time.Second)
	h.cut[bob], h.cut[cat] = true, true
	p := h.bite(ann)
	if h.run(20 * time.Second); len(h.eaters(p)) > 0 || h.state.Result.Round != 0 || !h.state.Waiting {
		t.Fatalf("cut off, it paid %v and gave %+v", h.eaters(p), h.state.Result)
	}
	h.cut[bob] = false
	if h.run(time.Second); h.standings()[ann] == 0 || h.state.Waiting {
		t.Errorf("back, it gave %+v", h.state.Result)
	}
}

func TestTwoHalvesOfARoomPayForDifferentFoodAndShareOneResult(t *testing.T) {
	old := newHarness(t, 1, ann, bob, cat, dan)
	old.start(20 * time.Second)
	old.cut[cat], old.cut[dan] = true, true
	other := old.successor(cat, dan)
	var paid [2][]wire.Pellet
	for side, h := range []*harness{old, other} {
		for range 15 {
			p := h.bite(h.guests[0].ID)
			if h.run(time.Second / 2); len(h.eaters(p)) > 0 {
				paid[side] = append(paid[side], p)
			}
		}
		if h.run(10 * time.Second); h.state.Result.Round != 0 || len(paid[side]) < 10 {
			t.Fatalf("half of the room paid for %d pellets, and gave %+v", len(paid[side]), h.state.Result)
		}
	}
	for _, p := range paid[0] {
		if slices.ContainsFunc(paid[1], func(q wire.Pellet) bool { return q.Pellet == p.Pellet }) {
			t.Errorf("both halves paid for %+v", p.Pellet)
		}
	}
	round := old.state.Round.ID
	other.join(ann, &wire.Register{Scores: old.scores.Clone()})
	other.run(time.Second)
	if got := other.standings(); got[ann] != old.scores.Sum(round, ann).Points() || got[ann] == 0 || got[cat] == 0 {
		t.Errorf("the result is %v", got)
	}
}

func TestTheWaitForThoseWhoCrashedEnds(t *testing.T) {
	for name, c := range map[string]struct {
		others []link.ID
		wait   time.Duration
	}{"one of two": {[]link.ID{bob}, waitForHalf.Time()}, "two of three": {[]link.ID{bob, cat}, waitForMost.Time()}} {
		for _, skips := range []bool{false, true} {
			h := newHarness(t, 1, append([]link.ID{ann}, c.others...)...)
			h.start(2 * time.Second)
			h.give(bob, 500)
			for _, id := range c.others {
				h.drop(id)
			}
			if h.run(10 * time.Second); skips {
				h.order(wire.Order{Verb: wire.Skip})
			} else {
				h.run(c.wait - 9*time.Second)
			}
			if h.standings()[bob] != 500 || h.state.Result.Skipped {
				t.Errorf("after losing %s (the leader skips: %v) the result is %+v", name, skips, h.state.Result)
			}
		}
	}
}

func TestNobodyWaitsForAPlayerWhoSaidThatTheyWereGoing(t *testing.T) {
	for name, goes := range map[string]func(*harness){
		"goodbye":      func(h *harness) { h.leave(bob) },
		"a hidden tab": func(h *harness) { h.guest(bob).Status.Away, h.cut[bob] = true, true },
	} {
		h := newHarness(t, 1, ann, bob)
		h.start(2 * time.Second)
		h.give(bob, 500)
		goes(h)
		if h.run(3 * time.Second); h.standings()[bob] != 500 {
			t.Errorf("after %s the result is %+v", name, h.state.Result)
		}
	}
}

func TestPlayGoesOnAsPlayersCrashOneByOne(t *testing.T) {
	h := newHarness(t, 1, ann, bob, cat, dan)
	h.start(time.Minute)
	for _, id := range []link.ID{dan, cat, bob} {
		h.drop(id)
		h.run(3 * time.Second)
		p := h.bite(ann)
		if h.run(time.Second / 2); len(h.eaters(p)) != 1 {
			t.Errorf("without %v, a bite was not paid", id)
		}
	}
}

func TestAHostThatMissedAResultTakesItFromAPlayer(t *testing.T) {
	h := newHarness(t, 1, ann, bob, cat)
	h.setRules(wire.Rules{Match: 1})
	h.start(5 * time.Second)
	h.cut[cat] = true
	lone := h.successor(cat)
	h.give(bob, 9000)
	h.run(10 * time.Second)
	lone.run(10 * time.Second)
	lone.Handle(bob, new(h.state.Clone().Evening))
	lone.join(bob, &wire.Register{})
	if lone.run(time.Second); h.state.Result.Champion != bob || !lone.state.Result.Same(&h.state.Result) {
		t.Errorf("the room has %+v, and the host that missed it %+v", h.state.Result, lone.state.Result)
	}
}

func TestAHostWithAMajorityTakesNobodysWordForTheEvening(t *testing.T) {
	h := newHarness(t, 1, ann, bob, cat)
	h.Handle(bob, &wire.Evening{Decided: h.now, Result: wire.Result{Round: 7, Champion: bob}})
	if h.run(time.Second); h.state.Result.Round != 0 {
		t.Errorf("the result is %+v", h.state.Result)
	}
}

func TestAResultWaitsForTheLastAwardsOfAHostThatWasReplaced(t *testing.T) {
	old := newHarness(t, 1, ann, bob, cat)
	old.start(3 * time.Second)
	h := old.successor(bob, cat)
	old.give(cat, 9000)
	old.run(time.Second / 5)
	h.run(6 * time.Second)
	h.join(ann, &wire.Register{Scores: old.scores.Clone()})
	if h.run(time.Second); h.standings()[cat] != 9000 {
		t.Errorf("the result is %v", h.standings())
	}
}
