package room

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/net/link/linktest"
)

var (
	schedules = flag.Uint64("schedules", 40, "how many schedules of faults to simulate")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first")
)

// Each schedule is a subtest named for its seed. To play one again:
//
//	go test ./game/internal/room -run Heals -schedules 1 -seed N
func TestARoomHealsFromAnyScheduleOfFaults(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*schedules; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			size := []int{2, 3, 4, 2, 5, 3, 6, 4, 2, 3, 8, 4, 3, 5, 2, 9 + int(seed/16%8)}[seed%16]
			s := newStorm(t, seed, size)
			s.hunt()
			if seed%5 < 4 {
				s.choose(wire.Rules{Mode: pond.Scored()[seed/5%uint64(len(pond.Scored()))]})
				s.feast()
			} else if seed%2 == 0 {
				s.beginMatch()
			}
			for range 3 + s.rand.IntN(5) {
				s.strike()
				s.run(time.Duration(s.rand.ExpFloat64() * float64(2*time.Second)))
			}
			s.mend()
			s.run(8 * time.Second)
			s.checkTeams()
			s.settle()
			s.checkAgreement()
			s.checkPellets()
		})
	}
}

// A storm does harm to a party.
type storm struct {
	*party
	line    linktest.Conditions
	devices map[link.ID]device
	crashed []link.ID
}

// newStorm gives two parties in seven some players who would rather not host.
func newStorm(tb testing.TB, seed uint64, size int) *storm {
	tb.Helper()
	s := &storm{line: []linktest.Conditions{lan, fair, poor}[seed%3], devices: map[link.ID]device{}}
	devices, dice := slices.Repeat([]device{desktop}, size), rand.New(rand.NewPCG(seed, 3))
	if seed%7 < 2 {
		for range 1 + size/3 {
			devices[dice.IntN(size)] = reluctant
		}
	}
	s.party = newPartyOf(tb, seed, s.line, devices...)
	for i, g := range s.guests {
		s.devices[g.id] = devices[i]
	}
	return s
}

// beginMatch plays two short songs of a mixed match, and stops in the countdown to its last.
func (s *storm) beginMatch() {
	s.choose(wire.Rules{Match: 3, Mix: true})
	s.queueShort(3, 6*time.Second)
	for range 2 {
		s.feast()
		s.run(8 * time.Second)
	}
	s.guests[0].Do(intent.Start{Anyway: true})
	s.run(time.Second)
}

func (s *storm) victim() *guest {
	if i := slices.IndexFunc(s.guests, func(g *guest) bool { return g.hosting.host != nil }); i >= 0 && s.rand.IntN(3) > 0 {
		return s.guests[i]
	}
	return s.guests[s.rand.IntN(len(s.guests))]
}

func (s *storm) strike() {
	g := s.victim()
	switch fault := s.rand.IntN(13); {
	case fault == 0 && len(s.guests) > 1:
		g.crash()
		s.crashed = append(s.crashed, g.id)
	case fault == 1 && len(s.guests) > 1 && !g.frozen:
		g.quit()
	case fault == 2:
		g.freeze(true)
	case fault == 3:
		for _, g := range s.guests {
			if !g.frozen {
				g.node.SetSide(s.rand.IntN(2))
			}
		}
	case fault == 4 && !g.frozen:
		g.node.SetSide(2)
	case fault == 5 && len(s.crashed) > 0:
		s.enterAs(s.crashed[0], s.devices[s.crashed[0]]).Autopilot(pond.Hunter)
		s.crashed = s.crashed[1:]
	case fault == 6 && len(s.guests) < 16:
		id := s.newID()
		s.devices[id] = desktop
		s.enter(id).Autopilot(pond.Hunter)
	case fault == 7 && !g.frozen:
		g.sleep(time.Duration(2+s.rand.IntN(6)) * time.Second)
	case fault == 8 && !g.frozen:
		for range 3 {
			g.hiccup(time.Duration(300+s.rand.IntN(1200)) * time.Millisecond)
			s.run(time.Duration(s.rand.IntN(2000)) * time.Millisecond)
		}
	case fault == 9: // it hears, and is hardly heard
		g.node.SetConditions(linktest.Conditions{Delay: s.line.Delay, Loss: 0.6})
	case fault == 10: // its packets overtake each other
		g.node.SetConditions(linktest.Conditions{Delay: s.line.Delay + 200*time.Millisecond, Jitter: 200 * time.Millisecond})
		s.run(time.Second)
		g.node.SetConditions(s.line)
	case fault == 11 && len(s.guests) > 1 && !g.frozen: // it dies with a song that nobody else has
		g.post.tellHost(&wire.Enqueue{ID: wire.EntryID(s.rand.Uint64()), Track: wire.Track{Hash: [32]byte{1}, Size: 1 << 20, Length: time.Minute}})
		s.run(500 * time.Millisecond)
		g.crash()
		s.crashed = append(s.crashed, g.id)
	default:
		s.mend()
	}
}

