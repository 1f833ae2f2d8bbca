package round

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
	"shoal/sound/song"
)

var (
	ann, bob = link.ID{1}, link.ID{2}
	feast    = wire.RoomState{Evening: wire.Evening{Round: wire.Round{ID: 1, Track: wire.Track{Length: time.Minute}, Mode: pond.Feast, Starts: 5 * time.Second}}}
)

func calm(t wire.Track) song.Chart { return song.Calm(t.Length) }

func nameless(link.ID) (string, pond.Look) { return "", pond.Look{} }

func TestARoundBeginsOnceAndCountsItsPlayersIn(t *testing.T) {
	r := New(ann, calm)
	if !r.Follow(&feast, nameless).Began || r.Follow(&feast, nameless).Began {
		t.Error("it did not begin just once")
	}
	var sounds []sound.Effect
	for now := time.Millisecond; now < 7*time.Second; now += 100 * time.Millisecond {
		sounds = append(sounds, r.Step(now)...)
	}
	if !slices.Equal(sounds, slices.Repeat([]sound.Effect{sound.Tick}, 5)) {
		t.Errorf("the countdown sounded %v", sounds)
	}
	if r.View(4*time.Second).Phase != view.Countdown || r.View(5*time.Second).Phase != view.Playing {
		t.Error("the song does not start when the countdown ends")
	}
}

func TestAnAwardThatComesTwiceCountsOnce(t *testing.T) {
	r := New(ann, calm)
	r.Follow(&feast, nameless)
	a := &wire.Award{Row: wire.Row{Key: wire.Key{Round: 1, Player: ann}, Tally: pond.Tally{Earned: 30}}}
	if first, again := r.Award(a), r.Award(a); first != 30 || again != 0 || r.Points(ann) != 30 {
		t.Errorf("it won %d and then %d, for %d points", first, again, r.Points(ann))
	}
}

func TestATiedHonourGoesToTheLowerPlaced(t *testing.T) {
	tally := pond.Tally{BestStreak: 5}
	result := wire.Result{Round: 1, Standings: []wire.Standing{{ID: ann, Tally: tally}, {ID: bob, Name: "Bob", Tally: tally}}}
	got := Result(&result, nameless)
	if len(got.Awards) != 1 || got.Awards[0].Winner.Name != "Bob" || got.Awards[0].Count != 5 {
		t.Errorf("the awards are %+v", got.Awards)
	}
}

func TestAPlayerWhoIsBackInTheNextSongHasTheirResultOnce(t *testing.T) {
	next := feast
	next.Round.ID, next.Result = 2, wire.Result{Round: 1, Standings: []wire.Standing{{ID: ann}}}
	back, newcomer := New(ann, calm), New(bob, calm)
	if !back.Follow(&next, nameless).Ended || back.Follow(&next, nameless).Ended || back.Latest() == nil {
		t.Error("Ann did not have her result just once")
	}
	if newcomer.Follow(&next, nameless).Ended {
		t.Error("a newcomer was told of a song that they never heard")
	}
}
