package host

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

func (h *harness) add(by link.ID, name string) {
	track, _ := BuiltinTrack(name)
	h.Handle(by, &wire.Enqueue{ID: wire.EntryID(h.world.rand.Uint64()), Track: track})
	h.run(time.Second)
}

func (h *harness) startNext() wire.Round {
	h.order(wire.Order{Verb: wire.Start, Song: Next(&h.state).Mark()})
	return h.state.Round
}

func TestStartNeverRepeatsASongInAnEvening(t *testing.T) {
	h := newHarness(t, 1, ann, bob)
	h.add(bob, "current")
	var titles []string
	for i := range 40 {
		if i == 20 {
			h = h.successor(ann, bob)
			h.run(5 * time.Second)
		}
		title := h.startNext().Track.Title
		if title == "" || slices.Contains(titles, title) {
			t.Fatalf("%q follows %q", title, titles)
		}
		titles = append(titles, title)
		h.order(wire.Order{Verb: wire.Skip})
		h.run(time.Second)
	}
	if want := []string{"Against the Current", "Paper Lanterns", "Moonpool"}; !slices.Equal(titles[:3], want) {
		t.Errorf("it began with %q, want %q", titles[:3], want)
	}
}

func TestAKeptRoomHasOtherSongsEachEvening(t *testing.T) {
	first := func(seed uint64) string {
		h := newHarness(t, seed, ann)
		h.Handle(ann, &wire.Keep{Kept: wire.Kept{Name: "Tuesdays"}})
		h.run(time.Second)
		return h.startNext().Track.Title
	}
	if one, next := first(1), first(2); one == next {
		t.Errorf("both evenings begin with %q", one)
	}
}

func TestEveryRoomGetsTheSameFoodAndTwistsForADaysSong(t *testing.T) {
	play := func(seed uint64, name string, rules wire.Rules) (food []pond.Pellet, round wire.Round) {
		h := newHarness(t, seed, ann, bob)
		h.setRules(rules)
		h.add(ann, name)
		h.run(time.Duration(seed) * 137 * time.Millisecond)
		round = h.startNext()
		seen := map[wire.Name]bool{}
		for range 40 {
			h.run(time.Second)
			for _, p := range h.food {
				if !seen[p.Name] && p.Born.Time() >= round.Starts {
					seen[p.Name], p.Born = true, p.Born-pond.TickAt(round.Starts+time.Millisecond)
					food = append(food, p.Pellet)
				}
			}
		}
		return food, round
	}
	here, ours := play(1, "day-2027-01-05", wire.Rules{})
	there, theirs := play(2, "day-2027-01-05", wire.Rules{NoTwists: true})
	if ours.Seed != theirs.Seed || !ours.Twists || !theirs.Twists {
		t.Errorf("one room plays %+v, and another %+v", ours, theirs)
	}
	if len(here) < 30 || !slices.Equal(here, there) {
		t.Errorf("one room is served %v, and another %v", here, there)
	}
	here, _ = play(1, "seed-20270105", wire.Rules{})
	if there, _ = play(2, "seed-20270105", wire.Rules{}); slices.Equal(here, there) {
		t.Error("an ordinary song has the same food too")
	}
}

func TestTheLeaderPutsTodaysSongFirstAndAGuestDoesNot(t *testing.T) {
	for by, want := range map[link.ID]string{ann: "day-2027-01-05", bob: "moonpool"} {
		h := newHarness(t, 1, ann, bob)
		h.add(ann, "moonpool")
		h.add(by, "day-2027-01-05")
		if got := Next(&h.state).Builtin; got != want {
			t.Errorf("%s is next, want %s", got, want)
		}
	}
}
