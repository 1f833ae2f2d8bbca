package screen_test

import (
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

func TestTheLeaderChoosesFromCardsThatAGuestCanRead(t *testing.T) {
	s := inRoom(t, 2)
	s.Press("How to play")
	s.shows("Eat the most", "Two teams", "Dodge the pike")
	s.Press("Pearl match")
	s.Press("Twists")
	s.UI.Focus("skill")
	s.Strike(ui.Right)
	s.asked(intent.SetRules{Rules: wire.Rules{Mode: pond.PearlMatch}}, intent.SetRules{Rules: wire.Rules{NoTwists: true}},
		intent.SetRules{Rules: wire.Rules{Skill: pond.Hard}})
	s.Shows.Leader = screentest.ID(1)
	if s.shows("Two teams", "The leader chooses"); len(s.UI.Controls()) != 2 { // Close, and their own team
		t.Errorf("a guest is offered %v", s.UI.Controls())
	}
	s.Feast(-4 * time.Second)
	s.hides("How to play")
}

func TestEveryScoredModeHasItsOwnCard(t *testing.T) {
	seen := map[string]bool{}
	for mode := range pond.Mode(pond.Modes) {
		s := inRoom(t, 1)
		s.Shows.Rules.Mode, s.Settings.Taught = mode, true
		if text := s.Text(); mode.Scored() && seen[text] {
			t.Errorf("%v is offered as another way is: %s", mode, text)
		} else if mode.Scored() {
			seen[text] = true
		}
	}
}

func TestAPearlMatchShowsTheTeamTheScoreAndTheWinner(t *testing.T) {
	s := inRoom(t, 4)
	s.PearlMatch(-3*time.Second, 0, 0)
	s.shows("You are in Team Sun")
	s.PearlMatch(time.Minute, 7, 9)
	s.Happens = []view.Happening{{Kind: view.Burst, Team: pond.Moon}}
	s.shows("7 9", "Goal! Team Moon scores")
	for i, end := range []struct {
		sun, moon int
		verdict   string
	}{{1, 2, "Team Moon wins!"}, {2, 1, "Your team wins!"}, {2, 2, "A draw!"}} {
		s.PearlMatch(time.Minute, end.sun, end.moon)
		s.Finish(uint32(i+1), 500)
		s.shows(end.verdict)
	}
}

func TestTogetherCallsForHelpAndCountsItsStars(t *testing.T) {
	s := inRoom(t, 5)
	s.Together(time.Minute, 0.9)
	s.hides("One star!")
	s.Together(time.Minute, 1.1)
	s.shows("One star!")
	s.Shows.Players[4].Caught = true
	s.shows("Rescue Bo")
	s.Shows.Me.Caught = true
	s.shows("Caught!")
	s.Together(time.Minute, 2.9)
	s.Finish(1, 500)
	s.shows("Two stars!")
}

func TestTwistsAndChorusesAreAnnouncedBeforeTheyCome(t *testing.T) {
	s := inRoom(t, 2)
	s.Feast(time.Minute)
	soon := pond.TickAt(s.Shows.Time + 3*time.Second)
	s.Shows.Round.Chorus = pond.Chorus{At: soon}
	s.shows("Chorus!")
	for kind, name := range map[pond.TwistKind]string{pond.Current: "A strong current", pond.Darkness: "Lights out", pond.Bloom: "bloom", pond.Golden: "Golden chorus"} {
		s.Shows.Round.Twist = pond.Twist{Kind: kind, From: soon, To: soon + 16*pond.Second}
		s.shows(name)
		s.Shows.Time += 6 * time.Second
		s.hides(name)
		s.Shows.Time -= 6 * time.Second
	}
}
