//go:build !js

package mesh

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"shoal/game/bot"
	"shoal/net/invite"
	"shoal/net/link"
)

// forEachRoomSize measures a room of the promised size and a full one. It does
// so in virtual time, so that the bytes on the wire do not depend on whether this
// machine can keep up with 32 players. Only a test can enter virtual time, so it
// runs one.
func forEachRoomSize(b *testing.B, measure func(*testing.B, *testing.T, *lab, int)) {
	b.Helper()
	everything := func(_, _ string) (bool, error) { return true, nil }
	for _, size := range []int{16, link.MaxPlayers} {
		b.Run(fmt.Sprint(size, " players"), func(b *testing.B) {
			if !testing.RunTests(everything, []testing.InternalTest{{Name: "lab", F: func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) { measure(b, t, newLab(t, oneWay), size) })
			}}}) {
				b.FailNow()
			}
			b.ReportMetric(0, "ns/op")
		})
	}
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
func chatter(t *testing.T, players []*player, hostSize int) {
	for i, from := range players {
		packet := make([]byte, 50)
		if i == 0 {
			packet = make([]byte, hostSize)
		}
		go func() {
			time.Sleep(time.Duration(i) * time.Millisecond)
			for ; t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
				for _, to := range players {
					from.Send(to.id, link.Fast, packet)
				}
			}
		}()
	}
	t.Cleanup(func() { time.Sleep(100 * time.Millisecond) })
}

// BenchmarkUpload shows what the mesh makes of packets of 50 bytes, and of 200
// from the host.
func BenchmarkUpload(b *testing.B) {
	forEachRoomSize(b, func(b *testing.B, t *testing.T, l *lab, size int) {
		players := l.room(size)
		chatter(t, players, 200)
		time.Sleep(time.Second)
		report(b, size, l.upload(4*time.Second))
		if size == link.MaxPlayers {
			wantFailure(t, l.machine(), link.ErrFull, time.Second)
		}
	})
}

// BenchmarkFeastUpload shows what real bots send in a feast.
func BenchmarkFeastUpload(b *testing.B) {
	forEachRoomSize(b, func(b *testing.B, t *testing.T, l *lab, size int) {
		ctx, leave := context.WithCancel(t.Context())
		var playing sync.WaitGroup
		defer playing.Wait()
		defer leave()
		events := &tally{counts: map[string]int{}}
		code := invite.New("")
		for i, m := range l.several(size) {
			config := bot.Config{Home: t.TempDir(), StartWith: size, Player: bot.Player{Log: slog.New(slog.NewJSONHandler(events, nil))}}
			config.Dial = func(ctx context.Context, call link.Call) (link.Link, error) {
				return m.environment().dial(ctx, code, call)
			}
			if i > 0 {
				config.Code = code.String()
			}
			playing.Go(func() {
				if err := bot.Run(ctx, config); err != nil {
					t.Error(err)
				}
			})
			time.Sleep(100 * time.Millisecond)
		}
		l.within(30*time.Second, "a feast is started", func() bool { return events.count("song") == size })
		time.Sleep(8 * time.Second) // the countdown, and the first food
		eaten := events.count("ate")
		report(b, size, l.upload(6*time.Second))
		if events.count("ate") == eaten || events.count("joined") != size*(size-1) || events.count("left") > 0 {
			t.Errorf("that was no feast of %d: %v", size, events.counts)
		}
	})
}

// A tally counts the lines of event logs, by their msg.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) Write(line []byte) (int, error) {
	var event struct{ Msg string }
	err := json.Unmarshal(line, &event)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[event.Msg]++
	return len(line), err
}

func (t *tally) count(msg string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.counts[msg]
}

// report gives the upload of the host, which sends most, and of the next after
// it. The baseline is the host of a star, sending each player 50 bytes for each
// of the others, with no headers at all.
func report(b *testing.B, size int, rates map[string]float64) {
	sorted := slices.Sorted(maps.Values(rates))
	host, player := sorted[len(sorted)-1], sorted[len(sorted)-2]
	b.ReportMetric(host, "host-Mbit/s")
	b.ReportMetric(player, "player-Mbit/s")
	b.ReportMetric(float64((size-1)*(size-1)*50*20*8)/1e6, "star-payload-Mbit/s")
}

func TestTheMeshAddsLittleToWhatTheGameSends(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		chatter(t, players, 50)
		time.Sleep(time.Second)
		const budget = 1.1 / (link.MaxPlayers - 1)
		if got := l.upload(10 * time.Second)[players[0].address]; got > budget {
			t.Errorf("one peer costs %.4f Mbit/s, want at most %.4f", got, budget)
		}
	})
}

func TestAFastPacketIsOneDatagramAndTwoDrawOneAcknowledgement(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		chatter(t, players, 50)
		time.Sleep(time.Second + 10*time.Millisecond)
		l.set(func() { clear(l.sent) })
		time.Sleep(10 * time.Second)
		l.set(func() {
			if got := l.sent[players[0].address]; got != 300 {
				t.Errorf("200 packets each way took %d datagrams each way", got)
			}
		})
	})
}

// BenchmarkRush has all but one join in the same instant. It reports the virtual time from the last
// one's entry until all see all, which is round trips and waits, and leaves out the work.
func BenchmarkRush(b *testing.B) {
	for name, place := range map[string]place{"by a broker": brokerOnly, "by a server": shoalServe} {
		b.Run(name, func(b *testing.B) {
			forEachRoomSize(b, func(b *testing.B, t *testing.T, l *lab, size int) {
				l.place = place
				host := l.machine().open()
				players, errs := rush(l.several(size-1), 0)
				if len(errs) > 0 {
					t.Fatal(errs)
				}
				entered := time.Now()
				l.within(20*time.Second, "everyone meets", meshed(append(players, host)...))
				b.ReportMetric(time.Since(entered).Seconds(), "s")
			})
		})
	}
}
