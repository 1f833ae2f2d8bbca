package screen_test

import (
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

func TestAPhoneBecomesAControllerWhileThereIsABigScreen(t *testing.T) {
	s := onPhone(t, 4)
	s.hides("Watch the big screen")
	s.AddScreen()
	s.Press("Controller")
	s.Feast(time.Minute)
	s.shows("640", "Place 3 of 4")
	s.hides("Екатерина") // no tag and no scoreboard
	s.Press("Find my koi")
	s.Click(ui.Point{X: 100, Y: 560})
	s.asked(intent.Pad{On: true}, intent.Emote{Emote: wire.Here}, intent.Dash{})

	s.Shows.Screens = nil
	if s.Wait(time.Second); s.Screen.Pad() {
		t.Error("the player is left with nothing to watch")
	}
	s.asked(intent.Pad{})
}

func TestAControllerStillMakesItsOwnChoices(t *testing.T) {
	room := screentest.NewRoom(2)
	room.Pad = true
	s := seat{screentest.NewPhone(room, 360, 640, ui.Insets{}), t}
	s.shows("No big screen is in this room")
	s.Press("Start")
	s.Shows.Me.Life = view.Starved
	s.Wait(time.Second)
	s.Press("Swim again")
	s.Shows.Me.Life = view.Swimming
	s.Press("Show the pond")
	s.asked(intent.Pad{On: true}, intent.Start{}, intent.Play{}, intent.Pad{})
}
