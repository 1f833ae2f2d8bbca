package room

import (
	"testing"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

func TestAGuestStartsByAVoteWhenTheLeaderDoesNothing(t *testing.T) {
	p := newParty(t, 1, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	bob.Do(intent.Order{Verb: wire.VoteStart})
	if p.run(wire.DeclineWithin - time.Second); len(ann.View().Vote.For) != 1 || ann.state.Round.ID != 0 {
		t.Fatalf("Ann has %+v and %+v", ann.View().Vote, ann.state.Round)
	}
	if p.run(2 * time.Second); !bob.state.Round.Mode.Scored() || len(bob.View().Vote.For) != 0 || bob.told("The vote") {
		t.Errorf("Bob has %+v, and was told %v", bob.state.Round, bob.View().Notices)
	}
}

func TestALeaderCanDeclineAVoteButNotOneOfMostOfTheRoom(t *testing.T) {
	p := newParty(t, 2, 4, fair)
	ann, bob := p.guests[0], p.guests[1]
	vote := func(voters ...*guest) {
		for _, g := range voters {
			g.Do(intent.Order{Verb: wire.VoteLead, Player: bob.id})
		}
		p.run(time.Second)
	}
	vote(p.guests[1:3]...)
	p.guests[3].Do(intent.Order{Verb: wire.VoteStart})
	p.run(time.Second)
	ann.Do(intent.Order{Verb: wire.Decline})
	if p.run(wire.DeclineWithin); !ann.View().Leads() || !bob.told("The vote is over") || !p.guests[3].told("Another vote") {
		t.Fatalf("%v leads, and Bob was told %v", ann.View().Leader, bob.View().Notices)
	}
	if vote(p.guests[1:]...); !bob.View().Leads() {
		t.Errorf("three of four voted, and %v leads", bob.View().Leader)
	}
}

func TestOneVoteInFourLapses(t *testing.T) {
	p := newParty(t, 3, 4, lan)
	bob := p.guests[1]
	bob.Do(intent.Order{Verb: wire.VoteLead, Player: bob.id})
	if p.run(50 * time.Second); bob.View().Leads() || len(bob.View().Vote.For) > 0 {
		t.Errorf("%v leads, with %+v", bob.View().Leader, bob.View().Vote)
	}
}

func TestALeaderWhoReloadsKeepsTheLeadAndOneWhoLeftDoesNot(t *testing.T) {
	for away, leads := range map[time.Duration]bool{10 * time.Second: true, 70 * time.Second: false} {
		p := newParty(t, 4, 2, lan)
		ann, bob := p.guests[0], p.guests[1]
		ann.quit()
		if p.run(away); !bob.View().Leads() {
			t.Fatal("nobody leads meanwhile")
		}
		ann = p.enter(ann.id)
		if p.run(3 * time.Second); ann.View().Leads() != leads || bob.View().Leads() == leads {
			t.Errorf("after %v, Ann leads: %v", away, !leads)
		}
	}
}

func TestAPressThatComesTooLateSaysSo(t *testing.T) {
	p := newParty(t, 5, 3, fair)
	ann, bob := p.guests[0], p.guests[1]
	ann.Do(intent.Order{Verb: wire.PassLead, Player: bob.id})
	ann.Do(intent.Order{Verb: wire.Shuffle})
	p.run(time.Second)
	ann.Do(intent.QueueBuiltin{Name: host.Builtins()[1].Builtin})
	bob.Do(intent.Start{Anyway: true})
	if p.run(time.Second); !ann.told("Only the leader") || !bob.told("The next song changed") || bob.state.Round.ID != 0 {
		t.Fatalf("Ann was told %v, and Bob %v", ann.View().Notices, bob.View().Notices)
	}
	p.feast()
	bob.post.tellHost(&wire.Order{Verb: wire.Skip, Round: bob.state.Round.ID - 1})
	if p.run(time.Second); !bob.told("Too late") || bob.state.Round.ID == 0 {
		t.Errorf("a Skip of the song before ended this one, and Bob was told %v", bob.View().Notices)
	}
}

func TestTheLeaderCannotSkipTheChampionForEverybody(t *testing.T) {
	p := newParty(t, 6, 2, lan)
	ann := p.guests[0]
	ann.Do(intent.SetRules{Rules: wire.Rules{Match: 1}})
	p.queueShort(1, 2*time.Second)
	p.feast()
	p.await("a champion", 5*time.Second, func() bool { return len(ann.logged("champion")) == 1 })
	ann.Do(intent.Start{Anyway: true})
	if p.run(time.Second); ann.state.Round.ID != 0 || !ann.told("Everybody is seeing") {
		t.Fatalf("Ann has %+v, and was told %v", ann.state.Round, ann.View().Notices)
	}
	p.run(ann.View().CeremonyEnds - ann.now.Time)
	p.feast()
}

func TestTheLeaderLetsOneCallerThroughTheLock(t *testing.T) {
	p := newParty(t, 7, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	ann.Do(intent.SetRules{Rules: wire.Rules{Locked: true}})
	p.run(time.Second)
	friend, stranger := p.newID(), p.newID()
	call := func() {
		for _, id := range []link.ID{friend, stranger} {
			bob.post.send(ann.id, &wire.Caller{ID: id, Name: "Cat"})
		}
		p.run(time.Second)
	}
	if call(); len(ann.View().Callers) != 2 {
		t.Fatalf("Ann sees %v", ann.View().Callers)
	}
	ann.Do(intent.Answer{Player: friend, LetIn: true})
	ann.Do(intent.Answer{Player: stranger})
	call()
	p.enter(friend)
	p.enter(stranger)
	if p.run(3 * time.Second); len(bob.people()) != 3 || bob.people()[2].ID != friend || len(ann.View().Callers) > 0 || !bob.state.Rules.Locked {
		t.Errorf("Bob lists %v, and Ann sees %v", bob.scoreboard(), ann.View().Callers)
	}
}

func TestABigScreenThatIsAloneCanUnlock(t *testing.T) {
	p := newParty(t, 8, 1, lan)
	tv := p.guests[0]
	tv.Do(intent.SetRules{Rules: wire.Rules{Locked: true}})
	tv.Do(intent.Screen{On: true})
	p.run(time.Second)
	tv.Do(intent.SetRules{})
	if p.run(time.Second); tv.state.Rules.Locked || !tv.View().Leads() {
		t.Errorf("it has %+v", tv.state.Rules)
	}
}

func TestPlayersGetTheTeamThatTheyChoseWhileItHasRoom(t *testing.T) {
	p := newParty(t, 9, 4, lan)
	for _, g := range p.guests[:3] {
		g.Do(intent.ChooseTeam{Team: pond.Moon})
	}
	p.run(time.Second)
	p.begin(wire.Rules{Mode: pond.PearlMatch})
	state := &p.guests[0].state
	if sizes := state.TeamSizes(); sizes[pond.Moon] != 2 || sizes[pond.Sun] != 2 || state.Team(p.guests[3].id) != pond.Sun {
		t.Errorf("the seats are %+v", state.Seats)
	}
}

func TestABestMinuteIsPlayedAndItsSongCanBeQueuedAgainWhole(t *testing.T) {
	p := newParty(t, 10, 2, lan)
	ann, bob, whole := p.guests[0], p.guests[1], host.Builtins()[0]
	p.begin(wire.Rules{Minute: true})
	part, chart := bob.state.Round.Track, bob.View().Songs.On.Chart
	if !part.IsMinute() || part.From == 0 || part.Whole() != whole.Length || chart.Length != time.Minute || chart.Beats[0] > time.Millisecond {
		t.Fatalf("it plays %+v, of %v from a beat at %v", part, chart.Length, chart.Beats[0])
	}
	bob.Do(intent.QueueAgain{Track: bob.View().Songs.Played[0]})
	if p.run(time.Second); len(ann.View().Queue) != 1 || ann.View().Queue[0].Track != whole {
		t.Errorf("the queue is %+v", ann.View().Queue)
	}
}

func TestAFriendsSongIsQueuedAgainInOnePress(t *testing.T) {
	p := newParty(t, 11, 2, lan)
	ann, bob := p.guests[0], p.guests[1]
	bob.bring("Encore", 10*time.Second)
	ready := func() bool { return ann.View().Next == "Encore" && ann.readyToStart() && ann.playlist.progress() == 1 }
	p.settle("the song", 10*time.Second, ready)
	p.feast()
	ann.Do(intent.Order{Verb: wire.Skip})
	p.settle("the song to be put away", 5*time.Second, func() bool { return p.now.Sub(ann.logged("song")[0].at) > 8*time.Second })
	ann.Do(intent.QueueAgain{Track: ann.View().Songs.Played[0]})
	p.settle("the song again", 10*time.Second, ready)
}

func TestALatecomerQueuesAgainASongThatWasPlayedBeforeTheyCame(t *testing.T) {
	p := newParty(t, 11, 2, lan)
	ann, bob := p.guests[0], p.guests[1]
	bob.bring("Encore", 10*time.Second)
	p.settle("the song", 10*time.Second, func() bool { return ann.View().Next == "Encore" && ann.readyToStart() })
	p.feast()
	ann.Do(intent.Order{Verb: wire.Skip})
	p.settle("the song to be put away", 5*time.Second, func() bool { return p.now.Sub(ann.logged("song")[0].at) > 8*time.Second })
	cat := p.enter(p.newID())
	p.run(3 * time.Second)
	played := cat.View().Songs.Played
	if len(played) != 1 {
		t.Fatalf("Cat is offered %+v", played)
	}
	cat.Do(intent.QueueAgain{Track: played[0]})
	p.settle("the song to reach Cat", 10*time.Second, func() bool {
		return ann.View().Next == "Encore" && cat.View().Next == "Encore" && cat.playlist.progress() == 1
	})
	if cat.told("Encore") || ann.told("Encore") {
		t.Errorf("there was trouble: %+v, %+v", cat.View().Notices, ann.View().Notices)
	}
}

func TestANewcomerIsNotToldWhatWasPlayedAloneOrInAnotherRoom(t *testing.T) {
	var played playedSongs
	songs := host.Builtins()
	played.add(songs[0], true)
	played.leaveRoom()
	played.add(songs[1], false)
	played.add(songs[2], true)
	if len(played.all) != 3 || len(played.inRoom) != 1 || played.inRoom[0] != songs[2] {
		t.Errorf("it has %+v", played)
	}
}

func TestAPlayerSeesTheirOwnShareOfDashesOnTheBeat(t *testing.T) {
	p := newParty(t, 12, 1, lan)
	g := p.guests[0]
	p.begin(wire.Rules{})
	p.run(5 * time.Second)
	g.dashAtBeat()
	p.run(2 * time.Second)
	p.await("half way between beats", 2*time.Second, func() bool { b := g.frame().Beat; return (b.Since - b.Next).Abs() < 20*time.Millisecond })
	g.Do(intent.Dash{})
	p.run(time.Second)
	g.Do(intent.Order{Verb: wire.Skip})
	p.run(time.Second)
	if got := g.View().Me.Summary; got != (view.Summary{Dashes: 2, OnBeat: 1, BestRun: 1}) {
		t.Errorf("it has %+v", got)
	}
}

func TestAVoteResumesARoundThatTheLeaderLeftPaused(t *testing.T) {
	p := newParty(t, 13, 3, lan)
	p.feast()
	p.guests[0].Do(intent.Order{Verb: wire.Pause})
	p.run(time.Second)
	p.guests[1].Do(intent.Order{Verb: wire.VoteStart})
	if p.run(time.Second); !p.guests[0].roundView().Paused {
		t.Fatal("one vote of three resumed it")
	}
	p.guests[2].Do(intent.Order{Verb: wire.VoteStart})
	if p.run(time.Second); p.guests[0].roundView().Paused {
		t.Error("it is paused still")
	}
}
