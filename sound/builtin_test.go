package sound

import (
	"reflect"
	"testing"
	"time"
)

func TestABuiltInSongIsFoundByItsNameAlone(t *testing.T) {
	for _, want := range append(Builtins(), Compose(0), Compose(42)) {
		if got, ok := BuiltinNamed(want.Name); !ok || got.Title != want.Title || !reflect.DeepEqual(got.Chart, want.Chart) {
			t.Errorf("%s is %q, want %q", want.Name, got.Title, want.Title)
		}
	}
	for _, name := range []string{"", "undertow", "seed-", "seed-007", "seed--1", "seed-1e3", "day-2027-02-30", "day-27-1-5"} {
		if got, ok := BuiltinNamed(name); ok {
			t.Errorf("%q names %q", name, got.Title)
		}
	}
}

func TestADateHasOneSongAllOverTheWorld(t *testing.T) {
	tokyoMorning := time.Date(2027, 1, 5, 0, 30, 0, 0, time.FixedZone("", 9*3600))
	hawaiiNight := time.Date(2027, 1, 5, 23, 30, 0, 0, time.FixedZone("", -10*3600))
	today, ok := BuiltinNamed(DayName(tokyoMorning))
	if !ok || today.Name != DayName(hawaiiNight) || today.Title != Compose(20270105).Title {
		t.Errorf("Tokyo plays %s, %q, and Hawaii %s", today.Name, today.Title, DayName(hawaiiNight))
	}
	if tomorrow, _ := BuiltinNamed(DayName(tokyoMorning.AddDate(0, 0, 1))); tomorrow.Style == today.Style {
		t.Errorf("two days running are %s", today.Style)
	}
}

// BenchmarkComposedReady is the time from a seed until its song can play.
func BenchmarkComposedReady(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		stream := Compose(seed).Open()
		for stream.Cue(0); !stream.Ready(); {
			time.Sleep(time.Millisecond)
		}
		stream.Close()
	}
}
