package host

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

func TestTheEarlierBiteWinsThoughItArrivesLater(t *testing.T) {
	h := newHarness(t, 1, ann, bob, cat, dan)
	h.guest(bob).Delay = 80 * time.Millisecond
	p := h.awaitPellet()
	h.run(50 * time.Millisecond)
	h.biteAt(ann, p, h.now)
	h.step()
	h.biteAt(bob, p, p.Born)
	h.run(time.Second)
	h.biteAt(cat, p, h.now)
	if h.run(time.Second); !slices.Equal(h.eaters(p), []link.ID{bob}) {
		t.Errorf("the pellet went to %v", h.eaters(p))
	}
}

func TestABiteFromAcrossThePondIsRefused(t *testing.T) {
	h := newHarness(t, 1, ann, bob, cat, dan)
	p := h.awaitPellet()
	h.guest(bob).Fish.Place = p.Origin.Add(pond.Vec{X: 600})
	h.Handle(bob, &wire.Bite{Pellet: p.Name, Tick: h.now})
	if h.run(time.Second); len(h.eaters(p)) > 0 {
		t.Errorf("the pellet went to %v", h.eaters(p))
	}
}

func TestOnlyTheLeaderGivesOrdersButAnyoneUnqueuesTheirOwnSong(t *testing.T) {
	h := newHarness(t, 1, ann, bob)
	h.Handle(ann, &wire.Enqueue{ID: 1, Track: Builtins()[0]})
	h.Handle(bob, &wire.Enqueue{ID: 2, Track: Builtins()[1]})
	for _, o := range []wire.Order{
		{Verb: wire.SetRules, Rules: wire.Rules{Locked: true}}, {Verb: wire.PassLead, Player: bob},
		{Verb: wire.Unqueue, Entry: 1}, {Verb: wire.Unqueue, Entry: 2},
	} {
		h.Handle(bob, &o)
	}
	h.run(time.Second / 2)
	if s := h.state; s.Rules.Locked || s.Leader() != ann || len(s.Queue.Entries) != 1 || s.Queue.Entries[0].ID != 1 {
		t.Errorf("after Bob's orders the room is %+v", s)
	}
}

func TestTheQueueOfAScreenOrAHiddenTabThatIsAloneWaitsInOrder(t *testing.T) {
	h := newHarness(t, 1, ann)
	for id := range wire.EntryID(3) {
		h.Handle(ann, &wire.Enqueue{ID: id + 1, Track: wire.Track{Hash: [32]byte{byte(id)}, Length: time.Minute}})
	}
	h.run(time.Second / 2)
	want, g := h.state.Queue.Entries, h.guest(ann)
	g.Absent, g.Status.Song, g.Status.Progress = true, want[0].Track.Mark(), 100
	if h.run(2 * time.Minute); len(want) != 3 || !slices.Equal(h.state.Queue.Entries, want) {
		t.Errorf("the queue is %+v", h.state.Queue)
	}
}

func TestASongThatNobodyHasLeavesTheQueueWithItsOwner(t *testing.T) {
	h := newHarness(t, 1, ann, bob)
	song := wire.Track{Hash: [32]byte{1}, Length: time.Minute}
	h.Handle(bob, &wire.Enqueue{ID: 1, Track: song})
	h.guest(ann).Status.Song = song.Mark()
	h.leave(bob)
	if h.run(2 * time.Second); len(h.state.Queue.Entries) > 0 || !slices.Contains(h.state.Queue.Orphaned, 1) {
		t.Errorf("the queue is %+v", h.state.Queue)
	}
}

func TestTeamsAreEvenedWhenTwoLeaveOneSide(t *testing.T) {
	ids := []link.ID{ann, bob, cat, dan, {5}, {6}}
	h := newHarness(t, 1, ids...)
	h.setRules(wire.Rules{Mode: pond.PearlMatch})
	h.start(time.Minute)
	if sizes := h.state.TeamSizes(); sizes != [pond.Teams]int{pond.Sun: 3, pond.Moon: 3} {
		t.Fatalf("the teams are %v", sizes)
	}
	for _, id := range slices.DeleteFunc(ids, func(id link.ID) bool { return h.seat(id).Team == h.seat(ann).Team })[:2] {
		h.leave(id)
	}
	if h.run(6 * time.Second); h.state.TeamSizes() != [pond.Teams]int{pond.Sun: 2, pond.Moon: 2} {
		t.Errorf("the teams are %v", h.state.TeamSizes())
	}
}
