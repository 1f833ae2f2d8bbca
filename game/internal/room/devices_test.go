package room

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A device changes a game before it enters.
type device func(*guest)

func desktop(*guest) {}

func reluctant(g *guest) { g.me.reluctant = true }

func screen(g *guest) { g.Do(intent.Screen{On: true}) }

func TestTheFittestGameEndsUpHosting(t *testing.T) {
	for name, c := range map[string]struct {
		devices []device
		host    int
	}{
		"a desktop hosts for browsers": {[]device{reluctant, reluctant, desktop}, 2},
		"browsers alone have a host":   {[]device{reluctant, reluctant, reluctant}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPartyOf(t, 1, fair, c.devices...)
			p.run(2 * time.Second)
			last := p.guests[len(p.guests)-1]
			changes := len(last.logged("host"))
			if p.run(time.Minute); p.host() != p.guests[c.host] || len(last.logged("host")) != changes || last.View().Leader != p.guests[0].id {
				t.Errorf("the hosts were %v, and %v leads", last.logged("host"), last.View().Leader)
			}
			p.feast()
		})
	}
}

func TestWhenTheHostDiesAFitterJuniorGoesFirst(t *testing.T) {
	p := newPartyOf(t, 2, fair, desktop, reluctant, reluctant, desktop)
	watcher, junior := p.guests[2], p.guests[3]
	p.feast()
	p.guests[0].crash()
	if p.run(1500 * time.Millisecond); p.host() != junior || len(watcher.logged("host")) != 2 {
		t.Errorf("the hosts were %v", watcher.logged("host"))
	}
}

func TestAPacketThatDoesNotDecodeIsCounted(t *testing.T) {
	p := newParty(t, 5, 2, lan)
	ann, bob := p.guests[0], p.guests[1]
	bob.node.Send(ann.id, link.Reliable, []byte{99})
	if p.run(time.Second); ann.View().Network.Unreadable != 1 {
		t.Errorf("Ann counted %d", ann.View().Network.Unreadable)
	}
}

func TestABigScreenHasNoFishNoLeadAndNoScore(t *testing.T) {
	for name, host := range map[string][]device{"hosting": {screen, desktop}, "handed the lead": {desktop, desktop, screen, desktop}} {
		t.Run(name, func(t *testing.T) {
			p := newPartyOf(t, 6, fair, host...)
			if len(host) > 2 {
				p.guests[0].Do(intent.Order{Verb: wire.PassLead, Player: p.guests[2].id})
			}
			p.run(time.Second)
			tv := p.guests[slices.IndexFunc(p.guests, func(g *guest) bool { return g.me.screen })]
			p.hunt()
			p.feast()
			p.run(10 * time.Second)
			v := tv.View()
			if _, seen := tv.sees(tv.id); seen || v.Leads() || len(v.Screens) != 1 || len(tv.people()) != len(host)-1 {
				t.Errorf("the screen has %+v", v)
			}
			for _, g := range p.guests {
				g.Do(intent.Order{Verb: wire.Skip})
			}
			p.run(time.Second)
			if slices.ContainsFunc(tv.View().Result.Standings, func(s wire.Standing) bool { return s.ID == tv.id }) {
				t.Errorf("it is in %+v", tv.View().Result)
			}
		})
	}
}

func TestAHiddenTabHoldsNobodyUpAndKeepsItsFish(t *testing.T) {
	p := newPartyOf(t, 7, fair, reluctant, reluctant)
	tab, bob := p.guests[0], p.guests[1]
	tab.Do(intent.Away{On: true})
	p.run(500 * time.Millisecond)
	fish := tab.me.fish
	if p.host() != bob {
		t.Fatal("the hidden tab still hosts")
	}
	throttled := func(d time.Duration) { // to one step a second
		for range d / time.Second {
			tab.frozen = true
			p.run(time.Second)
			tab.frozen = false
			p.step()
		}
	}
	throttled(4 * time.Second)
	bob.Do(intent.Start{})
	throttled(200 * time.Second)
	if _, seen := bob.sees(tab.id); seen || len(bob.logged("result")) != 1 || len(bob.logged("host")) != 2 {
		t.Fatalf("Bob logged the results %v and the hosts %v", bob.logged("result"), bob.logged("host"))
	}
	if tab.me.fish != fish {
		t.Errorf("%+v became %+v", fish, tab.me.fish)
	}
	tab.Do(intent.Away{})
	p.await("its fish and its lead", time.Second, func() bool { _, seen := bob.sees(tab.id); return seen && bob.View().Leader == tab.id })
}

func TestAStartOutlivesTheHostThatNeverHeardIt(t *testing.T) {
	p := newParty(t, 8, 3, fair)
	host, leader := p.guests[0], p.guests[2]
	host.Do(intent.Order{Verb: wire.PassLead, Player: leader.id})
	p.run(time.Second)
	host.crash()
	leader.Do(intent.Start{})
	p.await("the countdown", 3*time.Second, func() bool { return leader.roundView().Phase == view.Countdown })
}
