//go:build e2e && linux

// Package songs_test brings songs to real players, and times them on their way.
package songs_test

import (
	"path/filepath"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

func TestABroughtSongReachesTheLeaderWhoStartsItAndOutlivesItsOwner(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	leader := m.Bot("--start-with", "3")
	owner := m.Bot(leader.Code(), "--song", rig.Tune(t, t.TempDir(), "Pond Life", 40))
	rig.Eventually(t, "the song to be in the leader's cache", func() bool { return cached(leader) > 0 })

	// With --sound a bot is ready only once it has decoded the song.
	listener := m.Bot(leader.Code(), "--sound")
	for _, p := range []*rig.Player{leader, owner, listener} {
		p.Await("song", rig.Titled("Pond Life"))
	}

	owner.Kill()
	late := m.Bot(leader.Code(), "--sound")
	late.Await("song", rig.Titled("Pond Life"))
	late.Await("ready", rig.About(late.ID()))
	if cached(late) != 1 || strings.Contains(late.Stderr(), "will not play") {
		t.Errorf("the latecomer has cached %d songs, and said: %s", cached(late), late.Stderr())
	}
}

func cached(p *rig.Player) int {
	songs, _ := filepath.Glob(filepath.Join(p.Home, "*", "*.song2"))
	return len(songs)
}
