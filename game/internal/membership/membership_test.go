package membership

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/net/link/linktest"
)

var ann, bob, cat, mal = link.ID{1}, link.ID{2}, link.ID{3}, link.ID{4}

// An evening is some players on the in-memory link. All take the same player to lead.
type evening struct {
	net     *linktest.Network
	now     time.Time
	leader  link.ID
	players []*player
}

type player struct {
	*Tracker
	node *linktest.Node
}

func newEvening(leader link.ID) *evening {
	return &evening{net: linktest.New(1, time.Time{}, linktest.Conditions{Delay: 10 * time.Millisecond}), leader: leader}
}

func (e *evening) enter(id link.ID, code string, remembered wire.Membership) *player {
	node := e.net.AttachAt(id, code)
	p := &player{New(id, node, remembered), node}
	e.players = append(e.players, p)
	e.run()
	return p
}

// reopen brings a player back with the record of an earlier evening.
func (e *evening) reopen(was *player) *player {
	return e.enter(was.self, was.node.Code(), was.Record())
}

func (e *evening) run() {
	for range 50 {
		e.now = e.now.Add(10 * time.Millisecond)
		e.net.Advance(e.now)
		for _, p := range e.players {
			for range len(p.node.Events()) {
				p.take(<-p.node.Events())
			}
			p.Step(e.leader)
		}
	}
}

func (p *player) take(event link.Event) {
	p.Notice(event)
	if e, ok := event.(link.Packet); ok {
		messages, _ := wire.Decode(e)
		p.Hear(e.From, messages[0].(*wire.Membership))
	}
}

// removal has Ann remove Mal in front of Bob, after Cat has left.
func removal() (a, b, c, m *player) {
	e := newEvening(ann)
	enter := func(id link.ID) *player { return e.enter(id, linktest.Code, wire.Membership{}) }
	a, b, c, m = enter(ann), enter(bob), enter(cat), enter(mal)
	_ = c.node.Close()
	e.run()
	a.Remove(mal)
	e.run()
	return a, b, c, m
}

func TestEveryoneButTheRemovedPlayerTakesTheNewCode(t *testing.T) {
	a, b, _, m := removal()
	if a.node.Code() == linktest.Code || b.node.Code() != a.node.Code() || m.node.Code() != linktest.Code {
		t.Errorf("Ann has %s, Bob %s and Mal %s", a.node.Code(), b.node.Code(), m.node.Code())
	}
	if r := b.Record(); !slices.Equal(r.Removed, []link.ID{mal}) || !slices.Equal(r.Codes[1].Holders, []link.ID{cat}) {
		t.Errorf("Bob's record is %+v", r)
	}
}

func TestAMemberWhoWasAwayIsLedOutOfTheRemovedPlayersTwin(t *testing.T) {
	a, b, c, m := removal()
	e := newEvening(mal)
	m, c = e.reopen(m), e.reopen(c)
	b = e.reopen(b)
	if c.Redirect() != a.node.Code() || m.Redirect() != "" || len(b.peers) > 0 {
		t.Fatalf("Cat is sent to %q and Mal to %q, and Bob met %v", c.Redirect(), m.Redirect(), b.peers)
	}
	e.leader = cat // who cannot know that Mal was removed
	e.enter(cat, c.Redirect(), c.Record())
	if m.Redirect() != "" || len(b.Record().Codes[1].Holders) > 0 {
		t.Errorf("Mal is sent to %q, and Bob's record is %+v", m.Redirect(), b.Record())
	}
}

func TestAMemberIsFoundAfterTwoMovesEvenByWayOfTheSecondRemovedPlayer(t *testing.T) {
	a, b, c, _ := removal()
	e := newEvening(bob)
	b, a = e.reopen(b), e.reopen(a)
	b.Remove(ann)

	e = newEvening(ann)
	e.reopen(a)
	c = e.reopen(c)
	c = e.enter(cat, c.Redirect(), c.Record())
	if b = e.reopen(b); c.Redirect() != b.node.Code() {
		t.Errorf("Cat is sent to %q, and the room is at %s", c.Redirect(), b.node.Code())
	}
}

func TestOnlyTheLeaderCanMoveTheRoom(t *testing.T) {
	e := newEvening(ann)
	a, m := e.enter(ann, linktest.Code, wire.Membership{}), e.enter(mal, linktest.Code, wire.Membership{})
	m.Remove(bob)
	if e.run(); a.node.Code() != linktest.Code || len(a.Record().Removed) > 0 {
		t.Errorf("Ann's record is %+v", a.Record())
	}
}

func TestARedirectFromAStrangerOrToNonsenseIsIgnored(t *testing.T) {
	a, _, c, _ := removal()
	for _, claim := range []link.Redirected{{By: link.ID{9}, Code: a.node.Code()}, {By: ann, Code: "x"}, {By: ann, Code: a.node.Code() + "@evil:1"}} {
		if c.Notice(claim); c.Redirect() != "" {
			t.Fatalf("%+v was believed", claim)
		}
	}
	if a.Notice(link.Redirected{By: mal, Code: "otter-otter-otter-otter"}); a.Redirect() != "" {
		t.Error("the removed player was believed")
	}
}
