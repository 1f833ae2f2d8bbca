package screen_test

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// resting reports whether the room was last asked to pause hunger.
func (s seat) resting() bool {
	for _, i := range slices.Backward(s.Asked) {
		if rest, ok := i.(intent.Rest); ok {
			return rest.On
		}
	}
	return false
}

func newcomer(t *testing.T) seat {
	room := screentest.NewRoom(2)
	room.Newcomer = true
	return seat{screentest.NewSeat(room, 1280, 720), t}
}

func TestANewcomerIsAskedForAName(t *testing.T) {
	s := newcomer(t)
	s.shows("What do your friends call you?")
	s.Press("first name")
	s.Type("Jim ") // whose letters are shortcuts
	s.Strike(ui.Enter)
	s.asked(intent.SetLook{Name: "Jim", Look: s.Settings.Look})
	s.hides("What do your friends call you?")
	if s.Settings.Name != "Jim" || !s.Settings.Named || s.Settings.Muted {
		t.Errorf("the settings are %+v", s.Settings)
	}
}

func TestANewcomerWhoTypesNothingStillPlays(t *testing.T) {
	s := newcomer(t)
	s.Click(ui.Point{X: 600, Y: 300})
	s.asked(intent.Dash{})
	if s.Screen.Modal() || s.Screen.Busy() {
		t.Error("the question holds the fish")
	}
	s.Wait(11 * time.Second)
	s.hides("What do your friends call you?")
	s.Feast(time.Minute)
	s.Wait(time.Second)
	s.Finish(1, 500)
	s.Wait(time.Second)
	s.Strike(ui.Escape)
	s.shows("What do your friends call you?")
}

func newPhone(t *testing.T) seat {
	room := screentest.NewRoom(2)
	room.Newcomer = true
	return seat{screentest.NewPhone(room, 390, 700, ui.Insets{}), t}
}

func TestANewcomerIsShownOneThingAtATime(t *testing.T) {
	s := newPhone(t)
	s.NeedsTap = true
	s.AddScreen()
	steps := []string{"What is your name?", "Tap for sound", "Watch the big screen", "Slide a thumb to steer"}
	for i, next := range []func(){func() { s.Press("That's me") }, func() { s.NeedsTap = false }, func() { s.Wait(15 * time.Second) }, func() {}} {
		s.shows(steps[i])
		for _, other := range slices.Delete(slices.Clone(steps), i, i+1) {
			s.hides(other)
		}
		next()
	}
}

func TestANewcomerIsAskedAgainBeforeFriendsSeeAMadeUpName(t *testing.T) {
	s := newcomer(t)
	s.Shows.Connection = view.Connection{}
	s.Wait(11 * time.Second)
	s.hides("What do your friends call you?")
	s.Shows.Connection = view.Connection{State: view.InRoom, Code: code}
	s.shows("What do your friends call you?")
}

func TestATypedNameIsKeptWithoutOK(t *testing.T) {
	for how, leave := range map[string]func(seat){
		"touching the water": func(s seat) { s.Click(ui.Point{X: 200, Y: 330}) },
		"the round's start":  func(s seat) { s.Feast(time.Second) },
		"opening a drawer":   func(s seat) { s.Press("Players"); s.Press("Close") },
	} {
		s := newPhone(t)
		s.Press("first name")
		s.Type("Ana")
		if _, ok := s.Find("Start"); !ok {
			t.Error("the prompt hides the controls")
		}
		leave(s)
		s.Wait(time.Second)
		if _, asking := s.Find("first name"); asking || s.Screen.Busy() || lastAsked[intent.SetLook](s.Seat).Name != "Ana" {
			t.Errorf("after %s it asked %+v, and shows %s", how, s.Asked, s.Text())
		}
	}
}

func TestTheSoundHintNeverCoversTheResults(t *testing.T) {
	s := onPhone(t, 2)
	s.NeedsTap = true
	s.Feast(time.Minute)
	s.shows("Tap for sound")
	s.Finish(1, 500)
	s.hides("Tap for sound")
}

func TestEachLessonEndsWhenItIsDone(t *testing.T) {
	s := alone(t)
	for _, step := range []struct {
		lesson string
		deed   view.Happening
	}{
		{"Your koi follows the pointer", view.Happening{Kind: view.Gulp}},
		{"Click to dash", view.Happening{Kind: view.Dash}},
		{"on the beat", view.Happening{Kind: view.Dash, Run: 1}},
		{"Push the pearl", view.Happening{Kind: view.Burst}},
	} {
		step.deed.Fish = screentest.ID(1) // somebody else's teaches nothing
		s.Happens = []view.Happening{step.deed}
		s.Wait(3 * time.Second)
		s.shows(step.lesson)
		s.Happens[0].Fish = s.Shows.Self
		s.Wait(1500 * time.Millisecond)
		s.hides(step.lesson)
	}
	if s.asked(); !s.Settings.Taught {
		t.Error("the lessons would be given again")
	}
}

func TestTheLessonsEndWithinAMinuteOrWhenSkipped(t *testing.T) {
	s := alone(t)
	if s.Wait(time.Minute); !s.Settings.Taught {
		t.Errorf("after a minute: %s", s.Text())
	}
	s.Strike(ui.Escape, ui.Tab, ui.Right, ui.Right, ui.Right, ui.Right)
	s.Press("Lessons")
	s.shows("Eat a pellet")
	s.Press("Skip the lessons")
	s.hides("Eat a pellet")
	s.asked()
}

func TestHungerPausesWhileAnythingIsOpen(t *testing.T) {
	for _, key := range []ui.Key{'l', 'p', 't', 'i', ui.Escape} {
		s := inRoom(t, 2)
		s.Feast(time.Minute)
		s.Wait(time.Second)
		if s.Strike(key); !s.resting() {
			t.Errorf("the fish starves behind what %q opens", key)
		}
		if s.Strike(ui.Escape); s.resting() {
			t.Errorf("the fish never hungers after %q", key)
		}
	}
}

func TestEnterOnThePodiumOpensTheChatAndStartsNothing(t *testing.T) {
	s := inRoom(t, 4)
	s.Finish(1, 500)
	s.Wait(2 * time.Second)
	s.Strike(ui.Space, ui.Enter)
	s.Type("good game")
	s.Strike(ui.Enter)
	s.asked(intent.Say{Text: "good game"})
	s.shows("You win!")
}

func TestEqualScoresShareAPlaceOnTheBoard(t *testing.T) {
	s := inRoom(t, 4)
	s.Feast(time.Minute)
	for i, points := range []int{300, 300, 100, 100} {
		s.Shows.Players[i].Name, s.Shows.Players[i].Points = string(rune('A'+i)), points
	}
	s.shows("1 300 A 1 300 B 3 100 C 3 100 D")
}

func TestAHiddenCodeIsNotGivenAwayByAMisspelling(t *testing.T) {
	for _, typed := range []string{"chair sugar expert pirat", "chairr sugar expurt pirat"} {
		s := alone(t)
		s.Settings.HideCode = true
		s.Screen.Join(typed)
		s.shows("not among the words")
		for _, word := range []string{"chair", "sugar", "exp", "pirat"} {
			s.hides(word)
		}
		s.Strike(ui.Enter)
		s.asked(intent.Join{Code: code})
	}
}

func TestThePearlsLessonWaitsForAPondThatHasOne(t *testing.T) {
	s := inRoom(t, 2)
	s.Together(time.Minute, 0)
	s.Wait(time.Minute)
	s.hides("Push the pearl")
	s.Shows.Round = view.Round{}
	s.shows("Push the pearl")
}
