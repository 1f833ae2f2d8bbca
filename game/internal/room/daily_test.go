package room

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/wire"
	"shoal/net/link/linktest"
	"shoal/sound"
)

func TestOnlyALeadersWishPutsTodaysSongFirstAndOnlyOnce(t *testing.T) {
	p := newParty(t, 1, 2, linktest.Conditions{})
	ann, bob := p.guests[0], p.guests[1]
	bob.Do(intent.PlayToday{})
	if p.run(time.Second); len(ann.View().Queue) > 0 {
		t.Fatal("a guest's wish was queued")
	}
	bob.Do(intent.QueueComposed{Style: 2})
	p.run(time.Second)
	ann.Do(intent.PlayToday{})
	p.run(time.Second)
	if songs := bob.View().Songs; songs.Next.Track != songs.Today || !songs.Today.Daily() {
		t.Fatalf("%+v is next, and today's song is %+v", songs.Next.Track, songs.Today)
	}
	p.feast()
	ann.Do(intent.Order{Verb: wire.PassLead, Player: bob.self})
	p.run(time.Second)
	queue := ann.View().Queue
	if composed, _ := sound.BuiltinNamed(queue[0].Track.Builtin); len(queue) != 1 || composed.Style != sound.Styles()[2] {
		t.Errorf("the queue is %+v", queue)
	}
}

func TestAKeptRoomLearnsEachMembersBests(t *testing.T) {
	p := newParty(t, 1, 3, linktest.Conditions{})
	ann, bob := p.guests[0], p.guests[1]
	best := wire.Best{Day: 20000, Player: bob.self, Points: 640, Name: "Bob"}
	ann.Do(intent.Keep{Name: "Tuesdays"})
	bob.Do(intent.ShareBests{Bests: []wire.Best{best}})
	p.run(3 * time.Second)
	bob.quit()
	ann.crash()
	if p.run(5 * time.Second); !slices.Equal(p.guests[len(p.guests)-1].View().Kept.Bests, []wire.Best{best}) {
		t.Error("the last player does not have Bob's best")
	}
}
