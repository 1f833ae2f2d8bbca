package screen_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/wire"
)

func TestTodaysSongIsQueuedInOnePressAndSoIsANewOne(t *testing.T) {
	s := inRoom(t, 2)
	screentest.OpenToday(s.Seat)
	s.shows("Cinnamon Lighthouse", "Keep a room")
	s.Press("Play it next")
	s.asked(intent.QueueBuiltin{Name: "day-2027-01-05"})
	s.Wait(time.Second)
	if _, open := s.Find("Built-in"); !open {
		s.Strike('l')
	}
	s.Press("Built-in")
	s.Press("Reggae")
	s.asked(intent.QueueComposed{Style: 2})
}

func TestAKeptRoomListsThisWeeksBestsAndLearnsOneMadeAlone(t *testing.T) {
	s := inRoom(t, 2)
	s.Keep("Tuesday pond")
	s.Shows.Kept.Bests = []wire.Best{{Day: wire.DayOf(time.Date(2027, 1, 3, 0, 0, 0, 0, time.UTC)), Name: "Last week", Points: 999}}
	screentest.OpenToday(s.Seat)
	s.hides("Last week")
	text := s.Text()
	if second, first := strings.LastIndex(text, s.Shows.Players[1].Name), strings.LastIndex(text, s.Shows.Players[0].Name); second > first {
		t.Errorf("today's best is not first in %q", text)
	}
	s.shows("2010", "1870", "2100")

	s.Settings.Score(s.Shows.Songs.Today, pond.Feast, false, 3333)
	s.Wait(2 * time.Second)
	if kept := s.Settings.Rooms[0].Memory().Bests; !slices.ContainsFunc(kept, func(b wire.Best) bool { return b.Points == 3333 && b.Player == s.Shows.Self }) {
		t.Errorf("the room is stored with %v", kept)
	}
}
