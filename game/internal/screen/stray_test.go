package screen_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

func TestADoubleTapOnASongsCrossRemovesNothing(t *testing.T) {
	s := onPhone(t, 2)
	s.Shows.Queue = queueOf(3)
	s.Press("Songs")
	s.Wait(time.Second)
	cross, _ := s.Find("unqueue 0")
	s.Click(cross.Centre())
	s.Click(cross.Centre())
	s.asked()
}

func TestNoControlMovesForANoticeOrAnotherTab(t *testing.T) {
	for _, s := range []seat{inRoom(t, 2), onPhone(t, 2)} {
		s.Strike(ui.Escape)
		s.Wait(time.Second)
		before, _ := s.Find("page")
		s.Screen.Notify(strings.Repeat("There is some trouble. ", 8), true)
		for _, tab := range []string{"Sound", "Picture", "Controls", "More"} {
			s.Choose("page", tab)
			s.Wait(time.Second)
			if after, _ := s.Find("page"); after != before {
				t.Errorf("at %s the tabs moved from %v to %v", tab, before, after)
			}
		}
	}
}

func TestCloseStaysPutWhileASheetScrolls(t *testing.T) {
	s := seat{screentest.NewPhone(screentest.NewRoom(1), 640, 360, ui.Insets{}), t}
	s.Strike(ui.Escape)
	s.Choose("page", "Sound")
	s.Wait(time.Second)
	cross, _ := s.Find("Close")
	s.Drag(ui.Point{X: 100, Y: 300}, ui.Point{X: 100, Y: 60})
	s.shows("Settings", "Speaker delay")
	s.hides("Music")
	checkText(t, s.UI)
	s.Click(cross.Centre())
	s.hides("Settings")
}

func TestNoTooltipCoversTheButtonThatTapsTheBeat(t *testing.T) {
	s := inRoom(t, 2)
	screentest.FixBeat(s.Seat)
	s.Wait(time.Second)
	const tip = "The click falls between the beats"
	for s.UI.Focused() != tip {
		s.Strike(ui.Tab)
	}
	s.shows(tip)
	tap, _ := s.Find("Tap")
	if slices.ContainsFunc(s.UI.Marks(), func(m ui.Mark) bool { return m.Text == tip && m.Box.Overlaps(tap) }) {
		t.Error("it does")
	}
}

func TestATypedPathIsOpened(t *testing.T) {
	musicFolder(t)
	elsewhere := t.TempDir()
	makeFiles(t, elsewhere, "My Album/a.mp3")
	s := alone(t)
	s.Strike('l')
	s.Press("Add a song")
	s.Type(`"` + filepath.Join(elsewhere, "My Album") + `"`)
	s.Strike(ui.Enter)
	s.Press("item 0")
	s.asked(intent.Bring{Path: filepath.Join(elsewhere, "My Album", "a.mp3")})
}

func TestAKeptRoomCanBeRenamed(t *testing.T) {
	s := inRoom(t, 2)
	s.Keep("Firdays")
	s.OpenKeepsakes("Rooms")
	s.Press("Rename the room")
	s.Type("Fridays")
	s.Strike(ui.Enter)
	s.asked(intent.Keep{Name: "Fridays"})
}

func TestWhatIsOnAndWhatCannotBeDoneIsSaid(t *testing.T) {
	s := inRoom(t, 2)
	s.Shows.Match = view.Match{Match: wire.Match{Songs: 3, Played: 1}}
	s.shows("Match: song 2 of 3")
	s.Strike('j')
	s.shows("leave this one first")
	s.Shows.Rules = wire.Rules{Match: 3, Mix: true}
	s.Strike('h')
	s.Press("Together")
	s.asked(intent.SetRules{Rules: wire.Rules{Match: 3, Mode: pond.Together}}) // and so they no longer take turns
	s.Shows.Connection.Code += "@example.org"
	s.Feast(time.Minute)
	s.shows("meadow@example.org")
}

func TestOnlySizesThatFitAreOffered(t *testing.T) {
	phone, desktop := onPhone(t, 1), inRoom(t, 1)
	for _, s := range []seat{phone, desktop} {
		s.Strike(ui.Escape)
		s.Choose("page", "Picture")
	}
	phone.hides("150%")
	desktop.shows("150%")
	usual := phone.UI.Scale()
	if phone.Choose("scale", "125%%"); phone.UI.Scale() < 1.1*usual {
		t.Errorf("a phone's interface went from %v to %v", usual, phone.UI.Scale())
	}
}
