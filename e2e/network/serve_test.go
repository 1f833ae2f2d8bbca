//go:build e2e && linux

package network_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"shoal/e2e/internal/rig"
)

// enter takes a place in a topic of the server on m's loopback, as a player from
// another of loopback's addresses, and reads the welcome.
func enter(t testing.TB, m *rig.Machine, topic int) {
	t.Helper()
	from := &net.TCPAddr{IP: net.IPv4(127, 1, byte(topic>>8), byte(topic))}
	//nolint:bodyclose // Dial owns the body.
	ws, _, err := websocket.Dial(t.Context(), fmt.Sprintf("ws://127.0.0.1:7273/?topic=%032x", topic), &websocket.DialOptions{
		Subprotocols: []string{"shoal.1"},
		HTTPClient:   &http.Client{Transport: &http.Transport{DialContext: dialFrom(m, net.Dialer{LocalAddr: from})}},
	})
	if err == nil {
		t.Cleanup(func() { _ = ws.CloseNow() })
		_, _, err = ws.Read(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheServerStopsCleanlyWithPlayersConnected(t *testing.T) {
	t.Parallel()
	lab := rig.NewLab(t)
	server := serve(lab)
	enter(t, lab.Server, 1)
	server.Stop()
	serve(lab) // Its ports are free at once.
	enter(t, lab.Server, 1)
}

func BenchmarkThousandIdleRooms(b *testing.B) {
	for _, players := range []int{0, 1, 2, 4} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			var megabytes float64
			for b.Loop() {
				lab := rig.NewLab(b)
				server := serve(lab)
				for i := range 1000 * players {
					enter(b, lab.Server, i/players)
				}
				_, peak, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", server.PID())))), "VmHWM:")
				var kibibytes float64
				must(fmt.Sscan(peak, &kibibytes))
				megabytes = max(megabytes, kibibytes*1024/1e6)
				server.Stop()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(megabytes, "peak-MB")
			b.ReportMetric(150, "target-MB")
		})
	}
}
