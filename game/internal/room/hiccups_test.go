package room

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// hiccup takes the guest's line down for a while. Its game runs on.
func (g *guest) hiccup(d time.Duration) {
	g.node.SetSide(100 + slices.Index(g.party.all, g))
	g.party.run(d)
	g.node.SetSide(0)
}

// badWiFi has each home lose its connection for 0.3 to 1.5 s, every 4 to 8 s, from the start of a feast.
func badWiFi(tb testing.TB, seed uint64, homes int, span time.Duration) *party {
	tb.Helper()
	p := newParty(tb, seed, homes, fair)
	p.hunt()
	p.feast()
	between := func(least, most float64) time.Duration {
		return time.Duration((least + (most-least)*p.rand.Float64()) * float64(time.Second))
	}
	next, down := make([]time.Time, len(p.guests)), make([]bool, len(p.guests))
	for i := range next {
		next[i] = p.now.Add(between(0, 8))
	}
	for end := p.now.Add(span); p.now.Before(end) || slices.Contains(down, true); p.step() {
		for i, g := range p.guests {
			switch {
			case p.now.Before(next[i]):
			case down[i]:
				g.node.SetSide(0)
				down[i], next[i] = false, p.now.Add(between(4, 8))
			default:
				g.node.SetSide(1 + i)
				down[i], next[i] = true, p.now.Add(between(0.3, 1.5))
			}
		}
	}
	p.run(4 * time.Second)
	return p
}

// vainClaims counts the times that a guest named itself host, and nobody followed it.
func (p *party) vainClaims() (n int) {
	for _, g := range p.guests {
		for _, claim := range g.logged("host") {
			followed := func(other *guest) bool {
				return other != g && slices.ContainsFunc(other.logged("host"), func(e event) bool {
					return e.text("player") == g.id.String() && !e.at.Before(claim.at) && e.at.Sub(claim.at) < 3*time.Second
				})
			}
			if claim.text("player") == g.id.String() && !slices.ContainsFunc(p.guests, followed) {
				n++
			}
		}
	}
	return n
}

// BenchmarkBadWiFi reports how often hosting changes hands in ten minutes, and
// then how long it takes to replace a host that is killed.
func BenchmarkBadWiFi(b *testing.B) {
	const runs = 5
	for _, homes := range []int{2, 5} {
		b.Run(fmt.Sprint(homes), func(b *testing.B) {
			for b.Loop() {
				changes, replaced := 0, time.Duration(0)
				for seed := range uint64(runs) {
					p := badWiFi(b, seed, homes, 10*time.Minute)
					changes += len(p.guests[homes-1].logged("host")) - 1
					p.host().crash()
					replaced += p.await("a new host", 5*time.Second, func() bool { return p.host() != nil })
				}
				b.ReportMetric(float64(changes)/runs, "host-changes")
				b.ReportMetric(replaced.Seconds()/runs, "s-to-replace")
			}
		})
	}
}

func TestAPlayerWhoHearsNobodyBlamesItsOwnLine(t *testing.T) {
	p := newParty(t, 1, 4, fair)
	host, bob, cat := p.guests[0], p.guests[1], p.guests[2]
	for range 3 {
		bob.hiccup(1500 * time.Millisecond)
		p.run(4 * time.Second)
	}
	const told = "Your connection dropped out"
	if len(bob.logged("host")) != 1 || !bob.told(told) || cat.told(told) {
		t.Errorf("Bob logged the hosts %v, and was told %v", bob.logged("host"), bob.View().Notices)
	}
	host.crash()
	if p.run(1500 * time.Millisecond); p.host() != cat {
		t.Errorf("the next host is %v, though Bob's line is bad", cat.election.Term())
	}
}

func TestBadWiFiEverywhereLeavesOneHostAndOneScore(t *testing.T) {
	for seed := range uint64(3) {
		s := storm{party: badWiFi(t, seed, 4, 45*time.Second)}
		if vain := s.vainClaims(); vain > 2 {
			t.Errorf("with seed %d, %d claims were in vain", seed, vain)
		}
		s.settle()
		s.checkAgreement()
		s.checkPellets()
	}
}

func TestTheFoodStaysWhenTheHostDies(t *testing.T) {
	p := newParty(t, 2, 5, fair)
	p.feast()
	p.run(30 * time.Second)
	watcher := p.guests[3]
	p.guests[0].crash()
	p.run(800 * time.Millisecond)
	before := watcher.frame().Pellets
	p.await("a new host", time.Second, func() bool { return p.host() != nil && watcher.hosting.answered })
	p.run(dissolve.Time())
	young := slices.DeleteFunc(before, func(x view.Pellet) bool { return x.Age > pond.PelletLife.Time()/2 })
	kept := 0
	for _, x := range young {
		if copied := watcher.water.pellet(x.ID); copied != nil && copied.retired == 0 && copied.Name != x.ID {
			kept++
		}
	}
	if len(young) < 3 || kept < len(young)-1 {
		t.Errorf("of %d pellets, %d stayed", len(young), kept)
	}
}

func TestABiteMadeDuringAHiccupCounts(t *testing.T) {
	for name, seat := range map[string]int{"a follower's": 2, "the host's": 0} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, 3, pond.Company, fair)
			g := p.guests[seat]
			g.Autopilot(pond.Hunter)
			p.feast()
			bitten, counted := 0, 0
			for range 8 {
				p.run(4 * time.Second)
				began := g.now.tick
				g.hiccup(1500 * time.Millisecond)
				bites := slices.DeleteFunc(slices.Clone(g.water.pellets), func(x pellet) bool { return !x.bitten || x.bittenAt < began+pond.Second/4 })
				p.run(2 * time.Second)
				for _, x := range bites {
					name := g.water.pellet(x.Name).eatenAs.String()
					if bitten++; slices.ContainsFunc(g.logged("ate"), func(e event) bool { return e.text("pellet") == name && e.text("player") == g.id.String() }) {
						counted++
					}
				}
				if seat == 0 && bitten > 0 { // it hosts no longer
					break
				}
			}
			if bitten == 0 || counted < bitten*3/4 || counted == 0 { // a drifting fish may get to the odd one first
				t.Errorf("of %d bites, %d counted", bitten, counted)
			}
		})
	}
}

func TestAPlayerWhoWasFrozenIsNotToldThatAFriendIsBack(t *testing.T) {
	p := newParty(t, 4, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	bob.freeze(true)
	p.run(30 * time.Second)
	bob.freeze(false)
	p.await("the return", 10*time.Second, func() bool { return ann.told("Koi 1 is back") && bob.told("You are back") })
	if bob.told("Koi 0 is back") || bob.told("Koi 0 lost") {
		t.Errorf("Bob is told %v", bob.View().Notices)
	}
}
