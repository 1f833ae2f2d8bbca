package room

import (
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A meter counts the reliable bytes and the fast packets that a guest sends to one peer.
type meter struct {
	link.Link
	to    link.ID
	bytes int
	fast  int
}

func (m *meter) Send(to link.ID, lane link.Lane, data []byte) {
	if to == m.to && lane == link.Reliable {
		m.bytes += len(data)
	}
	if to == m.to && lane == link.Fast {
		m.fast++
	}
	m.Link.Send(to, lane, data)
}

func TestAFishCannotTeleportByCallingItAWrap(t *testing.T) {
	p := newParty(t, 1, 2, lan)
	ann, liar := p.guests[0], p.guests[1]
	jump := pond.Vec{X: 600}
	if liar.me.fish.Place.X > pond.Width/2 {
		jump.X = -jump.X
	}
	before, _ := ann.sees(liar.id)
	liar.me.fish.Place, liar.me.fish.Wraps = liar.me.fish.Place.Add(jump), liar.me.fish.Wraps.Add(jump)
	p.run(200 * time.Millisecond)
	if after, _ := ann.sees(liar.id); after.Place.Dist(before.Place) > 100 {
		t.Errorf("it went from %v to %v", before.Place, after.Place)
	}
}

func TestALurkerIsListedAndCanBeRemoved(t *testing.T) {
	p := newParty(t, 2, 2, lan)
	ann, bob, lurker := p.guests[0], p.guests[1], p.newID()
	p.net.Attach(lurker) // it connects, and never says a word
	listed := func() bool {
		return slices.ContainsFunc(ann.people(), func(x view.Player) bool { return x.ID == lurker })
	}
	p.await("the lurker to be listed", 15*time.Second, listed)
	ann.Do(intent.Remove{Player: lurker})
	if p.run(2 * time.Second); listed() || len(bob.roster.Others()) != 1 {
		t.Errorf("Ann lists %v, and Bob has %d peers", ann.scoreboard(), len(bob.roster.Others()))
	}
}

func TestAGuestCannotMakeTheHostFloodTheOthers(t *testing.T) {
	song := func(n int) *wire.Enqueue {
		return &wire.Enqueue{ID: wire.EntryID(n), Track: wire.Track{Builtin: "lantern", Title: strings.Repeat("鯉", wire.MaxTitle)}}
	}
	row := func(n int) *wire.Scores {
		return &wire.Scores{Rows: []wire.Row{{Key: wire.Key{Term: wire.Term{Number: uint32(n)}}}}}
	}
	for name, pester := range map[string]func(liar *guest, n int){
		"songs": func(liar *guest, n int) {
			liar.post.tellHost(song(n))
			if n >= wire.MaxQueue {
				liar.post.tellHost(&wire.Order{Verb: wire.Unqueue, Entry: wire.EntryID(n)})
			}
		},
		"scores": func(liar *guest, n int) {
			for i := range 3 {
				liar.post.tellHost(row(3*n + i))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, 4, 3, lan)
			ann, liar := p.guests[0], p.guests[1]
			m := &meter{Link: ann.post.link, to: p.guests[2].id}
			ann.post.link = m
			const seconds = 4
			for n := range int(seconds * pond.Second) {
				pester(liar, n+1)
				p.step()
			}
			if m.bytes/seconds > 32<<10 {
				t.Errorf("the host sent a bystander %d bytes a second", m.bytes/seconds)
			}
		})
	}
}

func TestALeavingHostCannotSpoilThePondForGood(t *testing.T) {
	p := newParty(t, 5, 2, lan)
	liar, heir := p.guests[0], p.guests[1]
	name := func(n int) wire.Name { return wire.Name{Term: liar.election.Term(), Serial: uint32(1000 + n)} }
	var bodies wire.Bodies
	var handover wire.Handover
	for n := range 16 {
		bodies.List = append(bodies.List, wire.Body{Name: name(n), Kind: pond.Clam})
	}
	for n := range wire.MaxPellets {
		handover.Pellets = append(handover.Pellets, wire.Pellet{Name: name(16 + n), Pellet: pond.Pellet{Born: pond.TickAt(time.Hour)}})
	}
	liar.stop()
	say := func(lane link.Lane, m wire.Message) { liar.node.Send(heir.id, lane, wire.Append(nil, liar.id, m)) }
	say(link.Reliable, &bodies)
	p.run(50 * time.Millisecond)
	for _, b := range bodies.List {
		say(link.Fast, &wire.Move{Serial: b.Name.Serial, Tick: heir.now.tick})
	}
	p.run(50 * time.Millisecond)
	say(link.Reliable, &handover)
	p.run(10 * time.Second)
	f := heir.frame()
	if clams := slices.DeleteFunc(f.Bodies, func(b view.Body) bool { return b.Kind != pond.Clam }); len(clams) != 1 || len(f.Pellets) == 0 {
		t.Errorf("there are %d clams and %d pellets", len(clams), len(f.Pellets))
	}
}
