//go:build e2e && linux

// Package crowd measures rooms full of real bots: what each costs in a feast, and,
// with the build tag soak, whether anything leaks in a long evening.
package crowd

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

const clockTick = 10 * time.Millisecond

// usage is what the kernel has counted for a player who has a machine to itself.
type usage struct {
	at       time.Time
	sent     float64 // bytes of IP packets
	cpu      time.Duration
	resident float64 // bytes
}

func usageOf(t testing.TB, p *rig.Player) usage {
	t.Helper()
	const ethernetHeader = 14
	dir := fmt.Sprint("/proc/", p.PID()) // Its fields are listed in proc(5).
	adapter, stat := fieldsAfter(t, dir+"/net/dev", "eth0:"), fieldsAfter(t, dir+"/stat", ") ")
	return usage{
		at:       time.Now(),
		sent:     adapter(8) - ethernetHeader*adapter(9),
		cpu:      time.Duration(stat(11)+stat(12)) * clockTick,
		resident: stat(21) * float64(os.Getpagesize()),
	}
}

// idleTime returns how long the cores have had nothing to do, added together.
func idleTime(t testing.TB) time.Duration {
	t.Helper()
	return time.Duration(fieldsAfter(t, "/proc/stat", "cpu ")(3)) * clockTick
}

// fieldsAfter returns the numbers that follow a mark in a file.
func fieldsAfter(t testing.TB, path, mark string) func(int) float64 {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(text), mark)
	return func(i int) float64 {
		n, err := strconv.ParseFloat(strings.Fields(rest)[i], 64)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
}

// company returns how many others a player sees.
func company(p *rig.Player) int {
	here := map[string]bool{}
	for _, e := range p.Events("joined") {
		if e.Time.After(p.Last("left", rig.About(e.Player)).Time) {
			here[e.Player] = true
		}
	}
	return len(here)
}

func awaitCompany(t testing.TB, players []*rig.Player) {
	t.Helper()
	for _, p := range players {
		rig.Eventually(t, p.String()+" to see everyone", func() bool { return company(p) == len(players)-1 })
	}
}
