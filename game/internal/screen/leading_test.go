package screen_test

import (
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

func TestAGuestCanAskToStartOrToLeadAndChooseATeam(t *testing.T) {
	s := inRoom(t, 3)
	s.Shows.Leader = screentest.ID(1)
	s.Press("Ask to start")
	s.asked(intent.Order{Verb: wire.VoteStart})
	s.Strike('p')
	s.Press("ask to lead " + s.Shows.Self.String())
	s.asked(intent.Order{Verb: wire.VoteLead, Player: s.Shows.Self})
	s.Strike('p', 'h')
	s.Choose("team", "Moon")
	if got := lastAsked[intent.ChooseTeam](s.Seat); got.Team != pond.Moon {
		t.Errorf("it chose %v", got.Team)
	}
}

func TestARequestIsAnsweredOnlyOnceItHasBeenSeen(t *testing.T) {
	s := inRoom(t, 2)
	s.Shows.Callers = []wire.Caller{{ID: screentest.ID(9), Name: "Cat"}}
	s.Press("Let in")
	s.asked()
	s.Wait(time.Second)
	s.Press("Let in")
	s.asked(intent.Answer{Player: screentest.ID(9), LetIn: true})
	s.OpenVote(link.ID{})
	s.Wait(time.Second)
	s.shows("asks to start", "unless the leader declines")
	s.Press("Decline")
	s.asked(intent.Order{Verb: wire.Decline})
}

func TestWipingAMatchAsksFirst(t *testing.T) {
	s := inRoom(t, 2)
	s.Shows.Rules.Match, s.Shows.Match.Match = 3, wire.Match{Songs: 3, Played: 1}
	s.Strike('h')
	s.Choose("match", "Match of 5")
	s.asked()
	s.Wait(time.Second)
	s.Press("End the match")
	s.asked(intent.SetRules{Rules: wire.Rules{Match: 5}})
}

func TestTheLeaderPausesAndResumes(t *testing.T) {
	s := inRoom(t, 2)
	s.Feast(time.Minute)
	s.Wait(time.Second)
	s.Press("Pause")
	s.asked(intent.Order{Verb: wire.Pause})
	s.Shows.Round.Paused = true
	s.Wait(time.Second)
	s.Press("Resume")
	s.asked(intent.Order{Verb: wire.Resume})
}

func TestThePodiumSaysHowThePlayerDidAndHoldsRematchForTheChampion(t *testing.T) {
	s := inRoom(t, 3)
	s.Finish(1, 2480)
	s.Shows.Me.Summary, s.Shows.CeremonyEnds = view.Summary{Dashes: 8, OnBeat: 6, BestRun: 4}, s.Shows.Time+time.Minute
	s.Wait(time.Second)
	s.shows("place 1 of 3", "75% of dashes on the beat", "longest run 4")
	s.Strike('g')
	s.asked()
}

func TestAPlayerWhomTheLockKeepsOutTriesAgainByItself(t *testing.T) {
	s := alone(t)
	s.Screen.Join("chair sugar expert pirate")
	s.Shows.Connection = view.Connection{Failure: link.ErrLocked}
	s.Wait(time.Second)
	s.asked(intent.Join{Code: "chair-sugar-expert-pirate"})
	s.Wait(4 * time.Second)
	s.asked(intent.Join{Code: "chair-sugar-expert-pirate"})
}

func TestLeaveAsksFirstWhenItWouldCostTheLeadOrAMatch(t *testing.T) {
	for _, c := range []struct {
		players, leader, songs int
		warning                string
	}{
		{2, 0, 0, "A friend becomes the leader"}, {2, 1, 3, "The match goes on without you"}, {1, 0, 3, "its points are lost"},
		{2, 1, 0, ""}, {1, 0, 0, ""},
	} {
		for _, s := range []seat{inRoom(t, c.players), onPhone(t, c.players)} {
			s.Shows.Leader, s.Shows.Match.Songs = screentest.ID(c.leader), c.songs
			if s.PressLeave(); c.warning != "" {
				s.shows("Leave the room?", c.warning)
				s.asked()
				s.Wait(time.Second)
				s.Press("Leave")
			}
			s.asked(intent.Leave{})
		}
	}
}

func TestTheMatchTableKeepsThePodiumsSummaryAndButtons(t *testing.T) {
	for _, s := range []seat{inRoom(t, 3), onPhone(t, 3)} {
		s.FinishMatchSong(1)
		s.Shows.Me.Summary = view.Summary{Dashes: 8, OnBeat: 6, BestRun: 4}
		s.Wait(2 * time.Second)
		before, _ := s.Find("Next song")
		s.Shows.Time += 6 * time.Second
		s.Wait(2 * time.Second)
		s.shows("After song 1 of 3", "place 1 of 3", "75%")
		if after, _ := s.Find("Next song"); before.Empty() || after.Centre().Dist(before.Centre()) > 0.5 {
			t.Errorf("Next song moved from %v to %v", before, after)
		}
	}
}

func TestAGuestSeesTheirOwnVoteAsTheirs(t *testing.T) {
	s := inRoom(t, 3)
	s.Shows.Self = screentest.ID(2)
	s.OpenVote(link.ID{})
	s.shows("You have asked for a vote", "Take back")
}

func TestAPearlMatchsCountdownGivesTheTeamAndTheAim(t *testing.T) {
	s := inRoom(t, 2)
	s.PearlMatch(-4*time.Second, 0, 0)
	s.shows("You are in Team Sun", "Roll the pearl to your clam")
}

func TestSkippingARoundWithCompanyAsksFirst(t *testing.T) {
	s := onPhone(t, 2)
	s.Feast(time.Minute)
	s.Press("Songs")
	s.Press("Skip")
	s.shows("its points do not count")
	s.asked()
	s.Wait(time.Second)
	s.Press("Skip this song")
	s.asked(intent.Order{Verb: wire.Skip})
}
