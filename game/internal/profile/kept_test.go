package profile

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

func TestKeptRoomsRecordsAndAnEarnedKoiAreThereNextWeek(t *testing.T) {
	home := t.TempDir()
	p := Open(home)
	s := p.Settings()
	memory := wire.Keep{
		Kept:  wire.Kept{Name: "金曜日", Wins: []wire.Win{{Number: 3, Lot: 9, Player: link.ID{7}, Name: "Bob", Look: pond.Look{Pattern: pond.Ginrin, Main: 5}}}},
		Rules: wire.Rules{Mode: pond.Together, Skill: pond.Hard, Match: 5, Mix: true, NoHunger: true},
	}
	s.Keep(NewKeptRoom("a-b-c-d", memory.Kept, memory.Rules, []string{"/music/one.mp3"}))
	s.Score(wire.Track{Builtin: "lantern", Title: "Lanterns"}, pond.PearlMatch, false, 400)
	s.Look.Pattern, s.Feats.Matches = pond.Kujaku, 1
	if err := p.Save(s); err != nil {
		t.Fatal(err)
	}
	p.Close()

	p = Open(home)
	defer p.Close()
	got := p.Settings()
	if !reflect.DeepEqual(got, s) || !reflect.DeepEqual(got.Rooms[0].Memory(), memory) || !slices.Equal(got.Records(), []Record{{"Lanterns", pond.PearlMatch, 400, false, false}}) {
		t.Errorf("%+v came back as %+v", s, got)
	}
}

func TestTheFirstReleaseFindsAPatternThatItKnows(t *testing.T) {
	usual := defaults(make([]byte, 64))
	earned := usual
	earned.Look.Pattern = pond.Kumonryu
	file := store(earned)
	if file.KoiPattern != int(pond.Utsuri) {
		t.Errorf("koi_pattern is %d", file.KoiPattern)
	}
	file.KoiPattern = int(pond.Tancho) // as that release would save another choice
	text, _ := json.Marshal(file)
	if got, err := parseSettings(text, usual); err != nil || got.Look.Pattern != pond.Tancho {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEachSongModeAndPartHasARecordOfItsOwn(t *testing.T) {
	s := Settings{Best: map[string]int{"lantern": 500}} // saved with no title
	song := wire.Track{Builtin: "lantern", Title: "Lanterns"}
	later := song
	later.From = 4 * time.Minute
	if s.Score(song, pond.Feast, false, 400) || s.Score(song, pond.Together, false, 900) || s.Score(later, pond.Feast, false, 900) || !s.Score(song, pond.Feast, false, 600) {
		t.Errorf("the wrong records were beaten: %v", s.Best)
	}
	if len(s.Records()) != 3 || s.Record(song, pond.Feast) != 600 {
		t.Errorf("the records are %+v", s.Records())
	}
}

func TestTheLongestUnvisitedRoomMakesWay(t *testing.T) {
	var s Settings
	for i := range MaxRooms + 1 {
		s.Keep(KeptRoom{Code: "weekly", Name: "Fridays"})
		s.Keep(KeptRoom{Code: strconv.Itoa(i), Name: "Once"})
	}
	if len(s.Rooms) != MaxRooms || s.Rooms[1].Code != "weekly" || s.Rooms[MaxRooms-1].Code != "2" {
		t.Errorf("the rooms are %+v", s.Rooms)
	}
}

func TestRecordsSetWithHelpAreKeptApart(t *testing.T) {
	s, song := Settings{Best: map[string]int{}}, wire.Track{Builtin: "lantern", Title: "Lanterns"}
	s.Score(song, pond.Feast, false, 400)
	if s.Score(song, pond.Feast, true, 900) || s.Record(song, pond.Feast) != 400 {
		t.Errorf("help beat a record set without it: %v", s.Best)
	}
	s.Assist.Lean = true
	if all := s.Records(); s.Record(song, pond.Feast) != 900 || len(all) != 2 || !all[0].Assisted || all[1].Assisted {
		t.Errorf("the records are %+v", all)
	}
}
