//go:build e2e && linux

package crowd

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// BenchmarkFullRoom starts 31 bots at once into one room, and has all 32 play a
// match of three. With no core idle, the bots were kept waiting, and the time
// to meet is mostly that of starting them.
func BenchmarkFullRoom(b *testing.B) {
	const players, songs, songSeconds = 32, 3, 15
	lan := rig.NewLab(b).Home(rig.Offline)
	args := []string{"--start-with", strconv.Itoa(players), "--match", strconv.Itoa(songs)}
	for i := range songs {
		wav := rig.Tune(b, b.TempDir(), fmt.Sprint("Song ", i), float64(songSeconds+i))
		rig.Isolated(b).Run("lame", "--quiet", "-b", "128", wav, wav+".mp3")
		args = append(args, "--song", wav+".mp3")
	}
	machines := sharedMachines(lan, players)
	room := []*rig.Player{favouredBot(b, machines[0], args...)}
	for _, m := range machines[1:] {
		room = append(room, m.Bot(room[0].Code()))
	}
	awaitCompany(b, room)
	var entered, met time.Time
	for _, p := range room {
		entered = later(entered, p.Await("room").Time)
		met = later(met, p.Last("joined").Time)
	}
	b.ReportMetric(met.Sub(entered).Seconds(), "s-until-all-see-all")

	time.Sleep(time.Until(time.UnixMicro(room[0].AwaitWithin(2*rig.Patience, "song").Starts)))
	reportUsage(b, room, (songSeconds-2)*time.Second)

	champion := room[0].AwaitWithin(4*rig.Patience, "champion").Player
	results, departures, differing := room[0].Events("result")[:songs], 0, 0
	for _, p := range room {
		sameChampion := p.Await("champion").Player == champion
		theirs := p.Events("result")
		if !sameChampion || !slices.EqualFunc(theirs[:min(songs, len(theirs))], results, func(a, b rig.Event) bool { return maps.Equal(a.Scores, b.Scores) }) {
			differing++
		}
		departures += len(p.Events("left"))
	}
	b.ReportMetric(float64(departures), "departures")
	b.ReportMetric(float64(differing), "results-that-differ")
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
