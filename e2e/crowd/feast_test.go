//go:build e2e && linux

package crowd

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// BenchmarkFeast measures bots that hunt through a built-in song, each on a machine
// of its own. A player's figures are those of the dearest who never hosted. With
// no core idle, the bots were kept waiting, and the figures are too low.
func BenchmarkFeast(b *testing.B) {
	for _, players := range []int{2, 8, 16} {
		b.Run(fmt.Sprint(players, "-players"), func(b *testing.B) {
			feast(b, players)
			if players == 16 {
				b.ReportMetric(0.25, "player-Mbit/s-target")
				b.ReportMetric(0.6, "host-Mbit/s-target")
				b.ReportMetric(10, "player-%core-target")
			}
		})
	}
}

func feast(b *testing.B, players int) {
	lan := rig.NewLab(b).Home(rig.Offline)
	first := lan.Machine().Bot("--start-with", strconv.Itoa(players))
	room := []*rig.Player{first}
	for len(room) < players {
		room = append(room, lan.Machine().Bot(first.Code()))
	}
	awaitCompany(b, room)
	time.Sleep(time.Until(time.UnixMicro(first.Await("song").Starts)))
	reportUsage(b, room, 45*time.Second)
	for _, p := range room {
		if len(p.Events("left")) > 0 {
			b.Fatalf("%s lost somebody: this machine may be too busy for so many bots", p)
		}
	}
}

// reportUsage reports what the players use from now on.
func reportUsage(b *testing.B, room []*rig.Player, measuredFor time.Duration) {
	first, began, idle := room[0], time.Now(), idleTime(b)
	hosts := map[string]bool{first.Last("host").Player: true}
	var before []usage
	for _, p := range room {
		before = append(before, usageOf(b, p))
	}
	time.Sleep(measuredFor)
	b.ReportMetric((idleTime(b)-idle).Seconds()/time.Since(began).Seconds(), "idle-cores")
	changes := first.Events("host", rig.After(began))
	for _, e := range changes {
		hosts[e.Player] = true
	}

	worst := map[string]float64{}
	for i, p := range room {
		from, to := before[i], usageOf(b, p)
		role, seconds := "player-", to.at.Sub(from.at).Seconds()
		if hosts[p.ID()] {
			role = "host-"
		}
		for unit, figure := range map[string]float64{
			"Mbit/s": 8 * (to.sent - from.sent) / seconds / 1e6,
			"%core":  100 * (to.cpu - from.cpu).Seconds() / seconds,
			"MB":     to.resident / 1e6,
		} {
			worst[role+unit] = max(worst[role+unit], figure)
		}
	}
	for unit, figure := range worst {
		b.ReportMetric(figure, unit)
	}
	b.ReportMetric(float64(len(changes)), "host-changes")
	b.ReportMetric(0, "ns/op")
}
