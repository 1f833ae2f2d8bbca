package pipe

import (
	"strings"
	"testing"
)

func FuzzDescription(f *testing.F) {
	f.Add("v=0\r\na=candidate:1 1 udp 1 192.0.2.1 9 typ host\r\na=mid:0\ra=candidate:")
	f.Fuzz(func(t *testing.T, description string) {
		if sdp, _ := split(description); strings.Contains("\n"+strings.ReplaceAll(sdp, "\r", "\n"), "\na=candidate:") {
			t.Errorf("a candidate in %q would reach Pion uncounted", sdp)
		}
	})
}
