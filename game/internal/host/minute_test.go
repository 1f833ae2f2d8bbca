package host

import (
	"testing"
	"time"

	"shoal/game/internal/wire"
	"shoal/sound/song"
)

func TestTheBestMinuteIsTheStrongestAndBeginsOnABar(t *testing.T) {
	chart := song.Chart{Length: 4 * time.Minute}
	for at := time.Duration(0); at < chart.Length; at += time.Second / 2 {
		chart.Beats, chart.Energy = append(chart.Beats, at), append(chart.Energy, 0.2)
		if at >= 121*time.Second && at < 182*time.Second {
			chart.Energy[len(chart.Energy)-1] = 1
		}
	}
	chart = chart.WithSections([]int{0})
	part := wire.Track{From: time.Hour, Length: chart.Length, Rest: time.Second}
	if got := bestMinute(part, chart); got.From != time.Hour+122*time.Second || !got.IsMinute() || got.Whole() != part.Whole() {
		t.Errorf("it is %+v", got)
	}
	if short := (wire.Track{Length: 70 * time.Second}); bestMinute(short, chart) != short {
		t.Error("a short song was cut")
	}
}
