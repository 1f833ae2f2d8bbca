package room

import (
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// An oldLink makes a room pass for the first release: all that it sends is in
// protocol 1, and it learns nothing of what later builds say of themselves.
// The e2e tests play with the release itself.
type oldLink struct {
	link.Link
	guest  *guest
	events chan link.Event
}

func (l *oldLink) Send(to link.ID, lane link.Lane, data []byte) {
	if lane != link.Bulk {
		data = rewrite(link.Packet{From: l.guest.id, Lane: lane, Data: data}, false)
	}
	if len(data) > 0 {
		l.Link.Send(to, lane, data)
	}
}

func (l *oldLink) Events() <-chan link.Event {
	for len(l.Link.Events()) > 0 && len(l.events) < cap(l.events) {
		e := <-l.Link.Events()
		if p, ok := e.(link.Packet); ok && p.Lane != link.Bulk {
			if messages, _ := wire.Decode(p); p.Data[0] >= 0x80 && !slices.ContainsFunc(messages, func(m wire.Message) bool { _, ok := m.(*wire.Hello); return ok }) {
				l.guest.party.tb.Errorf("the first release was sent %+v, which it cannot read", messages)
			}
			p.Data = rewrite(p, true)
			e = p
		}
		l.events <- e
	}
	return l.events
}

// rewrite puts a packet in protocol 1. Heartbeats that come in are all marked as
// later, which leaves the room with no reason to treat any peer differently.
func rewrite(p link.Packet, later bool) []byte {
	messages, _ := wire.Decode(p)
	p.Data = nil
	for _, m := range messages {
		if heartbeat, ok := m.(*wire.Heartbeat); ok {
			heartbeat.Later, heartbeat.Challenges = later, false
		}
		p.Data = wire.Append(p.Data, p.From, m)
	}
	return wire.ForFirstRelease(p)
}

// A build changes a game before it enters.
type build func(*guest)

func latest(*guest) {}

func firstRelease(g *guest) {
	g.hello, g.roster.self.hello = wire.Hello{}, wire.Hello{}
	g.link = &oldLink{Link: g.link, guest: g, events: make(chan link.Event, 4096)}
}

func reluctant(g *guest) { g.hello.Reluctant, g.roster.self.hello.Reluctant = true, true }

func nextRelease(g *guest) { g.hello.Revision++; g.roster.self.hello.Revision++ }

func screen(g *guest) { g.Do(intent.Screen{On: true}) }

func TestTheFittestGameEndsUpHosting(t *testing.T) {
	for name, c := range map[string]struct {
		builds []build
		host   int
	}{
		"a later build relieves the first release": {[]build{firstRelease, latest}, 1},
		"even one that would rather not":           {[]build{firstRelease, reluctant}, 1},
		"two relieve two":                          {[]build{firstRelease, firstRelease, latest, latest}, 2},
		"one cannot relieve two":                   {[]build{firstRelease, firstRelease, latest}, 0},
		"it stays when they come":                  {[]build{latest, firstRelease, firstRelease}, 0},
		"the next release is handed the room":      {[]build{latest, latest, nextRelease}, 2},
		"a desktop hosts for browsers":             {[]build{reluctant, reluctant, latest}, 2},
		"browsers alone have a host":               {[]build{reluctant, reluctant, reluctant}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPartyOf(t, 1, fair, c.builds...)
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
	for _, senior := range []build{firstRelease, reluctant} {
		p := newPartyOf(t, 2, fair, latest, senior, senior, latest)
		watcher, junior := p.guests[2], p.guests[3]
		p.feast()
		p.guests[0].crash()
		if p.run(1500 * time.Millisecond); p.host() != junior || len(watcher.logged("host")) != 2 {
			t.Errorf("the hosts were %v", watcher.logged("host"))
		}
	}
}

func TestAFirstReleaseHostIsLeftToFinishItsFeast(t *testing.T) {
	p := newPartyOf(t, 3, fair, firstRelease)
	old := p.guests[0]
	p.feast()
	g := p.enter(p.newID())
	if p.run(10 * time.Second); p.host() != old {
		t.Fatal("the feast changed hands")
	}
	old.Do(intent.Skip{})
	if p.run(2 * time.Second); p.host() != g || len(g.logged("result")) != 1 {
		t.Errorf("afterwards %v hosts, with the results %v", g.election.term, g.logged("result"))
	}
}

func TestTheRoomSaysWhoseVersionHoldsBackWhat(t *testing.T) {
	p := newPartyOf(t, 4, lan, latest, latest, firstRelease)
	ann := p.guests[0]
	const says = "Koi 2 has an older Shoal, so the room is without "
	if v := ann.View(); v.Shared != 0 || !strings.HasPrefix(v.HeldBack, says) || !strings.Contains(v.HeldBack, "matches") || !ann.told(says) {
		t.Errorf("the room shares %q, and says %q", v.Shared, v.HeldBack)
	}
	p.guests[2].quit()
	if p.run(time.Second); ann.View().Shared != wire.Ours() || ann.View().HeldBack != "" {
		t.Errorf("without them it says %q", ann.View().HeldBack)
	}
}

func TestAPacketThatDoesNotDecodeIsCounted(t *testing.T) {
	p := newParty(t, 5, 2, lan)
	ann, bob := p.guests[0], p.guests[1]
	bob.node.Send(ann.id, link.Reliable, []byte{99})
	bob.node.Send(ann.id, link.Reliable, []byte{0x80 | 99, 1, 0}) // a later build's message, which is no fault
	if p.run(time.Second); ann.View().Network.Unreadable != 1 {
		t.Errorf("Ann counted %d", ann.View().Network.Unreadable)
	}
}

func TestABigScreenHasNoFishNoLeadAndNoScore(t *testing.T) {
	for name, host := range map[string][]build{"hosting": {screen, latest}, "under the first release": {firstRelease, firstRelease, screen, firstRelease}} {
		t.Run(name, func(t *testing.T) {
			p := newPartyOf(t, 6, fair, host...)
			if len(host) > 2 {
				p.guests[0].Do(intent.PassLead{Player: p.guests[2].id})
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
				g.Do(intent.Skip{})
			}
			p.run(time.Second)
			if slices.ContainsFunc(tv.View().Result.Standings, func(s view.Standing) bool { return s.ID == tv.id }) {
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
	host.Do(intent.PassLead{Player: leader.id})
	p.run(time.Second)
	host.crash()
	leader.Do(intent.Start{})
	p.await("the countdown", 3*time.Second, func() bool { return leader.round.view().Phase == view.Countdown })
}