// sleep shuts the lid: the game stops, and its monotonic clock with it.
func (g *guest) sleep(d time.Duration) {
	before := g.local(g.party.now)
	g.freeze(true)
	g.party.run(d)
	g.skew -= g.local(g.party.now).Sub(before)
	g.freeze(false)
	g.Wake()
}

func (s *storm) mend() {
	for _, g := range s.guests {
		g.freeze(false)
		g.node.SetConditions(s.line)
	}
}

// checkTeams waits for a pearl match to have every fish on a team, and as many on each.
func (s *storm) checkTeams() {
	s.tb.Helper()
	s.await("even teams", 10*time.Second, func() bool {
		return !slices.ContainsFunc(s.guests, func(g *guest) bool {
			sizes := g.teamSizes()
			return g.state.Round.Mode == pond.PearlMatch && (sizes[pond.NoTeam] > 0 || sizes[pond.Sun] != sizes[pond.Moon])
		})
	})
}

// settle takes the fish out, so that the scores hold still.
func (s *storm) settle() {
	for _, g := range s.guests {
		g.Do(intent.Watch{})
	}
	// A pearl that was already rolling may yet score, and that news needs its time too.
	for tries, still := 0, false; !still && tries < 5; tries++ {
		before := s.scoreboards()
		s.run(3 * time.Second)
		still = slices.Equal(before, s.scoreboards())
	}
	// Wild koi go on scoring for their team, so wait for an instant with none of that on its way.
	s.await("one outcome", 10*time.Second, func() bool {
		return !slices.ContainsFunc(s.guests, func(g *guest) bool { return g.roundView().Outcome != s.guests[0].roundView().Outcome })
	})
}

func (s *storm) scoreboards() (lines []string) {
	for _, g := range s.guests {
		lines = append(append(lines, g.scoreboard()...), fmt.Sprint(g.roundView().Outcome))
	}
	return lines
}

func (s *storm) checkAgreement() {
	s.tb.Helper()
	host := s.host()
	if host == nil {
		for _, g := range s.guests {
			s.tb.Logf("%v follows %v, hosting: %v", g.id, g.election.Term(), g.hosting.host != nil)
		}
		s.tb.Error("there is not one host that everyone follows")
		return
	}
	want := host.View()
	for _, g := range s.guests {
		got := g.View()
		if got.Leader != want.Leader || got.Round.Starts != want.Round.Starts || got.Round.Mode != want.Round.Mode || got.Round.Outcome != want.Round.Outcome {
			s.tb.Errorf("%v has leader %v and %+v; the host has %v and %+v", g.id, got.Leader, got.Round, want.Leader, want.Round)
		}
		if g.state.Match != host.state.Match {
			s.tb.Errorf("%v has %+v; the host has %+v", g.id, g.state.Match, host.state.Match)
		}
		if len(g.people()) != len(s.guests) || !slices.Equal(g.scoreboard(), host.scoreboard()) {
			s.tb.Errorf("of %d players, %v lists\n%v\nand the host\n%v", len(s.guests), g.id, g.scoreboard(), host.scoreboard())
		}
		if apart := (g.roomTime() - host.roomTime()).Abs(); apart > 30*time.Millisecond {
			s.tb.Errorf("%v is %v from the host's clock", g.id, apart)
		}
	}
}

// checkPellets holds the scores against the logs: each pellet fed one fish, and
// was counted once; and none that a survivor saw confirmed was forgotten.
func (s *storm) checkPellets() {
	s.tb.Helper()
	eater, witnessed := map[string]string{}, map[string]bool{}
	for _, g := range s.all {
		seen := map[string]bool{}
		for _, e := range g.logged("ate") {
			pellet, by := e.text("pellet"), e.text("player")
			if other, ok := eater[pellet]; seen[pellet] || ok && other != by {
				s.tb.Errorf("%v logged that %s ate %s, which %s had eaten", g.id, by, pellet, other)
			}
			eater[pellet], seen[pellet] = by, true
			witnessed[pellet] = witnessed[pellet] || slices.Contains(s.guests, g)
		}
	}
	for _, p := range s.guests[0].people() {
		least, most := 0, 0
		for pellet, by := range eater {
			if by == p.ID.String() {
				if most++; witnessed[pellet] {
					least++
				}
			}
		}
		if p.Pellets < least || p.Pellets > most {
			s.tb.Errorf("%v has %d pellets; the logs say %d to %d", p.ID, p.Pellets, least, most)
		}
	}
}
