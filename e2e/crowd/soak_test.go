//go:build e2e && soak && linux

package crowd

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
	"shoal/net/link"
)

var (
	soakFor   = flag.Duration("soak", 30*time.Minute, "how long players come and go")
	soakSeats = flag.Int("seats", 8, "how many players the room has")
	soakSeed  = flag.Uint64("seed", 1, "decides who goes, and how")
)

const (
	turnEvery = 10 * time.Second
	// A song of this length, with its countdown and podium, is over in three turns.
	songSeconds, songEvery = 12, 3
	// seatHeld outlasts the silence after which a full room lets another in.
	seatHeld = 10 * time.Second
	// settleFor outlasts the two minutes for which a lost player is awaited.
	settleFor = 4 * time.Minute
)

// An evening is a room in which two residents stay, while the other seats change
// hands. The first of those opens the room, so that a host and leader is lost too. But a
// room of over 16 leaves no core idle, so there a resident opens it, and is favoured.
type evening struct {
	*testing.T

	dice     *rand.Rand
	machines []*rig.Machine
	room     []*rig.Player
	code     string
}

func TestAnEveningOfComingsAndGoingsLeaksNothing(t *testing.T) {
	seats := *soakSeats
	e := &evening{T: t, dice: rand.New(rand.NewPCG(*soakSeed, 0)), room: make([]*rig.Player, seats)}
	e.machines = sharedMachines(rig.NewLab(t).Home(rig.Offline), seats)
	if seats > 16 {
		e.room[seats-1] = favouredBot(t, e.machines[seats-1], "--start-with", "2", "--log-health")
		e.code = e.room[seats-1].Code()
	}
	for seat, p := range e.room {
		if p == nil {
			e.sit(seat, seat == 0)
			e.code = e.room[0].Code()
		}
	}
	awaitCompany(t, e.room)
	residents := e.room[seats-2:]
	time.Sleep(30 * time.Second)
	before := []holdings{holdingsOf(t, residents[0]), holdingsOf(t, residents[1])}

	turns := 0
	for end := time.Now().Add(*soakFor); time.Now().Before(end); turns++ {
		next := time.After(turnEvery)
		e.turn(turns)
		if turns%3 == 0 {
			t.Logf("turn %d: %v; %v", turns, holdingsOf(t, residents[0]), holdingsOf(t, residents[1]))
		}
		<-next
	}

	deadline := time.Now().Add(settleFor)
	for i, p := range residents {
		for !holdingsOf(t, p).backTo(before[i]) && time.Now().Before(deadline) {
			time.Sleep(time.Second)
		}
		after := holdingsOf(t, p)
		t.Logf("after %d turns, %d songs and %d hosts: from %v to %v", turns, len(p.Events("song")), len(p.Events("host")), before[i], after)
		if !after.backTo(before[i]) {
			t.Errorf("%s has not come back to where it was", p)
		}
	}
	for _, p := range e.room {
		rig.Eventually(t, "one host", func() bool { return p.Last("host").Player == residents[0].Last("host").Player })
	}
	for _, p := range e.room {
		p.Stop()
	}
}

func (e *evening) sit(seat int, song bool, args ...string) {
	args = append(args, "--start-with", "2", "--log-health")
	if song {
		path := filepath.Join(e.TempDir(), "hum.wav") // Its pitch makes it one that nobody has.
		e.machines[seat].Run("sox", "-n", "-r", "8000", "-b", "16", path, "synth", fmt.Sprint(songSeconds), "sine", fmt.Sprint(200+400*e.dice.Float64()))
		args = append(args, "--song", path)
	}
	if e.code != "" {
		args = append(args, e.code)
	}
	e.room[seat] = e.machines[seat].Bot(args...)
	e.room[seat].Await("room")
}

// turn empties a seat, the host's if it may, and fills it again.
func (e *evening) turn(n int) {
	seats := len(e.room)
	seat := e.dice.IntN(seats - 2)
	for i, p := range e.room[:seats-2] {
		if p.ID() == p.Last("host").Player {
			seat = i
		}
	}
	old := e.room[seat]
	if !old.Running() {
		e.Fatalf("%s has died", old)
	}
	if e.dice.IntN(2) == 0 {
		old.Stop()
	} else {
		old.Kill()
	}
	if seats == link.MaxPlayers {
		time.Sleep(seatHeld)
	}
	var again []string
	if e.dice.IntN(3) == 0 {
		again = []string{"--home", old.Home}
	}
	e.sit(seat, n%songEvery == 0, again...)
	awaitCompany(e, e.room)
}

// holdings are what a leak would make grow.
type holdings struct {
	Goroutines, Heap int
	sockets, files   int
	resident         float64
}

func holdingsOf(t *testing.T, p *rig.Player) holdings {
	t.Helper()
	h := holdings{resident: usageOf(t, p).resident}
	if err := json.Unmarshal([]byte(p.Last("health").Line), &h); err != nil {
		t.Fatal(err)
	}
	open, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.PID()))
	for _, fd := range open {
		if what, _ := os.Readlink(fd); strings.HasPrefix(what, "socket:") {
			h.sockets++
		} else {
			h.files++
		}
	}
	return h
}

// backTo allows for the songs in hand, and for what the allocator keeps.
func (h holdings) backTo(was holdings) bool {
	return h.Goroutines <= was.Goroutines+2 && h.sockets <= was.sockets && h.files <= was.files+3 &&
		h.Heap <= was.Heap+2e6 && h.resident <= was.resident+15e6
}

func (h holdings) String() string {
	return fmt.Sprintf("%d goroutines, %d sockets, %d files, %.1f MB of heap, %.0f MB resident",
		h.Goroutines, h.sockets, h.files, float64(h.Heap)/1e6, h.resident/1e6)
}
