package host

import (
	"testing"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

type points = map[link.ID]uint32

func TestAPlayerWhoIsCutOffAtTheEndKeepsTheirPlaceFromAWildKoi(t *testing.T) {
	h := newHarness(t, 1, ann, bob, cat, dan)
	h.start(10 * time.Second)
	h.give(dan, 5000)
	h.run(5 * time.Second)
	h.drop(dan)
	h.run(6 * time.Second)
	if got := h.state.Result.Standings; len(got) != 4 || got[0].ID != dan || got[0].Name == "" || !got[0].Won || h.seat(dan).Total != 5000 {
		t.Errorf("the standings are %+v", got)
	}
}

func TestAWildKoiThatTopsASongTakesNothingFromAMatchOfFriends(t *testing.T) {
	h := newHarness(t, 1, ann, bob)
	h.setRules(wire.Rules{Match: 3})
	h.play(points{ann: 500, bob: 1000, wire.WildID(1): 4000})
	if a, b := h.seat(ann).Match, h.seat(bob).Match; a != sharePoints/2 || b != sharePoints+winPoints {
		t.Errorf("Ann has %d and Bob %d", a, b)
	}
}

func TestAWildKoiCanWinAMatchPlayedAlone(t *testing.T) {
	h := newHarness(t, 1, ann)
	h.setRules(wire.Rules{Match: 1})
	h.play(points{ann: 500, wire.WildID(1): 1000})
	if h.state.Result.Champion != wire.WildID(1) || h.seat(ann).Match > sharePoints/2 || len(h.state.Kept.Wins) > 0 {
		t.Errorf("it ended %+v", h.state)
	}
}

func TestASkippedSongLeavesTheMatchWhereItWas(t *testing.T) {
	h := newHarness(t, 1, ann, bob)
	h.setRules(wire.Rules{Match: 1})
	h.start(time.Minute)
	h.give(bob, 1000)
	h.order(wire.Order{Verb: wire.Skip})
	if s := h.state; !s.Result.Skipped || !s.Match.Open() || h.seat(bob).Total != 0 {
		t.Errorf("it ended %+v", s)
	}
}

func TestAMatchEndsWithAChampionWhoStayedHoweverManyLeave(t *testing.T) {
	for name, leavers := range map[string][]link.ID{"the one ahead": {bob}, "all but one": {bob, cat}} {
		h := newHarness(t, 1, ann, bob, cat)
		h.setRules(wire.Rules{Match: 3})
		for range 2 {
			h.play(points{bob: 9000})
		}
		for _, id := range leavers {
			h.leave(id)
		}
		h.run(time.Second)
		h.play(nil)
		s := h.state
		if s.Match.Open() || s.Result.Champion != ann || MatchTable(&s.Evening)[0].ID != ann || h.seat(bob).Match <= h.seat(ann).Match {
			t.Errorf("after %s left, %v is champion of %+v", name, s.Result.Champion, s.Seats)
		}
	}
}

func TestAPlayerWhoReloadsInTheLastSongCanBeChampion(t *testing.T) {
	h := newHarness(t, 1, ann, bob)
	h.setRules(wire.Rules{Match: 1})
	h.start(2 * time.Second)
	h.give(bob, 1000)
	h.leave(bob)
	if h.run(3 * time.Second); h.state.Result.Champion != bob || len(h.state.Kept.Wins) != 1 {
		t.Errorf("it ended %+v", h.state)
	}
}

func TestHelpAtAnyTimeInASongMarksItsResult(t *testing.T) {
	h := newHarness(t, 1, ann, bob)
	for _, helped := range []bool{true, false} {
		h.guest(bob).Status.Assisted = helped
		h.start(2 * time.Second)
		h.guest(bob).Status.Assisted = false
		h.run(3 * time.Second)
		for _, s := range h.state.Result.Standings {
			if s.Assisted != (helped && s.ID == bob) {
				t.Errorf("with help for Bob (%v) there is %+v", helped, s)
			}
		}
	}
}
