//go:build e2e && linux

package sound_test

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jfreymuth/pulse"

	"shoal/e2e/internal/rig"
	"shoal/sound"
	"shoal/sound/song"
)

// BenchmarkSkew reports how far apart two players sound through a minute of a
// song. Run it with -benchtime 1x.
func BenchmarkSkew(b *testing.B) {
	measure := func(b *testing.B, here, there *rig.Machine, args ...string) {
		s := newStudio(b)
		ann := s.bot(here, left, append(args, "--start-with", "2")...)
		awaitSong(s.bot(there, right, ann.Code()))
		var skews []float64
		for b.Loop() {
			skews = append(skews, s.listen(time.Minute).skews()...)
		}
		report(b, skews)
	}
	b.Run("LAN", func(b *testing.B) {
		home := rig.NewLab(b).Home(rig.Offline)
		measure(b, home.Machine(), home.Machine())
	})
	for run := range 5 { // Each join has its own luck with the first round trips.
		b.Run(fmt.Sprint("50±10ms,2%loss/", run+1), func(b *testing.B) {
			lab := rig.NewLab(b)
			const server = rig.ServerIP + ":7273"
			lab.Server.Shoal("serve", "--public-ip", rig.ServerIP)
			lab.Server.AwaitPort(server)
			near, far := lab.Home(rig.Cone), lab.Home(rig.Cone)
			far.Set(rig.Conditions{Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02})
			measure(b, near.Machine(), far.Machine(), "--server", server)
		})
	}
	b.Run("sleep-then-play,equal-buffers", func(b *testing.B) { benchmarkSleepThenPlay(b, 100*time.Millisecond) })
	b.Run("sleep-then-play,unequal-buffers", func(b *testing.B) { benchmarkSleepThenPlay(b, 60*time.Millisecond) })
}

// benchmarkSleepThenPlay is the baseline. Ten times it starts a song on two
// streams that are open and silent, the left with a buffer of 100 ms. It is
// generous: the two share a perfect clock, neither stalls, and one card asks
// both for sound at the same instants, which two machines' cards never do.
func benchmarkSleepThenPlay(b *testing.B, rightBuffer time.Duration) {
	s := newStudio(b)
	music, err := sound.Builtins()[0].Render(b.Context())
	must(b, err)
	chorus := music[60*2*song.Rate:]
	var skews []float64
	for b.Loop() {
		for range 10 {
			starts := time.Now().Add(700*time.Millisecond + rand.N(100*time.Millisecond))
			stopLeft := s.sleepThenPlay(left, 100*time.Millisecond, chorus, starts)
			stopRight := s.sleepThenPlay(right, rightBuffer, chorus, starts)
			time.Sleep(time.Until(starts) + 200*time.Millisecond)
			skews = append(skews, s.listen(time.Second).skews()...)
			stopLeft()
			stopRight()
		}
	}
	report(b, skews)
}

func (s *studio) sleepThenPlay(side string, buffer time.Duration, samples []int16, starts time.Time) (stop func()) {
	client, err := pulse.NewClient(pulse.ClientServerString(s.address()))
	must(s.t, err)
	sink, err := client.SinkByID(side)
	must(s.t, err)
	var playing atomic.Bool
	time.AfterFunc(time.Until(starts), func() { playing.Store(true) })
	stream, err := client.NewPlayback(pulse.Int16Reader(func(out []int16) (int, error) {
		clear(out)
		if playing.Load() {
			samples = samples[copy(out, samples):]
		}
		return len(out), nil
	}), pulse.PlaybackSink(sink), pulse.PlaybackStereo, pulse.PlaybackSampleRate(song.Rate), pulse.PlaybackLatency(buffer.Seconds()))
	must(s.t, err)
	stream.Start()
	return client.Close
}

func report(b *testing.B, skews []float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(quantile(skews, 0.5), "median-ms")
	b.ReportMetric(quantile(skews, 0.95), "p95-ms")
}
