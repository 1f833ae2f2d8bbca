//go:build e2e && linux

package network_test

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-audio/wav"

	"shoal/e2e/internal/rig"
)

// ordinary is a home's line: two of them make a round trip of 60 ms.
var ordinary = rig.Conditions{Delay: 15 * time.Millisecond}

// apart returns n ordinary homes with a server between them, and a machine in each.
func apart(t testing.TB, n int) ([]*rig.Home, []*rig.Machine) {
	lab := rig.NewLab(t)
	serve(lab)
	var lines []*rig.Home
	var machines []*rig.Machine
	for range n {
		home := lab.Home(rig.Cone)
		home.Set(ordinary)
		lines, machines = append(lines, home), append(machines, home.Machine())
	}
	return lines, machines
}

// shortSong writes a pulsing tone, so that a feast ends while the test still waits.
func shortSong(t testing.TB, seconds int) string {
	const rate = 8000
	samples := make([]int16, seconds*rate)
	for i := range samples {
		at := float64(i) / rate
		samples[i] = int16(20000 * math.Sin(2*math.Pi*220*at) * math.Exp(-12*math.Mod(at, 0.5)))
	}
	file := must(os.Create(filepath.Join(t.TempDir(), "pulse.wav")))
	encoder := wav.NewEncoder(file, rate, 16, 1, 1)
	for _, sample := range samples {
		must(0, encoder.WriteFrame(sample))
	}
	must(0, encoder.Close())
	must(0, file.Close())
	return file.Name()
}

// feast returns three players on one machine, once each has eaten in a song.
func feast(t testing.TB) (m *rig.Machine, players []*rig.Player, starts time.Time) {
	t.Helper()
	m = rig.Isolated(t)
	first := m.Bot("--song", shortSong(t, 30), "--start-with", "3", "--log-frames")
	players = []*rig.Player{first, join(m, first, "--log-frames"), join(m, first, "--log-frames")}
	starts = time.UnixMicro(first.Await("song").Starts)
	for _, eater := range players {
		for _, witness := range players {
			witness.Await("ate", rig.About(eater.ID()), rig.After(starts.Add(time.Second)))
		}
	}
	return m, players, starts
}

// checkScores requires one result, in which every bite that a witness logged has scored.
func checkScores(t testing.TB, starts time.Time, finishers []*rig.Player, witnesses ...*rig.Player) {
	t.Helper()
	result := finishers[0].Await("result")
	for _, p := range finishers {
		if theirs := p.Await("result"); !maps.Equal(theirs.Scores, result.Scores) {
			t.Errorf("two results: %s and %s", result.Line, theirs.Line)
		}
	}
	during := func(e rig.Event) bool {
		return e.Time.After(starts.Add(time.Second)) && e.Time.Before(result.Time.Add(-time.Second))
	}
	for _, witness := range witnesses {
		for _, p := range finishers {
			if bites := len(witness.Events("ate", rig.About(p.ID()), during)); result.Scores[p.ID()] < bites {
				t.Errorf("%s saw %s eat %d pellets, but the result is %s", witness, p.ID(), bites, result.Line)
			}
		}
	}
}

func TestAFeastOutlivesItsHostBeingKilled(t *testing.T) {
	t.Parallel()
	_, players, starts := feast(t)
	host := awaitOneRoom(t, players...)
	host.Kill()
	killed, survivors := time.Now(), without(players, host)

	awaitOneRoom(t, survivors...)
	awaitSwimming(t, survivors[0], survivors[1])
	awaitPlay(t, survivors...)
	checkScores(t, starts, survivors, survivors...)
	checkBites(t, players...)
	for _, p := range survivors {
		result := p.Await("result")
		if !result.Time.After(killed) {
			t.Error("the song was over before the host was killed")
		}
		if songs := p.Events("song", func(e rig.Event) bool { return e.Time.Before(result.Time) }); len(songs) != 1 {
			t.Errorf("%s began the song %d times", p, len(songs))
		}
	}
}

func TestAPlayerWhoCrashesComesBackWithTheSameFishAndScore(t *testing.T) {
	t.Parallel()
	m, players, starts := feast(t)
	before, others := players[2], players[:2]
	before.Kill()
	last, _ := before.Last("frame").FishOf(before.ID())
	others[0].Await("left", rig.About(before.ID()))

	// It comes back to swim in a corner, so that its score is what it had.
	corner := writeFile(t, "corner.csv", []byte("ms,x,y\n0,0,0\n1000,0.01,0\n"))
	after := join(m, others[0], "--home", before.Home, "--log-frames", "--pointer", corner)
	if after.ID() != before.ID() {
		t.Fatalf("came back as %s, not %s", after.ID(), before.ID())
	}
	players = append(slices.Clone(others), after)
	awaitOneRoom(t, players...)
	after.Await("frame", func(e rig.Event) bool {
		fish, ok := e.FishOf(after.ID())
		return ok && math.Abs(fish.Girth-last.Girth) < 0.1
	})
	checkScores(t, starts, players, others...)
	checkBites(t, players...)
}

func TestAFrozenHostIsReplacedAndStepsDownOnWaking(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	players := gather(t, []*rig.Machine{m, m, m})
	sleeper := awaitOneRoom(t, players...)
	sleeper.Freeze()
	awaitOneRoom(t, without(players, sleeper)...)
	awaitPlay(t, without(players, sleeper)...)

	sleeper.Wake()
	if awaitOneRoom(t, players...) == sleeper {
		t.Error("the sleeper is host again")
	}
	awaitPlay(t, players...)
	checkBites(t, players...)
}

func TestPlayersReturnUnaskedAfterAnOutageAndAfterSleep(t *testing.T) {
	t.Parallel()
	lines, machines := apart(t, 4)
	players := gather(t, machines, "--server", serveAddress)
	lines[0].Cut()
	players[1].Freeze()
	lines[1].Cut()
	time.Sleep(20 * time.Second)
	awaitSplit(t, players[:1], players[2:])

	lines[0].Heal()
	lines[1].Heal()
	players[1].Wake()
	awaitOneRoom(t, players...)
	awaitPlay(t, players...)
	checkBites(t, players...)
}

func TestAPlayerReturnsUnaskedFromAnotherAddress(t *testing.T) {
	t.Parallel()
	lines, machines := apart(t, 2)
	players := gather(t, machines, "--server", serveAddress)
	lines[1].Renumber()
	awaitPlay(t, players...)
	awaitOneRoom(t, players...)
}

func TestTheHalvesOfASplitRoomPlayOnAndMerge(t *testing.T) {
	t.Parallel()
	lines, machines := apart(t, 2)
	players := gather(t, []*rig.Machine{machines[0], lines[0].Machine(), machines[1], lines[1].Machine()}, "--server", serveAddress)
	lines[1].Cut()
	awaitSplit(t, players[:2], players[2:])
	awaitPlay(t, players[:2]...)
	awaitPlay(t, players[2:]...)

	lines[1].Heal()
	awaitOneRoom(t, players...)
	awaitPlay(t, players...)
	checkBites(t, players...)
}

// awaitSplit waits until each half is a room of its own.
func awaitSplit(t testing.TB, one, other []*rig.Player) {
	t.Helper()
	for _, a := range one {
		for _, b := range other {
			rig.Eventually(t, "the halves to lose each other", func() bool { return !sees(a, b) && !sees(b, a) })
		}
	}
	awaitOneRoom(t, one...)
	awaitOneRoom(t, other...)
}
