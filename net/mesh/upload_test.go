package mesh

import (
	"errors"
	"fmt"
	"maps"
	"testing"
	"testing/synctest"
	"time"

	"shoal/net/link"
)

// inVirtualTime runs part of a benchmark in a lab. Bytes on the wire then do not
// depend on whether two cores can keep up with 32 players. Only a test can enter
// virtual time, so this runs one.
func inVirtualTime(b *testing.B, measure func(*testing.T, *lab)) {
	b.Helper()
	everything := func(_, _ string) (bool, error) { return true, nil }
	if !testing.RunTests(everything, []testing.InternalTest{{Name: "lab", F: func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { measure(t, newLab(t, oneWay)) })
	}}}) {
		b.FailNow()
	}
	b.ReportMetric(0, "ns/op")
}

// upload returns what each machine sends over the next while, in Mbit/s on the wire.
func (l *lab) upload(while time.Duration) map[string]float64 {
	var before map[string]int
	l.set(func() { before = maps.Clone(l.uploaded) })
	time.Sleep(while)
	rates := map[string]float64{}
	l.set(func() {
		for address, bytes := range l.uploaded {
			rates[address] = float64(bytes-before[address]) * 8 / 1e6 / while.Seconds()
		}
	})
	return rates
}

// chatter has each player send every other a packet every 50 ms, as the game does.
func chatter(t *testing.T, players []*player, size func(from int) int) {
	for i, from := range players {
		go func() {
			time.Sleep(time.Duration(i) * time.Millisecond)
			for packet := make([]byte, size(i)); t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
				for _, to := range players {
					from.Send(to.id, link.Fast, packet)
				}
			}
		}()
	}
	t.Cleanup(func() { time.Sleep(100 * time.Millisecond) })
}

// BenchmarkUpload shows what the mesh makes of packets of 50 bytes, and of 200
// from the host. The baseline is those packets with only IP and UDP headers.
func BenchmarkUpload(b *testing.B) {
	for _, size := range []int{16, link.MaxPlayers} {
		b.Run(fmt.Sprint(size, " players"), func(b *testing.B) {
			inVirtualTime(b, func(t *testing.T, l *lab) {
				players := l.room(size)
				if size == link.MaxPlayers {
					if _, err := l.machine().tryJoin(); !errors.Is(err, link.ErrFull) {
						t.Errorf("one more than a full room was told %v", err)
					}
				}
				chatter(t, players, func(from int) int { return map[bool]int{true: 200, false: 50}[from == 0] })
				time.Sleep(time.Second)
				rates := l.upload(4 * time.Second)
				b.ReportMetric(rates[players[0].address], "host-Mbit/s")
				b.ReportMetric(rates[players[1].address], "player-Mbit/s")
				b.ReportMetric(float64(size-1)*(50+28)*20*8/1e6, "bare-UDP-Mbit/s")
			})
		})
	}
}

func TestTheMeshAddsLittleToWhatTheGameSends(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		chatter(t, players, func(int) int { return 50 })
		time.Sleep(time.Second)
		const budget = 1.1 / (link.MaxPlayers - 1)
		if got := l.upload(10 * time.Second)[players[0].address]; got > budget {
			t.Errorf("one peer costs %.4f Mbit/s, want at most %.4f", got, budget)
		}
	})
}
