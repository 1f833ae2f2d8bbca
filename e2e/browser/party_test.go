//go:build e2e && linux

// Package browser_test plays the page in real browsers, with native players.
// The tests that draw take turns, since a browser with no graphics card fills two cores.
package browser_test

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// invite starts a bot that serves the page, and returns it with the link in its QR code.
func invite(m *rig.Machine, args ...string) (*rig.Player, string) {
	m.LendGo()
	ann := m.Bot(append(args, "--web", ":7274", "--name", "Ann", "--log-frames")...)
	return ann, ann.Await("web").URL
}

// open opens a link in a new tab, and waits for the game's first frame.
func open(t testing.TB, b *rig.Browser, screen rig.Screen, link string, options ...string) *rig.Tab {
	t.Helper()
	tab := b.Tab(screen)
	tab.Visit(rig.Logged(link, options...))
	tab.AwaitPond()
	t.Cleanup(func() {
		for _, e := range tab.Events("console") {
			t.Errorf("the page complained: %s", e.Reason)
		}
	})
	return tab
}

// look returns a screenshot, and keeps it if SHOAL_SCREENSHOTS names a folder.
func look(t testing.TB, tab interface{ Screenshot() []byte }, name string) image.Image {
	t.Helper()
	shot := tab.Screenshot()
	if folder := os.Getenv("SHOAL_SCREENSHOTS"); folder != "" {
		must(t, os.WriteFile(filepath.Join(folder, name+".png"), shot, 0o600))
	}
	picture, err := png.Decode(bytes.NewReader(shot))
	must(t, err)
	return picture
}

// steers checks that a watcher sees a fish go left and then right, as steer asks.
func steers(t *testing.T, watcher *rig.Player, id string, steer func(side float64)) {
	t.Helper()
	x := func() float64 {
		if f, ok := watcher.Last("frame").FishOf(id); ok {
			return f.X
		}
		return math.NaN()
	}
	for _, side := range []float64{-1, 1, -1} {
		turned := math.Inf(1) // the furthest that it has been the other way
		rig.Eventually(t, "the fish to go the way that it is steered", func() bool {
			steer(side)
			now := side * x()
			if now < turned {
				turned = now
			}
			return now > turned+250
		})
	}
}

// tune is the title of the song that the tests play.
const tune = "Pond Life"

// finish checks that two players see one feast to its end, and agree on the scores of both.
func finish(t *testing.T, a, b *rig.Player) {
	t.Helper()
	here, there := a.Await("song", rig.Titled(tune)), b.Await("song", rig.Titled(tune))
	// How close they are is for a benchmark to say. This only shows that it is one start.
	if apart := time.Duration(here.Starts-there.Starts) * time.Microsecond; apart.Abs() > time.Second {
		t.Errorf("the song starts %v apart", apart)
	}
	ours, theirs := a.Await("result").Scores, b.Await("result").Scores
	_, hasA := ours[a.ID()]
	_, hasB := ours[b.ID()]
	if !hasA || !hasB || !maps.Equal(ours, theirs) {
		t.Errorf("the scores are %v and %v", ours, theirs)
	}
}
