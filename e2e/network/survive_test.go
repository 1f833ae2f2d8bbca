//go:build e2e && linux

package network_test

import (
	"cmp"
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

// checkScores requires one result. It must count each pellet that one of the
// finishers saw eaten in the song, and no more than anybody saw.
func checkScores(t testing.TB, starts time.Time, finishers []*rig.Player, killed *rig.Player) {
	t.Helper()
	result := finishers[0].Await("result")
	for _, p := range finishers {
		if theirs := p.Await("result"); !maps.Equal(theirs.Scores, result.Scores) {
			t.Errorf("two results: %s and %s", result.Line, theirs.Line)
		}
	}
	// A log does not say which round a bite fell in, so the ends have a margin.
	bites := func(eater *rig.Player, witnesses []*rig.Player, margin time.Duration) int {
		pellets := map[string]bool{}
		for _, witness := range witnesses {
			for _, e := range witness.Events("ate", rig.About(eater.ID()), rig.After(starts.Add(-margin))) {
				if e.Time.Before(result.Time.Add(margin)) {
					pellets[e.Pellet] = true
				}
			}
		}
		return len(pellets)
	}
	for _, p := range finishers {
		least, most := bites(p, finishers, -time.Second), bites(p, append(slices.Clone(finishers), killed), time.Second)
		if counted := result.Pellets[p.ID()]; counted < least || counted > most {
			t.Errorf("%s ate %d to %d pellets, but the result is %s", p.ID(), least, most, result.Line)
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
	checkScores(t, starts, survivors, host)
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

func TestTwoHomesThatAreCutApartAcrossAMatchsEndHaveOneChampion(t *testing.T) {
	t.Parallel()
	const seconds = 15
	lines, machines := apart(t, 2)
	ann := machines[0].Bot("--server", serveAddress, "--song", shortSong(t, seconds), "--match", "1", "--start-with", "2")
	players := []*rig.Player{ann, join(machines[1], ann)}
	starts := time.UnixMicro(ann.Await("song").Starts)
	time.Sleep(time.Until(starts.Add((seconds - 7) * time.Second)))
	lines[1].Cut()
	time.Sleep(10 * time.Second)
	lines[1].Heal()

	champion, result := ann.Await("champion").Player, ann.Last("result")
	for _, p := range players {
		theirs, results := p.Await("champion").Player, p.Events("result")
		if theirs != champion || len(results) != 1 || len(result.Scores) != 2 || !maps.Equal(results[0].Scores, result.Scores) {
			t.Errorf("%s has the champion %s after %v, and Ann has %s after %s", p, theirs, results, champion, result.Line)
		}
		inSong := func(e rig.Event) bool { return e.Time.Before(starts.Add(seconds * time.Second)) }
		if eaten := len(p.Events("ate", rig.About(p.ID()), rig.After(starts.Add(time.Second)), inSong)); result.Pellets[p.ID()] < eaten {
			t.Errorf("%s was confirmed %d pellets, and the result is %s", p, eaten, result.Line)
		}
	}
}

func TestAPlayerWhoCrashesComesBackWithTheSameScore(t *testing.T) {
	t.Parallel()
	m, players, starts := feast(t)
	before := players[2]
	before.Kill()
	players[2] = join(m, players[0], "--home", before.Home)
	if players[2].ID() != before.ID() {
		t.Fatalf("came back as %s, not %s", players[2].ID(), before.ID())
	}
	checkScores(t, starts, players, before)
	checkBites(t, players...)
}

func TestAPlayerWhoCrashesComesBackWithTheSameFish(t *testing.T) {
	t.Parallel()
	const meal = 0.04 // about what one pellet adds to a girth
	m := rig.Isolated(t)
	players := gather(t, []*rig.Machine{m, m}, "--log-frames")
	friend, before := players[0], players[1]
	id := before.ID()
	girthIn := func(frame rig.Event) float64 {
		fish, _ := frame.FishOf(id)
		return fish.Girth
	}
	shown := func(frame rig.Event) bool { return girthIn(frame) > 0 }
	fresh := girthIn(before.Await("frame", shown))
	friend.AwaitWithin(2*rig.Patience, "frame", shown, func(e rig.Event) bool { return math.Abs(girthIn(e)-fresh) > 3*meal })
	before.Kill()
	friend.Await("left", rig.About(id))
	var last float64
	for _, frame := range friend.Events("frame") {
		last = cmp.Or(girthIn(frame), last)
	}

	after := join(m, friend, "--home", before.Home, "--log-frames")
	ready := after.Await("ready", rig.About(id))
	// The very next frame, before it can eat or dash.
	if now := girthIn(after.Await("frame", rig.After(ready.Time))); math.Abs(now-last) > meal/4 {
		t.Errorf("came back with a girth of %.2f, not %.2f; a new fish has %.2f", now, last, fresh)
	}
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
