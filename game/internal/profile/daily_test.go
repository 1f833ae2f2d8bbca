package profile

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

func TestThisWeeksFeastsOnTheDaysSongsAreKeptWithTheRoom(t *testing.T) {
	home, self := t.TempDir(), link.ID{7}
	p := open(t, home)
	s := p.Settings()
	s.Score(wire.Track{Builtin: "day-2027-01-03"}, pond.Feast, false, 900) // last week
	s.Score(wire.Track{Builtin: "day-2027-01-04"}, pond.Feast, false, 300)
	s.Score(wire.Track{Builtin: "day-2027-01-05"}, pond.Feast, false, 200)
	s.Score(wire.Track{Builtin: "day-2027-01-05"}, pond.Together, false, 800)
	tuesday := wire.DayOf(time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC))
	s.Keep(NewKeptRoom("a-code", wire.Kept{Name: "Tuesdays", Bests: s.DailyBests(self, tuesday)}, wire.Rules{}, nil))
	must(t, p.Save(s))
	p.Close()

	want := []wire.Best{
		{Day: tuesday, Player: self, Points: 200, Name: s.Name, Look: s.Look},
		{Day: tuesday - 1, Player: self, Points: 300, Name: s.Name, Look: s.Look},
	}
	if got := open(t, home).Settings().Rooms[0].Memory().Bests; !slices.Equal(got, want) {
		t.Errorf("the room has %v, want %v", got, want)
	}
}
