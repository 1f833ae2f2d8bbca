//go:build e2e && linux

package sound_test

import (
	"math"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// BenchmarkPageSkew is BenchmarkSkew with Chromium on the right of the card. It
// reports how late the page is as a rule, and how far it strays from that.
func BenchmarkPageSkew(b *testing.B) {
	b.Run("quiet", func(b *testing.B) { pageSkew(b, false) })
	b.Run("busy-core", func(b *testing.B) { pageSkew(b, true) })
}

func pageSkew(b *testing.B, busy bool) {
	s, home := newStudio(b), rig.NewLab(b).Home(rig.Offline)
	desk, m := home.Machine(), home.Machine()
	desk.LendGo()
	ann := s.bot(desk, left, "--web", ":7274", "--start-with", "2")
	m.Setenv("PULSE_SERVER", s.address())
	tab := m.Chromium("--autoplay-policy=no-user-gesture-required").Tab(rig.Phone)
	tab.Visit(rig.Logged(ann.Await("web").URL, "no-effects"))
	s.patch(right)
	awaitSong(tab.Player)
	time.Sleep(30 * time.Second) // Frames drawn in software put the first estimate of room time out, and that is slewed away.

	if busy {
		m.Start("sh", "-c", "while :; do :; done")
	}
	var lags, strays []float64
	for b.Loop() {
		lags = append(lags, s.listen(40*time.Second).lags()...)
	}
	b.Logf("each half second's lag: %.1f", lags)
	offset := quantile(lags, 0.5)
	for _, lag := range lags {
		strays = append(strays, math.Abs(lag-offset))
	}
	report(b, strays)
	b.ReportMetric(offset, "offset-ms")
}
