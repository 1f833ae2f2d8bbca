package screen_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

func lastAsked[T intent.Intent](s *screentest.Seat) (last T) {
	for _, i := range s.Asked {
		if asked, ok := i.(T); ok {
			last = asked
		}
	}
	return last
}

func TestAMatchEndsWithACeremonyAndAPattern(t *testing.T) {
	s := screentest.NewSeat(screentest.NewRoom(4), 1280, 720)
	for played, want := range []string{"After song 1 of 3", "The last song counts ×2", "Champion of the match"} {
		s.Feast(time.Minute)
		s.Wait(time.Second)
		s.FinishMatchSong(played + 1)
		if text := s.Text(); strings.Contains(text, want) || !strings.Contains(text, "This song") {
			t.Fatalf("the podium does not come first: %s", text)
		}
		if s.Shows.Time += 6 * time.Second; !strings.Contains(s.Text(), want) {
			t.Fatalf("there is no %q in %s", want, s.Text())
		}
	}
	s.Wait(time.Second)
	s.Strike(ui.Escape)
	s.OpenKeepsakes("Patterns")
	s.Press("wear Kujaku")
	if s.Wait(time.Second); lastAsked[intent.SetLook](s).Look.Pattern != pond.Kujaku || s.Settings.Feats.Songs != 3 {
		t.Errorf("with %+v it asked %+v", s.Settings.Feats, s.Asked)
	}
}

func TestASkippedSongEarnsNothing(t *testing.T) {
	s := screentest.NewSeat(screentest.NewRoom(2), 1280, 720)
	s.Settings.Score(screentest.Song, pond.Feast, false, 100)
	s.Feast(time.Minute)
	s.Wait(time.Second)
	s.Finish(1, 900)
	s.Shows.Result.Skipped = true
	s.Wait(time.Second)
	if text := s.Text(); s.Settings.Feats.Songs != 0 || s.Settings.Record(screentest.Song, pond.Feast) != 100 || !strings.Contains(text, "Cut short") {
		t.Errorf("it counted %+v and %v, and shows %s", s.Settings.Feats, s.Settings.Best, text)
	}
}

func TestAPlayerWhoReloadsSeesAResultThatTheyMissedAndCountsItOnce(t *testing.T) {
	var feats profile.Feats
	for _, missed := range []bool{true, false} {
		s := screentest.NewSeat(screentest.NewRoom(2), 1280, 720)
		s.Settings.Feats = feats
		s.Finish(1, 900)
		s.Shows.Time += time.Minute
		s.Wait(time.Second)
		if feats = s.Settings.Feats; feats.Songs != 1 || strings.Contains(s.Text(), "This song") != missed {
			t.Errorf("having missed it (%v), it counted %+v and shows %s", missed, feats, s.Text())
		}
	}
}

func TestAKeptRoomOpensWithOnePressAsItWasLeft(t *testing.T) {
	s := screentest.NewSeat(screentest.NewRoom(3), 1280, 720)
	s.OpenKeepsakes("Rooms")
	s.Press("room name")
	s.Type(" Fridays ")
	s.Press("Keep")
	if name := lastAsked[intent.Keep](s).Name; name != "Fridays" {
		t.Fatalf("it asked to keep %q", name)
	}
	s.Shows.Connection.Code = code
	s.Keep("Fridays")
	s.Shows.Rules = wire.Rules{Mode: pond.Together, Match: 3}
	s.Shows.Queue = []view.Entry{{ID: 1, Path: "mine.mp3"}, {ID: 2}}
	s.Wait(5 * time.Second)
	want := intent.Reopen{Code: s.Shows.Connection.Code, Memory: wire.Keep{Kept: s.Shows.Kept, Rules: s.Shows.Rules}, Songs: []string{"mine.mp3"}}

	s.Strike(ui.Escape)
	s.Shows.Connection, s.Shows.Kept, s.Shows.Queue = view.Connection{}, wire.Kept{}, nil
	s.Press("Kept room")
	if got := lastAsked[intent.Reopen](s); !reflect.DeepEqual(got, want) {
		t.Errorf("it asked %+v, want %+v", got, want)
	}
}

func TestAKeptCopyFollowsItsRoomToANewCode(t *testing.T) {
	const moved = "otter-otter-river-river"
	s := screentest.NewSeat(screentest.NewRoom(3), 1280, 720)
	s.Settings.Keep(profile.KeptRoom{Code: code + "@old.example:1", Name: "Fridays", Songs: []string{"mine.mp3"}})
	s.Keep("Fridays")
	members := wire.Membership{Codes: []wire.Code{{Words: moved}, {Words: code, Holders: []link.ID{{7}}}}, Removed: []link.ID{{9}}}
	s.Shows.Connection.Code, s.Shows.Members = moved+"@example.org:1", members
	s.Wait(time.Second)
	screen.New(screen.Config{UI: s.UI, Settings: &s.Settings, Do: s.Do}).Join(code) // an old link, with no server
	got := lastAsked[intent.Reopen](s)
	if len(s.Settings.Rooms) != 1 || got.Code != moved+"@example.org:1" || !reflect.DeepEqual(got.Members, members) || len(got.Songs) != 1 {
		t.Errorf("it keeps %+v, and asked %+v", s.Settings.Rooms, got)
	}
}

func TestARemovedPlayersCopyOpensNoTwinRoom(t *testing.T) {
	s := screentest.NewSeat(screentest.NewRoom(1), 1280, 720)
	s.Settings.Keep(profile.KeptRoom{Code: code, Name: "Fridays"})
	s.Shows.Connection = view.Connection{RemovedFrom: code}
	s.Wait(time.Second)
	s.Press("Kept room")
	if got := lastAsked[intent.Join](s); got.Code != code {
		t.Errorf("it asked %+v", s.Asked)
	}
}

func TestAKeptRoomsCodeOnTheCommandLineOpensIt(t *testing.T) {
	s := screentest.NewSeat(screentest.NewRoom(1), 1280, 720)
	s.Settings.Keep(profile.KeptRoom{Code: code, Name: "Fridays"})
	screen.New(screen.Config{UI: s.UI, Settings: &s.Settings, Do: s.Do}).Join(code)
	if got := lastAsked[intent.Reopen](s); got.Code != code {
		t.Errorf("it asked %+v", s.Asked)
	}
}
